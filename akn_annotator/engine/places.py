"""The place that a correction is about, and the sentence or mark that is there now."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Sequence
from typing import NamedTuple

from ..marks.anchors import Spot
from ..marks.corrections import Correction
from ..marks.judgment import Judgment, Mark, Sentence
from ..marks.kinds import AMOUNT, JUDGMENT, SENTENCE

INHERITED = -1
"""The round of a decision that a review mark of the input stands for."""


class Place(NamedTuple):
    """The sentence, mark or field that a group of decisions is about, located in the current text."""

    spot: Spot
    target: str
    start: int
    end: int
    kind: str
    field: str

    @staticmethod
    def of(correction: Correction, spot: Spot, declared: Collection[str]) -> "Place":
        # Rows and review marks have different names for a mark whose kind is not declared.
        kind = correction.kind if correction.kind in declared and correction.kind != AMOUNT else ""
        return Place(spot, correction.target, correction.start, correction.end, kind, correction.field)

    def span(self, judgment: Judgment) -> tuple[int, int]:
        offset = judgment.document.blocks[self.spot.block].start if self.spot.block >= 0 else 0
        return offset + self.start, offset + self.end

    def index_among(self, targets: Sequence[Sentence | Mark | None], target: str, judgment: Judgment) -> int | None:
        """Find the item that is at this place. A mark may have grown or shrunk, as from "£5" to "£5 million"."""
        if JUDGMENT in (self.target, target):
            return 0 if self.target == target else None
        start, end = self.span(judgment)
        first = bisect_right(targets, start, key=lambda item: item.end if item else 0)
        if bisect_left(targets, end, key=lambda item: item.start if item else 0) != first + 1:
            return None
        item = targets[first]
        is_same = item is not None and (item.start, item.end) == (start, end)
        return first if is_same or SENTENCE not in (self.target, target) else None
