"""A judgment's element, joined to the `Document` that plugins see."""

from dataclasses import dataclass, replace

from lxml.etree import _Element as Element

from ..document import Document, Markup, surviving_blocks
from ..language import language_code, settle_language
from ..normalize import PlainText, normalize
from ..spans import Spans
from .dialects import BY, Dialect, local_name
from .metadata import read_metadata
from .tables import cells_of
from .walk import Flat, walk


@dataclass(frozen=True, eq=False)
class View:
    element: Element
    flat: Flat
    plain: PlainText
    document: Document
    declared_language: str
    ours: list[tuple[Element, int, int]]
    """Our inline elements, with their offsets in the document."""


def view(judgment: Element, dialect: Dialect, *, language: str | None = None, marked: bool = False) -> View:
    """`marked` says that the judgment may hold our marks."""
    flat = walk(judgment, dialect, inline_marks=marked)
    plain = normalize(flat.legible)
    text = plain.text
    ours, markup = [], []
    spans = plain.to_plain(Spans.of(node[1:3] for node in flat.meaningful))
    for (element, *_), (start, end) in zip(flat.meaningful, spans, strict=True):
        if marked and element.get(BY):
            ours.append((element, start, end))
        elif (tag := local_name(element.tag)) != "inline":
            inner = text[start:end]
            start += len(inner) - len(inner.lstrip())
            markup.append(Markup(tag, start, start + len(inner.strip()), dict(element.attrib)))
    markup.sort(key=lambda found: found.start)

    metadata = read_metadata(judgment, dialect, text, markup)
    settled = language_code(language or "") or settle_language(metadata.language, text)
    kept = surviving_blocks(plain, flat.starts)
    in_tables = ((at, flat.blocks[index][0]) for at, index in enumerate(kept) if flat.places[index].inside == "table")
    document = Document(
        text,
        plain.blocks,
        [flat.places[index] for index in kept],
        [flat.numbers[index].strip() for index in kept],
        replace(metadata, language=settled),
        markup,
        cells_of(in_tables, dialect) if marked else {},
    )
    return View(judgment, flat, plain, document, metadata.language, ours)
