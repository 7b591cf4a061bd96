"""A judgment's total as a reader meets it: in words, and with the mentions that decide it."""

from collections.abc import Hashable, Sequence
from decimal import Decimal

from ..corpus.orders import doubt_of
from ..marks.awards import AWARD, ORDERED, PAYER, STATUS, UNKNOWN_PAYER, YES, Award, Order
from ..marks.judgment import REVIEW, Judgment, Label, Mark, reviewer_of
from ..text.document import Document

SETTLED = 0.9
"""Mentions that are no awards raise no doubt while the chance that all of them are right is at least this."""
SURE_ENOUGH = 0.8
"""A label of an award or an outcome is uncertain below this confidence. `judgment-tags.js` has the same number."""
_MOST_TERMS = 12
_HOLDING = "Holding"
_NEAR = 2
"""How many sentences a sum may stand from the ruling that allows it without repeating the figure."""


def figure(value: Decimal | str | None) -> str:
    """Format a sum for reading, with every digit that it has. `assets/view.js` does the same in the browser."""
    if not isinstance(value, Decimal):
        return value or ""
    whole, _, fraction = f"{value:,f}".partition(".")
    return f"{whole}.{cents:0<2}" if (cents := fraction.rstrip("0")) else whole


def sum_in_words(award: Award) -> str:
    """Say an award's value and currency, or quote its words if either is missing."""
    mark = award.mark
    return f"{figure(mark.value)} {mark.currency}" if mark.value is not None and mark.currency else f"“{mark.text}”"


def payer_in_words(award: Award) -> str:
    """Name the payer, with the confidence if that is low."""
    if not award.payer:
        return UNKNOWN_PAYER
    confidence = award.mark.labels[PAYER].confidence
    return award.payer if confidence is None or confidence >= SURE_ENOUGH else f"{award.payer} ({confidence:.0%})"


def total_in_words(order: Order) -> str:
    """Say the total in each currency, the awards that it adds, and those that it leaves out."""
    lumps = [award for award in order.awards if award.lump_sum is not None]
    parts = []
    for currency, total in order.totals.items():
        terms = [_times(award) + figure(award.mark.value) for award in lumps if award.mark.currency == currency]
        working = " + ".join(terms) if len(terms) <= _MOST_TERMS else f"the sum of {len(terms)} awards"
        parts.append(f"{figure(total)} {currency}" + f" ({working})" * (working != figure(total)))
    left_out = [_left_out(award) for award in order.awards if award.lump_sum is None]
    text = " and ".join(parts) or ("no lump sum" if left_out else "nothing")
    return f"{text}, not counting {' or '.join(left_out)}" if left_out else text


def _times(award: Award) -> str:
    return f"{award.times} × " * (award.times != 1)


def _left_out(award: Award) -> str:
    if award.period:
        return f"{_times(award)}{sum_in_words(award)} a {award.period}"
    return f"{sum_in_words(award)}, which has no {'value' if award.mark.value is None else 'currency'}"


def reason_for_doubt(judgment: Judgment, order: Order) -> str | None:
    """Say why the total is doubtful, as the index does. None if it is not."""
    found = doubt_of(judgment, order)
    return (found["doubt"] or "no reason was given") if found["doubtful"] else None


def deciding_mentions(judgment: Judgment) -> list[Mark]:
    """List what a person must decide to settle a total, in the order of the text.

    That is the unreviewed awards, the mentions that are ordered or in doubt, and one mention of each other sum near a
    ruling. The model's confidence alone will not do, since it can miss an award and be sure that it has not.
    """
    amounts = [mark for mark in judgment.amounts if AWARD in mark.labels]
    reviewed = [mark for mark in amounts if mark.labels[AWARD].by == REVIEW]
    labelled = [(mark, label) for mark in amounts if (label := mark.labels[AWARD]).by != REVIEW]
    listed = _awards_and_doubts(labelled)
    covered = set(map(sum_of, [*reviewed, *listed]))
    listed += [mark for key, mark in _sums_near_rulings(judgment, amounts).items() if key not in covered]
    if not listed and labelled:
        return [min(reversed(labelled), key=lambda pair: pair[1].confidence or 0)[0]]
    return sorted(listed, key=lambda mark: mark.start)


def _awards_and_doubts(labelled: Sequence[tuple[Mark, Label]]) -> list[Mark]:
    """List the awards and what may be one. Every ordered mention may, since two equal sums can both be owed."""
    others = sorted((pair for pair in labelled if pair[1].name != YES), key=lambda pair: -(pair[1].confidence or 0))
    # A language model gives no confidence. What it passed over is taken as sure.
    unread = {mark.start for mark, label in others if reviewer_of(label.by)}
    chance = 1.0
    for mark, label in others:
        if (chance := chance * (label.confidence or 0)) < SETTLED:
            break
        unread.add(mark.start)
    return [mark for mark, _ in labelled if mark.start not in unread or _may_be_ordered(mark)]


def _sums_near_rulings(judgment: Judgment, amounts: Sequence[Mark]) -> dict[Hashable, Mark]:
    """Find, for each sum that stands near a Holding or an ordered amount, its nearest mention."""
    sentences = judgment.sentences
    places = (sentences.spans.starts.searchsorted([mark.start for mark in amounts], "right") - 1).tolist()
    rulings = {place for place, role in enumerate(sentences.concepts) if role and role.name == _HOLDING}
    rulings |= {place for place, mark in zip(places, amounts, strict=True) if _may_be_ordered(mark)}
    near = [
        ((-min(gaps), mark.start), mark)
        for place, mark in zip(places, amounts, strict=True)
        if (gaps := [abs(step) for step in range(-_NEAR, _NEAR + 1) if place + step in rulings])
    ]
    # The nearest mention of a sum comes last, and so replaces the others.
    return {sum_of(mark): mark for _, mark in sorted(near, key=lambda pair: pair[0])}


def sum_of(mark: Mark) -> Hashable:
    """Make a key that the mentions of one sum share. A figure that could not be read is a sum of its own."""
    return mark.start if mark.value is None else (mark.value, mark.currency)


def _may_be_ordered(mark: Mark) -> bool:
    status = mark.labels.get(STATUS)
    return status is not None and status.name == ORDERED


def paragraph_at(document: Document, offset: int) -> str:
    """Name the block at an offset by its number, by the last number before it in its part, or else by its place."""
    own = int(document.block_spans.starts.searchsorted(offset, "right")) - 1
    for index in range(own, -1, -1):
        place = document.places[index]
        if index != own and place.inside:
            continue
        if place.part != document.places[own].part:
            break
        if document.numbers[index]:
            return document.numbers[index]
    return f"block {own + 1}"
