"""Stretches of a judgment in the tidy form that the patterns are written for, with a way back to its lines."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from ..facts import Fact, FactKind, Line

LONGEST = 4000
"""The most characters that are read of one paragraph."""
MASK = "\x00"
"""Stands for text that a pattern must neither match nor pass over."""

_INVISIBLE = "\xad\u200b\u200e\u200f\u2060\ufeff\u0300-\u036f"
_UNTIDY = re.compile(
    rf"\s{{2,}}|[^\S \t\n]|[{_INVISIBLE}]|(?<![^\s(-])(?:(?:[A-ZÀ-Ý] ){{3,}}[A-ZÀ-Ý]|(?:[a-z] ){{4,}}[a-z])(?![\w.])"
)
_MAY_BE_UNTIDY = re.compile(r" (?:\w \w |\s)")
_PLAIN_SIGNS = dict.fromkeys("‐‑‒–—―−", "-") | dict.fromkeys("‘’`´", "'") | dict.fromkeys("“”„«»", '"') | {"º": "°"}
_NOT_PLAIN = re.compile("[^\x00-_a-\x7f]")
"""The grave accent, and whatever is not ASCII."""


def _folded(found: re.Match[str]) -> str:
    return _PLAIN_SIGNS.get(sign := found[0]) or unicodedata.normalize("NFD", sign)[0].lower()[0]


def fold(text: str) -> str:
    """The text at the same length in lower case, without accents, and with plain dashes and quotation marks."""
    # Substituting the few other signs is several times as fast as `translate`, which looks up every character.
    return (text if text.isascii() else _NOT_PLAIN.sub(_folded, text)).lower()


class Row(NamedTuple):
    """A paragraph, or part of one, with each run of blanks as one character and letter-spaced words closed up."""

    text: str
    folded: str
    line: int
    number: str
    raw: str
    start: int
    """Where `raw` begins in its line."""

    @staticmethod
    def of(line: Line, index: int, start: int = 0) -> "Row":
        part = line.text[start : start + LONGEST]
        text = raw = part.strip()
        if not raw.isprintable() or _MAY_BE_UNTIDY.search(raw):
            text = _UNTIDY.sub(_tidy, raw)
        return Row(text, fold(text), index, line.number, raw, start + len(part) - len(part.lstrip()))

    def cut(self, length: int) -> "Row":
        return self._replace(text=self.text[:length], folded=self.folded[:length])

    def offset_in_line(self, at: int) -> int:
        """Where the character at this offset of `text` stands in the line."""
        for found in _UNTIDY.finditer(self.raw) if self.text != self.raw else ():
            start, kept = found.start(), len(_tidy(found))
            if at < start:
                break
            if at < start + kept:
                return self.start + start + 2 * (at - start)
            at += len(found[0]) - kept
        return self.start + at


def _tidy(found: re.Match[str]) -> str:
    text = found[0]
    if not text.isspace():
        return text[::2] if len(text) > 1 else ""
    return "\n" if "\n" in text or "\u2028" in text else "\t" if "\t" in text or len(text) > 3 else " "


class Span(NamedTuple):
    """A fact that was found in a passage, by its offsets there."""

    start: int
    end: int
    value: str
    side: str = ""


class Passage:
    """Rows joined by line feeds. Patterns search `folded`, and values are taken from `text` at the same offsets."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self.rows = rows
        self.text = "\n".join([row.text for row in rows])
        self.folded = "\n".join([row.folded for row in rows])
        self.starts = list(accumulate([len(row.text) + 1 for row in rows], initial=0))

    def mask(self, ranges: Iterable[tuple[int, int]]) -> None:
        """Hide these ranges from the patterns."""
        for start, end in ranges:
            self.folded = self.folded[:start] + MASK * (end - start) + self.folded[end:]

    def blank(self, ranges: Iterable[tuple[int, int]]) -> None:
        """Put spaces in these ranges, in both forms of the text."""
        for start, end in ranges:
            self.text, self.folded = (
                text[:start] + " " * (end - start) + text[end:] for text in (self.text, self.folded)
            )

    def lines(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        """The range of each printed line, or part of one, between two offsets."""
        for line in self.text[start:end].split("\n"):
            yield start, start + len(line)
            start += len(line) + 1

    def number_at(self, at: int) -> str:
        """The number that is kept apart from the paragraph that begins here, if one does."""
        index = bisect_right(self.starts, at, hi=len(self.rows)) - 1
        return self.rows[index].number if self.starts[index] == at else ""

    def words(self, start: int, end: int) -> str:
        return " ".join(self.text[start:end].split())

    def fact(self, kind: FactKind, span: Span) -> Fact:
        """The span as a fact. One that runs over several paragraphs has the range of its part in the first."""
        index = bisect_right(self.starts, span.start, hi=len(self.rows)) - 1
        row, start = self.rows[index], span.start - self.starts[index]
        end = min(span.end - self.starts[index], len(row.text))
        if row.line < 0 or end <= start:
            return Fact(kind, span.value, span.side)
        return Fact(kind, span.value, span.side, row.line, row.offset_in_line(start), row.offset_in_line(end - 1) + 1)
