"""A judgment's distinct sums: which mentions are of one sum, and which sums are parts of another.

docs/query.md states the rule. `querying/counting.py` and the report's `selection.js` take a total in its three steps:

1. The conditions select mentions, and so their sums.
2. A sum is dropped if one of its `totals`, or a total of those, is selected.
3. A total is replaced by the parts that `divide` it, so that each class gets its own share.
"""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal, localcontext
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from ..marks.kinds import HIGH, LOW, PART_OF, RANGE, TOTAL, as_type
from .money import CENT, EURO, EURO_RATES, EXACT, comparable

if TYPE_CHECKING:  # These modules import NumPy, which would slow the start of a query.
    from ..marks.judgment import Judgment, Mark
    from ..taxonomy.tree import Concept


@dataclass
class Sum:
    """A sum of money in one judgment, however often it is mentioned."""

    value: Decimal
    """For a range, its lower end."""
    currency: str
    """The currency, which is EUR for a sum in a currency that the euro replaced."""
    concept: Concept
    """The most specific class that a mention has, or that of its total if that is more specific."""
    mentions: list[Mark]
    totals: list[int] = field(default_factory=list)
    """The sums of which it is a direct part, as indexes into the judgment's sums."""
    divides: list[int] = field(default_factory=list)
    """Those of its totals that give way to their parts, because the parts' classes differ from theirs."""
    rest: Decimal | None = None
    """For a total that gives way to its parts: what they leave of it, which is usually zero."""
    counted: Decimal = Decimal(0)
    """What it adds to the total of all the judgment's sums."""


class _Figure(NamedTuple):
    """A mention of money that has a value."""

    mark: Mark
    value: Decimal
    currency: str


class _Listing(NamedTuple):
    """One mention of a total, with the parts that are listed for it."""

    total: _Figure
    parts: list[_Figure]

    @property
    def is_complete(self) -> bool:
        return sum(part.value for part in self.parts) == self.total.value


def distinct_sums(judgment: Judgment) -> list[Sum]:
    """List the judgment's sums of money, each once, in the order of first mention. Add their `counted`.

    Mentions of one value are one sum unless their classes contradict each other, as do a fine of £500 and costs
    of £500, or they are two items of one total. A figure in a former currency is the same sum as its equivalent
    in euro. Both ends of a range are one sum. Quantities that are not money, and figures without a value, are
    left out.
    """
    figures = [
        _Figure(mark, mark.value, mark.currency)
        for mark in judgment.amounts
        if mark.currency and not mark.unit and isinstance(mark.value, Decimal) and mark.value.is_finite()
    ]
    lower_ends = {
        id(high.mark): low.mark
        for low, high in pairwise(figures)
        if (low.mark.properties.get(RANGE), high.mark.properties.get(RANGE)) == (LOW, HIGH)
    }
    with localcontext(EXACT):
        own = [figure for figure in figures if id(figure.mark) not in lower_ends]
        listings = list(_listings(own))
        sums = sorted(_merged(own, listings), key=lambda found: min(mark.start for mark in found.mentions))
        indexes = {id(mark): index for index, found in enumerate(sums) for mark in found.mentions}
        for mark, *_ in figures:
            if id(mark) in lower_ends:
                sums[indexes[id(lower_ends[id(mark)])]].mentions.append(mark)
        for found in sums:
            found.mentions.sort(key=lambda mark: mark.start)
        _count(sums, listings, indexes)
    return sums


def _listings(figures: Sequence[_Figure]) -> Iterator[_Listing]:
    """Pair the parts with their totals. A part names only its total's value, and the listing may be repeated."""
    runs = defaultdict[tuple[str, Decimal], list[list[_Figure]]](list)
    room: dict[tuple[str, Decimal], Decimal] = {}
    for figure in (each for each in figures if PART_OF in each.mark.properties):
        with suppress(ValueError):
            key = figure.currency, as_type(figure.mark.properties[PART_OF], Decimal)
            if 0 < figure.value < key[1]:
                if figure.value > room.get(key, 0):
                    runs[key].append([])
                    room[key] = key[1]
                runs[key][-1].append(figure)
                room[key] -= figure.value
    mentions = defaultdict[tuple[str, Decimal], list[_Figure]](list)
    for figure in figures if runs else ():
        mentions[figure.currency, figure.value].append(figure)
    for key, own in runs.items():
        totals = [each for each in mentions[key] if each.mark.properties.get(TOTAL) == "true"] or mentions[key]
        for parts in own if totals else ():
            start, end = parts[0].mark.start, parts[-1].mark.end
            after = bisect_left(totals, start, key=lambda total: total.mark.start)
            beside = totals[max(after - 1, 0) : after + 1]
            yield _Listing(min(beside, key=lambda total: max(start - total.mark.end, total.mark.start - end)), parts)


def _merged(figures: Sequence[_Figure], listings: Sequence[_Listing]) -> list[Sum]:
    """Gather the mentions that are of one sum."""
    # The items of one listing share a set of the sums that they have taken, since no two of them are one sum.
    listed_with: dict[int, set[int]] = {}
    for listing in listings:
        taken = set[int]()
        listed_with |= {id(part.mark): taken for part in listing.parts}
    by_value: dict[tuple[str, str, Decimal], list[Sum]] = {}
    # Start with unconverted figures and specific classes, so that converted and vaguer mentions join their sums.
    for mark, written, code in sorted(figures, key=lambda f: (f.currency in EURO_RATES, -len(f.mark.concept.path))):
        (value, currency), concept, taken = comparable(written, code), mark.concept, listed_with.get(id(mark), set())
        near = _roundings(value) if mark.currency in EURO_RATES else [value]
        rivals = [found for figure in near for found in by_value.get((concept.taxonomy, currency, figure), ())]
        same = [f for f in rivals if id(f) not in taken and (f.value == value or f.mentions[0].currency == EURO)]
        known = next((found for found in same if _agree(found.concept, concept)), None) or next(
            (found for found in same if found.mentions[0].currency != mark.currency), None
        )
        if known is None:
            known = Sum(value, currency, concept, [])
            by_value.setdefault((concept.taxonomy, currency, value), []).append(known)
        known.mentions.append(mark)
        taken.add(id(known))
        if known.concept.name in concept.ancestors:
            known.concept = concept
    return [found for equal in by_value.values() for found in equal]


def _count(sums: Sequence[Sum], listings: Sequence[_Listing], indexes: Mapping[int, int]) -> None:
    """Link the parts to their totals, and work out what each sum adds. `indexes` has each mention's sum."""
    breakdowns = defaultdict[int, list[tuple[list[int], bool]]](list)
    for listing in listings:
        total, parts = indexes[id(listing.total.mark)], [indexes[id(part.mark)] for part in listing.parts]
        # Rounding lire to the cent can make a part as large as its total.
        if all(sums[part].value < sums[total].value for part in parts):
            breakdowns[total].append((parts, listing.is_complete))
    ascending = sorted(breakdowns, key=lambda total: sums[total].value)
    for total in reversed(ascending):
        for part in dict.fromkeys(part for parts, _ in breakdowns[total] for part in parts):
            sums[part].totals.append(total)
            if sums[part].concept.name in sums[total].concept.ancestors:
                sums[part].concept = sums[total].concept
    shares: dict[int, int] = {}
    for total in ascending:
        _divide(sums, total, breakdowns[total], shares)
    is_added = [not found.totals for found in sums]
    for index in sorted(range(len(sums)), key=lambda index: sums[index].value, reverse=True):
        is_added[index] |= any(is_added[total] for total in sums[index].divides)
        sums[index].counted = _share(sums[index]) if is_added[index] else Decimal(0)


def _divide(
    sums: Sequence[Sum], total: int, breakdowns: Sequence[tuple[list[int], bool]], shares: dict[int, int]
) -> None:
    """Let a total give way to the parts of one listing, if they have other classes. Complete listings come first.

    `shares` has, for each total that gives way, a bit for itself and for each sum that is added in its place.
    """
    whole = sums[total]
    for parts, is_complete in sorted(breakdowns, key=lambda breakdown: not breakdown[1]):
        if all(sums[part].concept.path == whole.concept.path and part not in shares for part in parts):
            continue
        whole.rest = Decimal(0) if is_complete else whole.value - sum(sums[part].value for part in parts)
        shares[total] = 1 << total
        for part in parts:
            sums[part].divides.append(total)
            own = shares.get(part, 1 << part)
            # A value that is in two subtotals is one sum and is added once, so the total keeps the other.
            if twice := shares[total] & own:
                whole.rest += sum(_share(sums[index]) for index in range(twice.bit_length()) if twice >> index & 1)
            shares[total] |= own
        return


def _share(found: Sum) -> Decimal:
    return found.value if found.rest is None else found.rest


def _roundings(euro: Decimal) -> list[Decimal]:
    """How a court may write a converted sum: to the cent, a cent off, or, if it is large, without its cents."""
    whole = [euro.to_integral_value(way) for way in (ROUND_HALF_UP, ROUND_DOWN)] if euro >= 100 else []
    return [euro, euro - CENT, euro + CENT, *whole]


def _agree(one: Concept, other: Concept) -> bool:
    return one.name in other.path or other.name in one.path
