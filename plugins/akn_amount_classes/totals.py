"""Amounts that are the total of items listed with them."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from akn_annotator import Document, Poi

_LONGEST_GAP = 600
"""In characters, between two amounts of one listing."""
_MOST_BLOCKS_BETWEEN = 5
"""A table's row may have a few cells of words between one amount and the next."""
_LARGEST = 10**18
"""Sums of smaller values stay within the precision of Decimal."""
_LEAD, _TAIL = 80, 14
"""The characters before and after a total in which a word may call it one."""
_LONGEST_OPENING = 140
_NAMES_TOTAL = re.compile(
    r" = |\b(?:complessiv\w+|total\w*|in tutto|e quindi|e così|somma(?:no|ndo|toria)|somma d(?:i tali|ell?[ei])"
    r"|in all|altogether|aggregate|overall)\b",
    re.IGNORECASE,
)
_OPENS_ITEMS = re.compile(
    r"^[^.;\n]{0,120}:|^\s*\(|^ = |\b(?:de(?:i|l|lla|lle) qual[ei]|compost[aeio]|comprend\w+|ripart\w+"
    r"|di cui(?! (?:al|all[aeo]?|ai|agli|sopra|in)\b)"  # "di cui all'art. 5" is a citation
    r"|suddivis[aeio]|distint[aeio]|costituit[aeio]|quanto ad?|ossia|cioè|sommando|of which|compris\w+"
    r"|made up|consist\w+|represent\w+|being|namely|apportioned|(?:breaks|broken?) down)\b",
    re.IGNORECASE,
)
# What was reduced, raised or partly paid also equals a sum of two figures, and is no listing.
_SAYS_DIFFERENCE = re.compile(
    r"\b(?:rid(?:ott[aeio]|uce|urre|uzione)|detra(?:tt[aeio]|endo|rre)|sottra(?:tt[aeio]|endo|rre)|decurtat[aeio]"
    r"|al netto|meno|differenza|anziché|in luogo|a fronte|invece|aumentat[aeio]|elevat[aeio]|residua(?:no)?"
    r"|reduced?|deduct\w+|less|minus|instead|increased?|leaving|difference)\b",
    re.IGNORECASE,
)
_ENDS_SENTENCE = re.compile(r"(?:\w{4}|\d|\))\.\s+[A-ZÀ-Ý]")


def totals(document: Document, pois: Sequence[Poi]) -> set[int]:
    """The indexes of the amounts that are the exact sum of two or more that directly follow or precede them."""
    found: set[int] = set()
    for listing in _listings(document.text, pois):
        for order in (listing, listing[::-1]):
            # A subtotal may stand before its items and the grand total after them, or the other way round.
            first, rest = _totals_of_earlier(document.text, pois, order)
            found |= {*first, *_totals_of_earlier(document.text, pois, rest[::-1])[0]}
    return found


def _listings(text: str, pois: Sequence[Poi]) -> Iterator[list[int]]:
    """Runs of sums of money in one currency, each close to the last. A conversion in brackets breaks no run."""
    runs: dict[str, list[int]] = {}
    for index, poi in enumerate(pois):
        if poi.currency and isinstance(poi.value, Decimal) and 0 < poi.value < _LARGEST:
            run = runs.setdefault(poi.currency, [])
            end = pois[run[-1]].end if run else poi.start
            if poi.start - end > _LONGEST_GAP or text.count("\n", end, poi.start) > _MOST_BLOCKS_BETWEEN:
                yield run
                run = runs[poi.currency] = []
            run.append(index)
    yield from runs.values()


def _totals_of_earlier(text: str, pois: Sequence[Poi], order: Sequence[int]) -> tuple[list[int], list[int]]:
    """The totals of amounts that come earlier in `order`, and the amounts that are left.

    A total takes the place of its items, so a grand total adds up subtotals.
    """
    found = []
    stack: list[tuple[int, Decimal]] = []
    depth_at = {Decimal(0): 0}  # by running sum; the values are positive, so each occurs once
    for index in order:
        poi, value = pois[index], Decimal(pois[index].value or 0)
        running = stack[-1][1] if stack else Decimal(0)
        depth = depth_at.get(running - value, len(stack))
        count = len(stack) - depth
        if count >= 2 and _is_meant(text, poi, pois[stack[-1][0]], pois[stack[depth][0]], count):
            found.append(index)
            for _, passed in stack[depth:]:
                depth_at.pop(passed, None)
            del stack[depth:]
            running -= value
        stack.append((index, running + value))
        depth_at[running + value] = len(stack)
    return found, [index for index, _ in stack]


def _is_meant(text: str, total: Poi, nearest: Poi, furthest: Poi, count: int) -> bool:
    """Round figures add up by chance, so the wording must bear them out. Odd ones hardly ever do."""
    if count == 2 and _SAYS_DIFFERENCE.search(text, min(total.start, furthest.start), max(total.end, furthest.end)):
        return False
    lead = max(total.start - _LEAD, 0)
    if total.start < nearest.start:
        same_sentence = not _ENDS_SENTENCE.search(text, total.end - 1, nearest.start)
        # An opening word far from the total speaks of something else.
        opening = text[total.end : min(nearest.start, total.end + _LONGEST_OPENING)]
        announced = _OPENS_ITEMS.search(opening) or (same_sentence and _NAMES_TOTAL.search(text, lead, total.start))
    else:
        announced = _NAMES_TOTAL.search(text, max(lead, nearest.end), total.end + _TAIL)
    is_odd = all(len(Decimal(poi.value or 0).normalize().as_tuple().digits) >= 4 for poi in (total, nearest))
    return bool(announced) or (is_odd and (count > 2 or nearest.value != furthest.value))
