"""A judgment's element, joined to the `Document` that plugins see."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from lxml.etree import _Element as Element

from ..text.document import Document, Markup, surviving_blocks
from ..text.language_codes import language_code
from ..text.languages import settle_language
from ..text.normalize import PlainText, normalize
from ..text.spans import Spans
from .dialects import BY, local_name
from .metadata import read_metadata
from .parse import Parsed
from .styles import Styles
from .tables import cells_of
from .walk import Flat, walk


@dataclass(frozen=True, eq=False)
class View:
    element: Element
    flat: Flat
    plain: PlainText
    document: Document
    declared_language: str


def view(
    judgment: Element,
    parsed: Parsed,
    *,
    language: str | None = None,
    common: Mapping[str, str] | None = None,
    tables: bool = False,
    styles: bool = False,
) -> View:
    """Build a judgment's `Document`. `common` words allow language detection; `tables` and `styles` add those."""
    dialect = parsed.dialect
    flat = walk(judgment, dialect)
    plain = normalize(flat.legible)
    text = plain.text
    markup = []
    theirs = [node for node in flat.meaningful if not node[0].get(BY)]
    for node, (start, end) in zip(theirs, plain.to_plain(Spans.of(node[1:3] for node in theirs)), strict=True):
        inner = text[start:end]
        start += len(inner) - len(inner.lstrip())
        markup.append(Markup(local_name(node[0].tag), start, start + len(inner.strip()), dict(node[0].items())))
    markup.sort(key=lambda found: found.start)

    metadata = read_metadata(judgment, dialect, text, markup)
    settled = language_code(language or "") or settle_language(metadata.language, text if common else "", common or {})
    kept = surviving_blocks(plain, flat.starts)
    in_tables = ((at, flat.blocks[index][0]) for at, index in enumerate(kept) if flat.places[index].inside == "table")
    document = Document(
        text,
        plain.blocks,
        [flat.places[index] for index in kept],
        [flat.numbers[index].strip() for index in kept],
        replace(metadata, language=settled),
        markup,
        cells_of(in_tables, dialect) if tables else {},
    )
    if styles or parsed.may_strike:
        found = Styles(judgment, dialect, flat, plain)
        document = replace(document, struck=found.struck(), styling=found.styling(kept) if styles else None)
    return View(judgment, flat, plain, document, metadata.language)
