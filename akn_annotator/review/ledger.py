"""What the overview needs of one judgment: its outcome, awards, sums and authorities, each with its sentence."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal
from typing import Any

from ..corpus.money import comparable
from ..corpus.orders import doubt_of
from ..corpus.schema import fitting
from ..corpus.sums import Sum, distinct_sums
from ..marks.awards import AWARD, PAYER, STATUS, UNKNOWN_PAYER, Award, Order
from ..marks.judgment import Finding, Judgment, Mark, is_reviewed
from .form import value_text
from .overview_data.authorities import cited_in, own_identifiers
from .overview_data.excerpts import Excerpt, Excerpts, standing
from .overview_data.words import header_words
from .totals import SURE_ENOUGH

Entry = dict[str, Any]
_EARLIER_OUTCOMES = {"Partly granted": "Partly"}
"""Format 1 has only an outcome's label, which is also its name except for these."""


def ledger_of(judgment: Judgment, places: Mapping[str, int]) -> Entry:
    """Return the ledger of a judgment that `Schema.supplemented` gave. `places` numbers the classes by IRI."""
    order, excerpts = Order.of(judgment), Excerpts(judgment)
    # As in the index, a figure with too many digits is in no sum.
    addable = replace(judgment, marks=[mark for mark in judgment.marks if fitting(mark.value) is not None])
    certainty = order.certainty
    return {
        "sides": [party.role for party in judgment.document.metadata.parties],
        "citedAs": own_identifiers(judgment),
        "header": header_words(judgment.document),
        "outcome": order.outcome and _outcome(order.outcome, excerpts),
        **doubt_of(judgment, order),
        "standing": standing(certainty.confidence, certainty.by) if certainty else "",
        "awards": [_award(award, excerpts) | {"class": places[award.mark.concept.iri]} for award in order.awards],
        "sums": [_sum(found, excerpts) | {"class": places[found.concept.iri]} for found in distinct_sums(addable)],
        "cites": cited_in(judgment, excerpts),
    }


def _outcome(found: Finding, excerpts: Excerpts) -> Entry:
    return {
        "name": found.concept.name,
        "label": found.concept.label(),
        "standing": standing(found.confidence, found.by),
        "isUncertain": found.confidence is not None and found.confidence < SURE_ENOUGH and not is_reviewed(found.by),
        "quote": excerpts.of_sentence(found.evidence[0]) if found.evidence else None,
    }


def _award(award: Award, excerpts: Excerpts) -> Entry:
    """`value` is what the award adds to a total, and None for a rate or a figure that could not be read."""
    mark, lump_sum = award.mark, fitting(award.lump_sum)
    value, currency = comparable(lump_sum or Decimal(0), mark.currency or "")
    return {
        "value": None if lump_sum is None else value_text(value),
        "currency": currency,
        "each": value_text(mark.value),
        "written": mark.currency,
        "times": str(award.times),
        "period": award.period,
        "payer": award.payer or UNKNOWN_PAYER,
        "payerStanding": _standing_of(mark, PAYER) if award.payer else "",
        "standing": _standing_of(mark, AWARD),
        "quote": excerpts.of_mark(mark),
    }


def _sum(found: Sum, excerpts: Excerpts) -> Entry:
    """`said` has the first mention of each status in each role, so that a row can show one that its filters select."""
    said: dict[tuple[str, str], Entry] = {}
    for mark in found.mentions:
        status, role = mark.labels[STATUS].name if STATUS in mark.labels else "", excerpts.role_of(mark)
        if (status, role) not in said:
            trust = {"standing": standing(mark.confidence, mark.by), "statusStanding": _standing_of(mark, STATUS)}
            said[status, role] = {"status": status, "role": role, "quote": excerpts.of_mark(mark), **trust}
    links = {"totals": found.totals, "divides": found.divides, "rest": value_text(found.rest)}
    return {
        "value": value_text(found.value),
        "currency": found.currency,
        "mentions": len(found.mentions),
        "said": list(said.values()),
        **{name: link for name, link in links.items() if link},
    }


def _standing_of(mark: Mark, task: str) -> str:
    return standing(label.confidence, label.by) if (label := mark.labels.get(task)) else ""


def ledger_in(summary: Mapping[str, Any]) -> Entry:
    """Return the ledger in a page's summary. One of format 1 has no sentences, payers or authorities."""
    if "ledger" in summary:
        return dict(summary["ledger"])
    order = summary.get("order", {})
    label = order.get("outcome")
    return {
        "isEarlier": True,
        **{name: [] for name in ("sides", "citedAs", "cites")},
        "header": "",
        "outcome": label and {"name": _EARLIER_OUTCOMES.get(label, label), "label": label},
        **{name: order.get(name) for name in ("doubtful", "doubt")},
        "rates": order.get("rates", 0),
        "awards": [
            {"class": place, "value": value, "currency": code, "payer": UNKNOWN_PAYER, "quote": Excerpt(anchor)}
            for place, value, code, _, anchor, *_ in summary.get("awards", ())
        ],
        "sums": [_earlier_sum(*row) for row in summary["sums"]],
    }


def _earlier_sum(
    place: int, value: str, currency: str, roles: list[str], anchor: str, mentions: int, more: Entry | None = None
) -> Entry:
    links = dict(more or {})
    pairs = [*links.pop("said", ()), *(("", role) for role in roles or [""])]
    said = [{"status": status, "role": role, "quote": Excerpt(anchor)} for status, role in pairs]
    return {"class": place, "value": value, "currency": currency, "mentions": mentions, "said": said, **links}
