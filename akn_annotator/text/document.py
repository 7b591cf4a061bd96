"""A judgment as plugins see it: plain text in blocks, and a few facts from its metadata."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from .normalize import GAP, LINE_BREAK, RAW_BLOCK_END, PlainText, normalize
from .spans import Ints, Spans
from .styling import Styling
from .tokens import Tokens, tokenize

_CONTROLS = re.compile("[\x00-\x1f]")
_NOT_BLANK = re.compile(r"\S")
_IN_FIGURE = re.compile(r"(?<=\d)|(?<=\d[.,])")
_DIGITS = re.compile(r"(?:[.,]?\d)+")
_NOTHING = Spans.of(())
HEADING_TAGS = {"heading", "subheading", "crossHeading"}
STRUCK_OPENS, STRUCK_CLOSES = "[struck out: ", "]"


class Place(NamedTuple):
    """Where a block stands in the structure of the judgment."""

    part: str = "decision"
    """The part of the judgment: header, introduction, background, arguments, remedies, motivation, decision,
    conclusions or attachments."""
    tag: str = "p"
    inside: str = ""
    """The nearest "note", "quotation" or "table" around the block, if there is one."""


class Block(NamedTuple):
    start: int
    end: int
    text: str
    part: str
    tag: str
    inside: str
    number: str
    """The `num` that stands before the block, such as "12."."""


class Cell(NamedTuple):
    """The position of a cell in a table. Tables, rows and columns count from 0."""

    table: int
    row: int
    column: int
    width: int


class Markup(NamedTuple):
    """An inline element of the publisher's that says what its text is, such as `party` or `signature`."""

    tag: str
    start: int
    end: int
    attributes: dict[str, str]


class Party(NamedTuple):
    name: str
    role: str
    """The party's role as the publisher gives it, such as "Appellant"; empty if unknown."""


@dataclass(frozen=True, kw_only=True)
class Metadata:
    """Facts about a judgment from its metadata. A field is empty where the judgment does not give it."""

    uri: str = ""
    title: str = ""
    court: str = ""
    date: str = ""
    """The judgment's date, in ISO 8601."""
    language: str = ""
    """The language's code, ISO 639-1 where there is one; "und" if the language is unknown."""
    country: str = ""
    """The country's ISO 3166-1 code, in lower case."""
    names: tuple[str, ...] = ()
    """Every name and URI in the metadata that may identify the court."""
    number: str = ""
    """The number that the metadata gives the judgment."""
    aliases: tuple[str, ...] = ()
    """What else the metadata calls the judgment, such as its neutral citation or its ECLI."""
    parties: tuple[Party, ...] = ()
    is_converted: bool = False
    """Whether `convert` wrote the judgment, and so has already put in its metadata all that its header says."""
    from_header: frozenset[str] = frozenset()
    """The fields that the metadata lacks, and that were read from the header for an index or a report."""


@dataclass(frozen=True, eq=False)
class Document:
    """A judgment's plain text and metadata. All offsets, in and out of hooks, count characters of `text`.

    In `text` each block is trimmed and ends with a line feed; a note or a quoted structure follows its
    host. Inside a block, any run of blanks is one character: a space, LINE_BREAK or GAP. Accents are
    composed, and superscript digits are written as such (`£500²`).
    """

    text: str
    block_spans: Spans
    places: Sequence[Place]
    """Where each block stands in the judgment."""
    numbers: Sequence[str]
    metadata: Metadata
    markup: Sequence[Markup] = ()
    cells: Mapping[int, Cell] = field(default_factory=dict)
    """The table cell of each block that is in a table, by the block's index. Only `read` fills it in."""
    struck: Spans = _NOTHING
    """The stretches of text that are struck through, and so are no longer part of what the court says."""
    styling: Styling | None = None
    """Only `read(..., styles=True)` fills it in."""

    @property
    def language(self) -> str:
        return self.metadata.language

    @property
    def country(self) -> str:
        return self.metadata.country

    @cached_property
    def tokens(self) -> Tokens:
        return tokenize(self.text)

    def forget_tokens(self) -> None:
        """Free the tokens, which take many times the memory of the text. They are made again if they are asked for."""
        vars(self).pop("tokens", None)

    @cached_property
    def blocks(self) -> list[Block]:
        return [
            Block(start, end, self.text[start:end], *place, number)
            for (start, end), place, number in zip(self.block_spans, self.places, self.numbers, strict=True)
        ]

    def unbroken(self) -> "Document":
        """Return the document with a space for each gap and line break inside a block, to quote it on one line."""
        return replace(self, text=self.text.replace(GAP, " ").replace(LINE_BREAK, " "))

    def masked(self) -> "Document":
        """Return the document with an x for each struck character, so that nothing can be found in those."""
        if not len(self.struck):
            return self
        pieces, at = list[str](), 0
        for start, end in self.struck:
            # The rest of a figure that has lost digits from its middle would be read as a figure by itself.
            if _IN_FIGURE.match(self.text, start) and (rest := _DIGITS.match(self.text, end)):
                end = rest.end()
            start, end = max(start, at), max(end, at)
            pieces += self.text[at:start], _NOT_BLANK.sub("x", self.text[start:end])
            at = end
        return replace(self, text="".join([*pieces, self.text[at:]]))

    def struck_in(self, start: int, end: int) -> list[tuple[int, int]]:
        """Return the parts of a range that are struck through."""
        if not len(self.struck):
            return []
        touching = range(self.struck.ends.searchsorted(start, "right"), self.struck.starts.searchsorted(end))
        return [(max(low, start), min(high, end)) for low, high in map(self.struck.__getitem__, touching)]

    def quote(self, start: int, end: int) -> str:
        """Return a range of the text for a reader, with any struck words as `[struck out: words]`."""
        pieces: list[str] = []
        for low, high in self.struck_in(start, end):
            pieces += self.text[start:low], STRUCK_OPENS, self.text[low:high], STRUCK_CLOSES
            start = high
        return "".join([*pieces, self.text[start:end]])

    def without_struck_ends(self, spans: Spans) -> Spans:
        """Take the struck words off both ends of each span, and leave out the spans that have no others."""
        if not len(self.struck):
            return spans
        kept = []
        for start, end in spans:
            for low, high in self.struck_in(start, end):
                if not self.text[start:low].strip():
                    start = high
                elif high == end:
                    end = low
            if words := self.text[start:end].strip():
                kept.append((start := self.text.index(words, start), start + len(words)))
        return Spans.of(kept)

    @staticmethod
    def from_texts(
        texts: Sequence[str],
        metadata: Metadata,
        places: Sequence[Place] | None = None,
        spans: Iterable[tuple[int, int, int]] = (),
    ) -> tuple["Document", Spans]:
        """Make a document of paragraphs, as if they had been read from XML.

        `spans` are (paragraph, start, end) in the given texts; they come back as offsets in the document.
        """
        plain = normalize("".join(_CONTROLS.sub(" ", text) + RAW_BLOCK_END for text in texts))
        starts = np.cumsum([0, *(len(text) + 1 for text in texts)])
        kept = surviving_blocks(plain, starts)
        document = Document(
            plain.text,
            plain.blocks,
            [places[i] if places else Place() for i in kept],
            [""] * len(kept),
            metadata,
        )
        raw = Spans.of((starts[index] + start, starts[index] + end) for index, start, end in spans)
        return document, document.trim(plain.to_plain(raw))

    def trim(self, spans: Spans) -> Spans:
        """Return the spans without a blank at either end."""
        if not self.text:
            return spans
        blank = self.tokens.character_kinds == 0
        starts = np.minimum(spans.starts + blank.take(spans.starts, mode="clip"), spans.ends)
        return Spans(starts, np.maximum(spans.ends - blank.take(spans.ends - 1, mode="clip"), starts))


def surviving_blocks(plain: PlainText, raw_starts: Ints) -> list[int]:
    """The index of the raw block that each plain block came from."""
    kept: list[int] = (np.searchsorted(raw_starts, plain.to_raw(plain.blocks).starts, side="right") - 1).tolist()
    return kept
