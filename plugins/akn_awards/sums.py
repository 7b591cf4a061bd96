"""Following each value through its mentions, to find the sums that a judgment may order and how they add up."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

import numpy as np

from akn_annotator import PART_OF, Ints
from akn_annotator.learning import Floats

from .reading import Reading
from .terms import period_of, persons_of

LEAST = 0.06
"""A mention that is less likely than this to be ordered is not considered."""
_NEAR = 10
"""How many sentences may lie between two equal sums that are owed separately."""
_MOST_PARTS = 10
_MOST_SUMS = 200
_LARGEST = Decimal(10) ** 18


@dataclass(eq=False)
class Sum:
    """One sum that the court may have ordered."""

    mention: int
    """The index of the amount that stands for it."""
    mentions: list[int]
    value: Decimal | None
    currency: str | None
    chance: float
    """The highest probability that one of its mentions is ordered."""
    repeats: int | None = None
    """The mention of an equal sum nearby, which this one may only restate."""
    is_rate: bool = False
    times: int = 1
    is_counted: bool = True
    """Whether the judgment says how many persons each pay or receive it."""
    parts: list["Sum"] = field(default_factory=list)
    shares: list["Sum"] = field(default_factory=list)
    """Other sums that also add up to it, as what each party pays of a total whose parts are its heads."""
    whole: "Sum | None" = None


class Sums:
    """The finder of one judgment's sums."""

    def __init__(self, reading: Reading) -> None:
        self._reading, self.wording = reading, reading.wording
        self._settled: Mapping[int, float] = {}
        self.text, self.pois, self.sentences, self.is_operative = (
            reading.text,
            reading.pois,
            reading.sentences,
            reading.is_operative,
        )

    def find(self, chances: Floats, reviewed: Mapping[int, float]) -> list[Sum]:
        """Return the distinct sums in the order of the text. `reviewed` has reviewers' chances that some are awards."""
        self._settled = settled = {index: chance for index, chance in reviewed.items() if chance}
        likely: Ints = np.flatnonzero(chances >= LEAST)
        by_value: dict[object, list[int]] = defaultdict(list)
        for index in sorted({*likely.tolist(), *settled}):
            poi = self.pois[index]
            by_value[(poi.value, poi.currency) if poi.value is not None else index].append(index)
        odds = chances.tolist()
        sums = [each for group in by_value.values() for each in self._distinct(group, odds, settled)]
        sums.sort(key=lambda each: each.mention)
        for each in sums:
            if each.chance >= 0.25:
                clause = self._reading.clause(each.mention)
                each.is_rate = period_of(clause, self.wording) is not None
                each.times, each.is_counted = persons_of(clause, self.wording)
        self._add_up(sums)
        return sums

    def _distinct(self, group: list[int], chances: list[float], settled: Collection[int]) -> Iterator[Sum]:
        """Yield the sum that the mentions of one value stand for, then each mention that may be a further one."""
        best = max(chances[index] for index in group)
        strong = [index for index in group if chances[index] >= min(best, 0.5)]
        chosen = [index for index in group if index in settled]
        chosen = chosen or [max(strong, key=lambda index: (self.is_operative[index], index))]
        repeats: dict[int, int] = {}
        for index in strong[: -_MOST_SUMS - 1 : -1] if best >= 0.5 else ():
            other = min(chosen, key=lambda each: abs(each - index))
            is_near = abs(self.sentences[index] - self.sentences[other]) <= _NEAR
            if index not in chosen and is_near and self.is_operative[index] == self.is_operative[other]:
                chosen.append(index)
                repeats[index] = other
        for number, index in enumerate(chosen):
            mentions = [each for each in group if each == index or (not number and each not in chosen)]
            poi, chance = self.pois[index], max(chances[each] for each in mentions)
            value = poi.value if isinstance(poi.value, Decimal) else None
            yield Sum(index, mentions, value, poi.currency, chance, repeats.get(index))

    def _add_up(self, sums: list[Sum]) -> None:
        """Link each total to its parts. Smaller totals come first, so that a grand total adds up subtotals."""
        lumps = [each for each in sums if each.value and 0 < each.value < _LARGEST and not each.is_rate]
        totals = (each for each in lumps if each.repeats is None)
        for total in sorted(totals, key=lambda each: each.value or 0) if 1 < len(lumps) <= _MOST_SUMS else ():
            free = [
                each
                for each in lumps
                if each.currency == total.currency and not each.whole and (each.value or 0) < (total.value or 0)
            ]
            free.sort(key=lambda each: (each.repeats is not None, _distance(each, total)))
            total.parts = self._parts(total, free, lumps)
            if total.parts:
                following = [each for each in free if not each.whole and each.mention > total.mentions[0]]
                total.shares = self._parts(total, following, lumps)

    def _parts(self, total: Sum, free: list[Sum], lumps: list[Sum]) -> list[Sum]:
        """Link a total to the first of the free sums that are meant to add up to it, and return those."""
        ways = _subsets(free[:_MOST_PARTS], total)
        parts = next((way for way in ways if self._is_meant(total, way) or self._is_run(total, way, lumps)), [])
        for part in parts:
            part.whole = total
        return parts

    def _is_run(self, total: Sum, parts: list[Sum], lumps: list[Sum]) -> bool:
        """Whether the parts come directly before the total, in sentences of their own, and are not all round."""
        at = lumps.index(total)
        before = [each for each in lumps[:at] if each.repeats is None or each in parts][-len(parts) :]
        is_apart = all(self.sentences[part.mention] < self.sentences[total.mention] for part in parts)
        return is_apart and set(before) == set(parts) and sum(_digits(each) for each in parts) >= len(parts) + 2

    def _is_meant(self, total: Sum, parts: list[Sum]) -> bool:
        """Whether a sum is meant as the total of others. Round figures add up by chance, so more must show it."""
        said = {self._settled.get(each.mention) for each in (total, *parts)}
        if None not in said and len(said) > 1:  # A person chose the one, and a language model the other.
            return True
        if any(
            self.pois[index].properties.get(PART_OF) == f"{self.pois[total.mention].value:f}"
            for part in parts
            for index in part.mentions
        ):
            return True
        if any(
            self._reading.says_before("total", index, 60) or self._reading.opens_parts(index)
            for index in total.mentions[-5:]
        ):
            return True
        is_odd = min(_digits(total), _digits(parts[0])) >= 3
        return is_odd or all(self.is_operative[total.mention] != self.is_operative[part.mention] for part in parts)


def _digits(each: Sum) -> int:
    return len(each.value.normalize().as_tuple().digits) if each.value else 0


def _distance(one: Sum, other: Sum) -> int:
    return min(abs(first - second) for first in one.mentions[-5:] for second in other.mentions[-5:])


def _subsets(candidates: Sequence[Sum], total: Sum) -> Iterator[list[Sum]]:
    """Yield the sets of sums that add up to a total, for one person or for all. The nearest sums are tried first."""
    ways: dict[Decimal, list[Sum]] = {Decimal(0): []}
    targets = {(total.value or Decimal(0)) * total.times}
    for candidate in candidates:
        for reached, parts in list(ways.items()):
            value = reached + (candidate.value or 0) * candidate.times
            if value in targets:
                yield [*parts, candidate]
            elif value < max(targets):
                ways.setdefault(value, [*parts, candidate])
