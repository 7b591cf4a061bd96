"""How likely a judgment's total is to be right, from the confidence of the decisions that make it up."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from akn_annotator import AMOUNT, REVIEW, Finding, Judgment, Resources, is_reviewed, reviewer_of
from akn_annotator.awards import AWARD, CERTAINTY, DOUBTFUL, PERIOD, STATUS, SURE, YES, Award, Order, lump_totals
from akn_annotator.learning import Floats, sample_of

from .reading import Reading
from .terms import period_of, persons_of

THRESHOLD = 0.75
"""A total that is less likely than this to be right is doubtful."""
PRIOR = np.array([0.0, 0.9, -0.3, -0.3, -3.0, -2.0, -0.5, -0.1, -0.3], np.float32)
"""The weight in log odds of each of the grounds that `doubts` lists, before training."""
_UNSURE = 0.9
_WON = ("Granted", "Partly")


def weights_for(count: int, stored: Floats) -> Floats:
    """Return so many weights. The signs or grounds that are newer than a stored model have none."""
    weights: Floats = np.concatenate([stored, np.zeros(count - len(stored), np.float32)])
    return weights


def doubts(confidences: Sequence[float], awards: Sequence[tuple[bool, bool, bool]], outcome: str) -> Floats:
    """List the grounds for doubt. Each award says whether it lacks a value, is for uncounted persons, and is a rate."""
    chance = min(max(math.prod(confidences), 0.01), 0.99)
    flags = [any(column) for column in zip(*awards, strict=True)] or [False] * 3
    return np.array(
        [
            1,
            math.log(chance / (1 - chance)),
            bool(awards),
            math.log(len(awards) or 1),
            *flags,
            math.log1p(len(confidences)),
            # One who wins a case about many sums has often won one of them, in words that the model does not know.
            math.log1p(len(confidences)) * (outcome in _WON and not awards),
        ],
        np.float32,
    )


def certainty(judgment: Judgment, resources: Resources) -> Finding | None:
    """Say how sure the total is. What a reviewer has decided adds no doubt. None if no awards were looked for."""
    model = resources.model(AWARD, judgment.document.language)
    labelled = [(mark, label) for mark in judgment.amounts if (label := mark.labels.get(AWARD))]
    if not ((model or labelled) and judgment.document.text):
        return None
    if any(reviewer_of(label.by) for _, label in labelled):
        return _second_opinion(judgment, resources)
    order = Order.of(judgment)
    awards, is_decided = order.awards, any(label.by == REVIEW for _, label in labelled)
    outcome = order.outcome.concept.name if order.outcome and not is_decided else ""
    open_awards = [award for award in awards if award.mark.labels[AWARD].by != REVIEW]
    uncounted = _uncounted(awards, judgment, resources)
    flags = [(each.mark.value is None, bool(uncounted), bool(each.period)) for each in open_awards]
    confidences = [label.confidence for _, label in labelled if label.confidence is not None]
    weights = weights_for(len(PRIOR), model.arrays.get("doubt", PRIOR)) if model else PRIOR
    chance = round(1 / (1 + math.exp(-float(doubts(confidences, flags, outcome) @ weights))), 2)
    reasons = _without_value(awards)
    chance = min(chance, 0.05 if reasons else 0.6 if uncounted else 0.99)
    if outcome in _WON and not awards:
        reasons.append("the applicant succeeds, but no sum was found to be ordered")
    chosen = {id(award.mark) for award in awards}
    unsure = sorted(
        (pair for pair in labelled if (pair[1].confidence or 1) < _UNSURE), key=lambda p: p[1].confidence or 1
    )
    reasons += [f"{mark.text} may {'not ' * (id(mark) in chosen)}be an award" for mark, _ in unsure]
    reasons = [*reasons, *uncounted] or ["many small doubts add up"]
    return _finding(chance, reasons if chance < THRESHOLD else [], resources)


def _second_opinion(judgment: Judgment, resources: Resources) -> Finding:
    """A language model gives no probability. Its total is sure if our own model comes to the same one."""
    order = Order.of(judgment)
    reasons = _without_value(order.awards)
    if (own := _unaided_awards(judgment, resources)) is None:
        reasons += _uncounted(order.awards, judgment, resources)
    elif lump_totals(own) != order.totals:
        reasons += [*_differences(order.awards, own, judgment), *_uncounted(order.awards, judgment, resources)]
    return _finding(None, reasons, resources)


def _differences(awards: Sequence[Award], own: Sequence[Award], judgment: Judgment) -> Iterator[str]:
    """Name the amounts on which a language model's answer differs from our own."""
    terms = [{award.mark.start: (award.times, award.period) for award in each} for each in (awards, own)]
    for mark in judgment.amounts:
        said, found = (each.get(mark.start) for each in terms)
        name = reviewer_of(label.by) if (label := mark.labels.get(AWARD)) else ""
        if name and said != found:
            what = "how often it is paid" if said and found else "whether it is an award"
            yield f"{mark.text}: {name} and the fast model differ on {what}"


def _finding(chance: float | None, reasons: Sequence[str], resources: Resources) -> Finding:
    concept = resources.taxonomy(CERTAINTY).concepts[DOUBTFUL if reasons else SURE]
    explanation = "; ".join(" ".join(reason.split()) for reason in reasons[:3])
    return Finding(concept, confidence=chance, explanation=explanation or None)


def _without_value(awards: Sequence[Award]) -> list[str]:
    return [f"{award.mark.text} has no value" for award in awards if not award.period and award.lump_sum is None]


def _uncounted(awards: Sequence[Award], judgment: Judgment, resources: Resources) -> list[str]:
    """Name the awards for each of several persons whom neither a person nor the award's sentence counts."""
    shared = {id(each.mark) for each in awards if each.times > 1 and each.mark.by != REVIEW}
    if not shared:
        return []
    reading = Reading(sample_of(judgment, AMOUNT, resources), resources)
    return [
        f"{mark.text} is for each of some persons, whom its sentence does not count"
        for index, mark in enumerate(judgment.amounts)
        if id(mark) in shared and not persons_of(reading.clause(index), reading.wording).is_told
    ]


def _unaided_awards(judgment: Judgment, resources: Resources) -> list[Award] | None:
    """Return the awards that our model finds without a language model's answers on them; None if there is no model."""
    if not (model := resources.model(AWARD, judgment.document.language)):
        return None
    sample = sample_of(judgment, AMOUNT, resources)
    earlier = dict(sample.earlier)
    earlier[AWARD] = [each if each and each.by == REVIEW else None for each in earlier[AWARD]]
    # A status that has neither a confidence nor a reviewer only follows from an award.
    earlier[STATUS] = [s if s and (s.confidence or is_reviewed(s.by)) else None for s in earlier.get(STATUS, ())]
    scores = resources.score(model, replace(sample, earlier=earlier))
    chances = scores.probabilities[:, list(scores.labels).index(YES)].tolist()
    reading, awards = Reading(sample, resources), []
    for index, mark in enumerate(judgment.amounts):
        if chances[index] > 0.5:
            clause, written = reading.clause(index), Award.of(mark)
            times, period = persons_of(clause, reading.wording).number, period_of(clause, reading.wording)
            times = written.times if written and mark.by == REVIEW else times
            is_settled = PERIOD in mark.labels and mark.labels[PERIOD].by == REVIEW
            awards.append(Award(mark, None, times, written.period if written and is_settled else period))
    return awards
