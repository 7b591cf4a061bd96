"""Ranking what a reviewer should look at in one judgment, and the cells that show each such thing."""

from collections.abc import Collection, Hashable, Iterator
from typing import NamedTuple

import numpy as np

from ..marks.awards import AWARD, OUTCOME, PAYER, PERIOD, STATUS, TIMES, Award, Order
from ..marks.corrections import Correction
from ..marks.judgment import REVIEW, Finding, Judgment, Label, Mark, Sentence
from ..marks.kinds import QUANTITY
from ..text.normalize import BLOCK_END
from . import form
from .totals import SURE_ENOUGH, deciding_mentions, reason_for_doubt, sum_of, total_in_words

SENTENCES, AMOUNTS, TOTALS, AWARDS = "sentences", "amounts", "totals", "awards"
AWARD_TASKS = (OUTCOME, STATUS, AWARD, PAYER, PERIOD)
"""Only the uncertain labels of these tasks are listed, unless one of them is asked for by name."""
Rank = tuple[int, float]
"""A sort key, which is lowest for the least certain."""
_NO_VALUE, UNLABELLED, _CLIMBED, _SCORED = range(4)
_COUNTED = "An equal sum is already an award, so write true only if both are owed. "
_CONTEXT = 120
_BARE = 30
"""A paragraph that has fewer characters than this beside a mark does not explain it."""


class Question(NamedTuple):
    """One thing for a reviewer to decide."""

    rank: Rank
    item: Sentence | Mark | None
    """None stands for the judgment itself."""
    field: str = ""
    """The task or the field. It is empty for the role or the class."""
    label: Label | None = None
    """The task's label."""
    note: str = ""


def questions(judgment: Judgment, limit: int | None, only: str | None) -> dict[str, list[Question]]:
    """Group a judgment's unreviewed sentences, marks and labels by the name under which each is listed.

    Without a `limit` all of them are returned.
    """
    groups = {AMOUNTS: list(_about_marks(judgment)), SENTENCES: list(_about_sentences(judgment, limit))}
    for item, task, label in judgment.labels:
        own = groups.setdefault(task, [])
        if label.by == REVIEW or label.confidence is None:
            continue
        if limit is None or task == only or task not in AWARD_TASKS or label.confidence < SURE_ENOUGH:
            own.append(Question((_SCORED, label.confidence), item, task, label))
    if only == TIMES:
        for award in filter(_has_unreviewed_times, Order.of(judgment).awards):
            groups.setdefault(TIMES, []).append(Question((_SCORED, -award.times), award.mark, TIMES))
    return groups


def questions_on_total(judgment: Judgment) -> list[Question]:
    """List what settles a doubtful total, in the order of the text. A total that is not in doubt has nothing."""
    order = Order.of(judgment)
    if not (reason := reason_for_doubt(judgment, order)):
        return []
    chance = "" if order.confidence is None else f" ({order.confidence:.0%})"
    rank, note = (_SCORED, order.confidence or 0), f"Doubtful total{chance}: {total_in_words(order)}. Why: {reason}"
    found = [(mark, AWARD) for mark in deciding_mentions(judgment)]
    for award in order.awards:
        found += [(award.mark, TIMES)] * _has_unreviewed_times(award)
        found += [(award.mark, "")] * (award.mark.value is None or not award.mark.currency)
    found.sort(key=lambda pair: pair[0].start)
    counted = {sum_of(award.mark) for award in order.awards}
    return [
        Question(rank, mark, field, mark.labels.get(field), _COUNTED * _repeats(mark, counted) + note)
        for mark, field in found
    ]


def _repeats(mark: Mark, counted: Collection[Hashable]) -> bool:
    return sum_of(mark) in counted and not Award.of(mark)


def _has_unreviewed_times(award: Award) -> bool:
    return award.times > 1 and award.mark.by != REVIEW


def _about_sentences(judgment: Judgment, limit: int | None) -> Iterator[Question]:
    sentences = judgment.sentences
    confidences = np.array(sentences.confidences, np.float64)
    for index in np.argsort(confidences, kind="stable")[:limit].tolist():
        sentence = sentences[index]
        if sentence.text and sentence.confidence is not None and sentence.by != REVIEW:
            yield Question((_SCORED, sentence.confidence), sentence)


def _about_marks(judgment: Judgment) -> Iterator[Question]:
    for mark in judgment.marks:
        if mark.by == REVIEW or not mark.text:
            continue
        if mark.element == QUANTITY and mark.value is None:
            yield Question((_NO_VALUE, 0), mark, note="the figure could not be read")
        elif rank := rank_of(mark):
            yield Question(rank, mark, note=f"too unsure of {mark.best} to write it" if mark.best else "")


def rank_of(scored: Mark | Label | Finding) -> Rank | None:
    """A class that fell back to a broader one ranks by its depth. What has no confidence has no rank."""
    if isinstance(scored, Mark) and scored.best:
        return _CLIMBED, len(scored.concept.ancestors)
    return None if scored.confidence is None else (_SCORED, scored.confidence)


def context_of(question: Question, place: Correction, judgment: Judgment) -> str:
    """Quote what the reviewer needs to decide: the words around an item, or the evidence for a judgment's label."""
    quote = judgment.document.quote
    if (item := question.item) is None:
        own = (each for each in judgment.findings if each.task == question.field)
        return " … ".join(quote(*judgment.sentences.spans[index]) for each in own for index in each.evidence)
    # A figure in a cell or a list means little without the paragraphs before it.
    is_bare = isinstance(item, Mark) and len(place.block) - len(item.text) < _BARE
    reach = _CONTEXT if is_bare else min(_CONTEXT, place.start)
    before = quote(max(item.start - reach, 0), item.start).replace(BLOCK_END, " | ")
    after = quote(item.end, item.end + min(_CONTEXT, len(place.block) - place.end))
    return f"{before}[[{quote(item.start, item.end)}]]{after}"


def label_cells(question: Question, kinds: Collection[str]) -> dict[str, object]:
    """Make the cells that say what the XML has now."""
    rank, item, field, label, note = question
    cells: dict[str, object] = {"field": field or None, "note": note or None}
    if isinstance(item, Mark):
        cells["kind"] = form.kind_of(item, kinds)
        if field and not label:
            return cells | dict.fromkeys(["label", "label_was"], item.properties[field])
        cells |= {} if field else value_cells(item)
    shown = label or item
    assert shown and shown.concept
    return cells | {
        "taxonomy": shown.concept.taxonomy,
        **dict.fromkeys(["label", "label_was"], (label or shown.concept).name),
        "confidence": shown.confidence if rank[0] == _SCORED else None,
    }


def value_cells(mark: Mark) -> dict[str, object]:
    return {
        **dict.fromkeys(["value", "value_was"], mark.value),
        **dict.fromkeys(["currency", "currency_was"], mark.currency),
        "value_exact": next(iter(form.shielded(form.value_text(mark.value))), None),
    }
