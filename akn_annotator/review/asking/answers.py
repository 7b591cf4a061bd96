"""Reading a model's answer. Whatever is not one of the choices that it was given is dropped, with the reason."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from math import log2
from typing import Any, NamedTuple

from ...marks.awards import AWARD, NO, TIMES, YES
from ...marks.judgment import DENIAL
from ..form import SHIELD, shielded
from ..rows import FormRow
from .requests import Request
from .wording import MENTION, MOST_TIMES

CUT_OFF, REFUSED, MALFORMED, OFF_THE_LIST = "cut off", "refused", "malformed", "off the list"
SHORTENED = "to a request that the server cut short (give it a longer context, or lower --request-tokens)"
_SMALLEST_CONTEXT = 1000
_FINISHED = {"length": CUT_OFF, "content_filter": REFUSED}


class Dropped(Exception):
    """No part of an answer can be used. The argument is the reason."""


class Answer(NamedTuple):
    rows: list[FormRow]
    answered: Counter[str]
    """How many questions of each task have a usable answer."""
    dropped: Counter[str]
    """How many have none, by the reason."""

    @staticmethod
    def none(questions: int, reason: str) -> "Answer":
        return Answer([], Counter(), Counter({reason: questions}))


def content_of(completion: Any) -> dict[str, Any]:
    """Return the JSON object in a chat completion. Raises Dropped."""
    try:
        choice = completion["choices"][0]
        if reason := _FINISHED.get(choice.get("finish_reason")) or (choice["message"].get("refusal") and REFUSED):
            raise Dropped(reason)
        content = json.loads(choice["message"]["content"])
    except (LookupError, TypeError, ValueError, AttributeError, RecursionError):
        raise Dropped(MALFORMED) from None
    if not isinstance(content, dict):
        raise Dropped(MALFORMED)
    return content


def tokens_of(completion: Any) -> tuple[int, int] | None:
    """The tokens that the server counted for the request and for the answer, if it says."""
    usage = completion.get("usage") if isinstance(completion, dict) else None
    read, written = (usage.get(f"{name}_tokens") if isinstance(usage, dict) else 0 for name in ("prompt", "completion"))
    return (read, written) if isinstance(read, int) and isinstance(written, int) and read > 0 <= written else None


def _was_shortened(request: Request, completion: Any) -> bool:
    """Ollama cuts a request to its context, which is a power of two, and answers as if it had read it all."""
    counted, expected = (tokens_of(completion) or (0, 0))[0], request.tokens[0]
    if counted < _SMALLEST_CONTEXT:
        return False
    return expected > counted * (1.15 if abs(counted - 2 ** round(log2(counted))) <= 4 else 2.5)


def read_answer(request: Request, completion: Any, model: str) -> Answer:
    """Turn a chat completion into rows. One wrong label costs only its own answer, but the awards stand together."""
    try:
        content, parts = content_of(completion), request.schema["properties"]
        if _was_shortened(request, completion):
            raise Dropped(SHORTENED)
        nested = (name for name, part in parts.items() if part["type"] == "object")
        if not (_has_keys(content, request.schema) and all(_has_keys(content[name], parts[name]) for name in nested)):
            raise Dropped(MALFORMED)
    except Dropped as reason:
        return Answer.none(request.id.questions, str(reason))
    # The word after the time lets a person's edit of a row be known as a later version of that row.
    made = f"{SHIELD}{datetime.now(UTC).isoformat(timespec='milliseconds')} {request.id.word}"
    answer, [reviewer] = Answer([], Counter(), Counter()), shielded(model)
    for task in parts:
        for labels in _labels(request, task, content[task]):
            answer.answered.update([task] if labels else [])
            answer.dropped.update([] if labels else [OFF_THE_LIST])
            for name, key, label in labels:
                cells, paragraph = request.blanks[name, key]
                said = {"label": label, "reviewer_label": label, "reviewer": reviewer, "made": made}
                answer.rows.append(FormRow({**cells, **said}, paragraph))
    return answer


def _labels(request: Request, task: str, given: Any) -> Iterator[list[tuple[str, str, str]]]:
    """Yield for each question its labels, each with a task and an item; or none, if its answer is off the list."""
    part, lists = request.schema["properties"][task], request.schema.get("$defs", {})
    if task in lists:
        yield from ([(task, key, given[key])] if given[key] in lists[task]["enum"] else [] for key in part["required"])
    elif task == AWARD:
        yield _awards(given, part["items"])
    elif part["type"] == "object":
        are_truths = all(isinstance(each, bool) for each in given.values())
        yield [(task, "", DENIAL * (not holds) + name) for name, holds in given.items()] if are_truths else []
    else:
        yield [(task, "", given)] if given in part["enum"] else []


def _awards(given: Any, schema: Mapping[str, Any]) -> list[tuple[str, str, str]]:
    choices = {name: part.get("enum", range(1, MOST_TIMES + 1)) for name, part in schema["properties"].items()}

    def is_valid(award: Any) -> bool:
        return (
            _has_keys(award, schema)
            and type(award[TIMES]) is int
            and all(award[name] in own for name, own in choices.items())
        )

    if not (isinstance(given, list) and all(map(is_valid, given))):
        return []
    awards = {award[MENTION]: award for award in given}
    if len(awards) < len(given):
        return []
    labels = []
    for key in choices[MENTION]:
        labels.append((AWARD, key, YES if key in awards else NO))
        labels += [(name, key, str(awards[key][name])) for name in choices if key in awards and name != MENTION]
    return labels


def _has_keys(given: Any, schema: Mapping[str, Any]) -> bool:
    return isinstance(given, dict) and given.keys() == schema["properties"].keys()
