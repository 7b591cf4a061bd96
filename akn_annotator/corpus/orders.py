"""What a judgment ordered, as the cells of its own row and of the table `awards`."""

from typing import Any

from ..marks.awards import AWARD, Award, Order
from ..marks.judgment import REVIEW, Judgment
from .money import EURO, comparable
from .passages import Passages
from .schema import fitting

_LONGEST_EVIDENCE = 5000
"""The most characters of evidence that a row keeps, which is well within a spreadsheet's cell."""


def verdict(judgment: Judgment, order: Order, passages: Passages) -> dict[str, Any]:
    """Return the outcome, and how sure the total is. `doubtful` is None where the awards were never looked for."""
    cells = {"total_confidence": order.confidence, **doubt_of(judgment, order)}
    if not (outcome := order.outcome):
        return cells
    evidence = " ".join(passages.quoted(judgment.sentences.spans[index] for index in outcome.evidence))
    return cells | {
        "outcome": outcome.concept.name,
        "outcome_confidence": outcome.confidence,
        "outcome_by": outcome.by,
        "outcome_evidence": evidence[:_LONGEST_EVIDENCE] + "…" * (len(evidence) > _LONGEST_EVIDENCE) or None,
    }


def doubt_of(judgment: Judgment, order: Order) -> dict[str, Any]:
    """Return whether the total is `doubtful`, and the `doubt` that says why."""
    certainty, amounts = order.certainty, judgment.amounts
    is_complete = certainty or (all(AWARD in mark.labels for mark in amounts) if amounts else order.outcome)
    if not (is_complete or order.awards):
        return {"doubtful": None}
    if certainty and order.is_doubtful:
        return {"doubtful": True, "doubt": certainty.explanation}
    if not is_complete:
        return {"doubtful": True, "doubt": "only some of the amounts are labelled"}
    is_confirmed = certainty and certainty.by == REVIEW
    if not is_confirmed and any(not award.period and fitting(award.lump_sum) is None for award in order.awards):
        return {"doubtful": True, "doubt": "an award has no value that can be added"}
    return {"doubtful": False}


def award_cells(award: Award) -> dict[str, Any]:
    """Return the cells in which an award's row differs from that of its amount."""
    label, lump_sum, currency = award.mark.labels[AWARD], fitting(award.lump_sum), award.mark.currency
    converted, into = comparable(lump_sum, currency) if lump_sum is not None and currency else (None, None)
    return {
        "times": award.times if award.times < 2**63 else None,
        "period": award.period,
        "lump_sum": lump_sum,
        "lump_euro": converted if into == EURO else None,
        "payer": award.payer,
        "confidence": label.confidence,
        "marked_by": label.by,
    }
