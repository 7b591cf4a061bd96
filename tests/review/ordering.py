"""A plugin that labels awards exactly: the words before an amount choose its labels. Use it with `known.py`."""

import re
from math import prod

from akn_annotator import Finding, Scores, hookimpl

AWARDS = {"must": 0.99, "may": 0.6, "might": 0.4, "shall": 0.0}
"""The chance that an amount is an award, after one of these words and "pay". It is then Ordered."""
_PAY = re.compile(r"(must|may|might|shall) pay ([a-z ]+ of )?$")


def _chance(mark, text):
    status = mark.labels.get("status")
    if status and status.by == "review":
        return 0.9 * (status.name == "Ordered")
    found = _PAY.search(text[: mark.start])
    return AWARDS[found[1]] if found else 0.0


def _row(task, mark, text):
    before, after = text[: mark.start].rpartition("\n")[2], text[mark.end :].partition(".")[0]
    if task == "status":
        return {"Ordered" if _PAY.search(before) else "Claimed": 0.7 if "perhaps" in before else 0.95}
    if task == "award":
        return {"true": _chance(mark, text), "false": 1 - _chance(mark, text)}
    if task == "payer":
        return {"respondent" if "Roe" in before else "unknown": 0.55 if "perhaps" in before else 0.9}
    return {"week" if "a week" in after else "once": 0.99}


@hookimpl
def assign_labels(task, judgment, targets):
    text = judgment.document.text
    if task.name == "outcome":
        evidence = [index for index, sentence in enumerate(judgment.sentences) if "appeal is" in sentence.text]
        scores = Scores.of([{"Granted" if "is allowed" in text else "Dismissed": 0.9}])
        return Scores(scores.labels, scores.probabilities, evidence=evidence)
    if task.name not in ("status", "award", "payer", "period"):
        return None
    scores = Scores.of([_row(task.name, mark, text) for mark in targets])
    times = [{"times": 2} if task.name == "award" and text.startswith(" each", m.end) else {} for m in targets]
    return Scores(scores.labels, scores.probabilities, properties=times)


@hookimpl
def describe_document(judgment, resources):
    chance = prod(label.confidence or 1 for _, task, label in judgment.labels if task == "award")
    concept = resources.taxonomy("total").concepts["Sure" if chance >= 0.8 else "Doubtful"]
    return [Finding(concept, None, round(chance, 2), (), None if chance >= 0.8 else "A sum is <unclear>.")]
