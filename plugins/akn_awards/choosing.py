"""Choosing the awards among a judgment's sums, so that each is counted once and reviewers' decisions hold."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from akn_annotator import REVIEW, Label, Probabilities, is_reviewed
from akn_annotator.awards import AWARD, ORDERED, STATUS, YES
from akn_annotator.learning import Floats, Sample

from .reading import Reading
from .signs import signs
from .sums import Sum, Sums

_CLASSES = "amounts"
"""The key of the amounts' classes among a sample's earlier labels."""
_CERTAIN, _SUREST, _JUST_UNDER_HALF = 1.0, 0.99, 0.49


class Statuses(NamedTuple):
    """What is known of whether each amount is ordered."""

    chances: Floats
    is_ordered: list[bool]
    """Whether Ordered is the amount's likeliest status."""

    @staticmethod
    def of(probabilities: Probabilities, labels: Sequence[str]) -> "Statuses":
        column = list(labels).index(ORDERED)
        return Statuses(probabilities[:, column].astype(np.float32), (probabilities.argmax(1) == column).tolist())

    def as_written(self, sample: Sample) -> "Statuses":
        """Return a copy that agrees with the written statuses, which a reviewer or another plugin may have given."""
        chances, is_ordered = self.chances.copy(), list(self.is_ordered)
        for index, label in enumerate(sample.earlier.get(STATUS, ())):
            if label:
                is_ordered[index], confidence = label.concept.name == ORDERED, label.confidence or 1
                chances[index] = confidence if is_ordered[index] else min(chances[index], 1 - confidence)
        return Statuses(chances, is_ordered)


class Case:
    """One judgment, as far as it is worked out before any weight is applied."""

    def __init__(self, reading: Reading, statuses: Statuses) -> None:
        self.sample, self.statuses = reading.sample, statuses.as_written(reading.sample)
        self.reading = reading
        labels = enumerate(self.sample.earlier.get(AWARD, ()))
        # A language model's award is not certain, so it gives way to a person's that is its total or its part.
        self._reviewed = {
            index: (label.name == YES) * (_CERTAIN if label.by == REVIEW else _SUREST)
            for index, label in labels
            if label and is_reviewed(label.by)
        }
        self.sums = Sums(reading).find(self.statuses.chances, self._reviewed)
        self.signs = signs(reading, self.sums, self.statuses.chances)

    def chances(self, weights: Floats) -> Floats:
        """Return the probability that each amount is an award. It is above a half for the ones that are chosen."""
        chances: dict[Sum, float] = {}
        for each, chance in zip(self.sums, (1 / (1 + np.exp(-self.signs @ weights))).tolist(), strict=True):
            most = _SUREST if self.statuses.is_ordered[each.mention] else _JUST_UNDER_HALF
            chances[each] = float(self._reviewed.get(each.mention, min(chance, most)))
        by_mention = {each.mention: each for each in self.sums}
        for each in self.sums:
            # What may restate a sum is no likelier than that sum.
            if each.repeats is not None and each.mention not in self._reviewed:
                chances[each] = min(chances[each], chances[by_mention[each.repeats]])
        for total in (each for each in self.sums if each.parts and not each.whole):
            _count_once(total, chances, self.sample.earlier.get(_CLASSES))
        found = np.zeros(len(self.sample.spans), np.float32)
        found[[each.mention for each in chances]] = list(chances.values())
        return found


def _count_once(total: Sum, chances: dict[Sum, float], classes: Sequence[Label | None] | None) -> None:
    """Keep either a total or its parts: the parts if they differ or a reviewer chose one, and else the total."""
    below, own = _below(total), chances[total]
    paths = [label.concept.path for part in total.parts if classes and (label := classes[part.mention])]
    differ = any(one[-1] not in other and other[-1] not in one for one in paths for other in paths)
    differ |= any(part.times > total.times for part in total.parts)
    are_ordered = all(chances[part] > 0.5 for part in total.parts)
    is_split = own < _CERTAIN and ((differ and are_ordered) or any(chances[part] == _CERTAIN for part in below))
    if own > 0.5 and not is_split:
        chances |= {part: 0.0 for part in below if chances[part] < _CERTAIN}
        return
    chances[total] = 0.0 if is_split else own
    if all(chances[part] > 0.5 for part in total.parts):
        chances |= {share: 0.0 for share in total.shares if chances[share] < _CERTAIN}
    for part in total.parts:
        if is_split and chances[part] > 0.5:
            chances[part] = max(chances[part], own)
        if part.parts:
            _count_once(part, chances, classes)


def _below(total: Sum) -> list[Sum]:
    return [each for part in total.parts + total.shares for each in (part, *_below(part))]
