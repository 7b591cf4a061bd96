"""How a judgment's text looks: its italics, bold and the like, and where its notes and images stand."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from .spans import Spans


class Inset(NamedTuple):
    """A footnote's mark or an image, neither of which is in the plain text."""

    kind: Literal["note", "image"]
    text: str
    """The printed mark of a note, or the description of an image. Either may be empty."""
    block: int
    at: int | None
    """Its offset in the document's text. None if it stands by itself before the block, or after the last one."""


@dataclass(frozen=True)
class Styling:
    runs: Spans
    """The disjoint stretches of text that have a style. None crosses the end of a block."""
    styles: Sequence[int]
    """For each run, any of ITALIC, BOLD, UNDERLINE, STRUCK, RAISED and LOWERED, joined with `|`."""
    insets: Sequence[Inset]
    notes: Mapping[int, str]
    """The printed mark of each note, by the index of its first block."""
