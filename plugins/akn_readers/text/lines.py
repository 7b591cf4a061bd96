"""The lines of a text file, with the blank space around them."""

import re
from dataclasses import dataclass

_BREAK = re.compile(r"\n|\r(?:\r*\n)?|\v|\x85|\u2028|\u2029")
# A gap between columns becomes a tab, since one space between two figures would make one figure of them.
_GAP = re.compile(r"[ \t]{4,}| {0,3}\t[ \t]*|(?<=\d) {2,}(?=\d)")


@dataclass(slots=True)
class Line:
    text: str
    indent: int
    end: int
    """The column at which the line ends."""
    blanks: int | None
    """How many blank lines stand above it; None at the top of a page, where they mean nothing."""
    page: int


def lines_of(text: str) -> list[Line]:
    """The lines that are not blank. A form feed starts a page."""
    lines = []
    for page, sheet in enumerate(text.split("\f"), 1):
        blanks: int | None = None
        for raw in _BREAK.split(sheet):
            words = raw.strip()
            if not words.strip("\ufeff\u200b\xad"):
                blanks = None if blanks is None else blanks + 1
                continue
            raw = raw.rstrip().expandtabs()
            if "  " in words or "\t" in words:
                words = re.sub("  +", " ", _GAP.sub("\t", words))
            lines.append(Line(words, len(raw) - len(raw.lstrip()), len(raw), blanks, page))
            blanks = 0
    return lines
