"""Corrections as a batch keeps them: with digests in place of text and names, so that none outlives its judgment."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from typing import Any

from ..akn.read import read
from ..errors import InputError
from ..marks.anchors import BlockFinder
from ..marks.corrections import Correction, Seen, answers_in, corrections_in
from ..marks.judgment import REVIEW
from ..marks.merging import explains, revises

_RECOVERED = "a review mark of the earlier output"


def merged(kept: Sequence[Correction], given: Iterable[Correction]) -> list[Correction]:
    """Add a run's corrections to those that are kept. A row that was given before changes nothing."""
    result, new_round = list(kept), max((each.round for each in kept), default=0) + 1
    by_value: dict[Correction, list[int]] = {}
    for index, each in enumerate(kept):
        by_value.setdefault(said(each), []).append(index)
    repeated: dict[int, Correction] = {}
    for row in (replace(each, block="", file="", collection="", round=new_round) for each in given):
        alike = by_value.setdefault(said(row), [])
        if (known := next((index for index in alike if _is_repeat(row, result[index])), None)) is None:
            alike.append(len(result))
            result.append(row)
        else:
            repeated[known] = row
    # A file that was edited and then edited back says once more what it said first.
    dropped = [each for index, each in enumerate(kept) if index not in repeated]
    by_place = {each.place: each for each in sorted(dropped, key=lambda each: each.round)}
    for index, row in repeated.items():
        last = by_place.get(row.place)
        if last and last.round > result[index].round and last.made == row.made and revises(row, last):
            result[index] = replace(result[index], round=new_round)
    return result


def said(correction: Correction) -> Correction:
    """What is equal in two copies of a row. A record of format 1 does not have the kind."""
    return replace(correction, kind="")


def _is_repeat(row: Correction, kept: Correction) -> bool:
    """Given that the two say the same about the same place."""
    is_same_anchor = not (row.anchor and kept.anchor) or row.anchor == kept.anchor
    is_same_kind = kept.kind in ("", row.kind)
    return (
        is_same_anchor
        and is_same_kind
        and kept.made == row.made
        and (kept.was == row.was or None in (kept.was, row.was))
    )


def with_recovered(kept: Sequence[Correction], output: bytes | None, name: str) -> list[Correction]:
    """Add those review marks of an output that the kept corrections do not explain. Raises InputError."""
    judgments = read(output, name=name) if output and f'by="{REVIEW}"'.encode() in output else []
    if not judgments:
        return list(kept)
    finder, decided = BlockFinder([judgment.document for judgment in judgments]), defaultdict(list)

    def subject(each: Correction) -> object:
        return each.find(finder), each.target, *each.place[3:], each.reviewer

    for each in kept:
        with suppress(ValueError):
            decided[subject(each)].append(each)
    marks = (
        replace(mark, block="", origin=_RECOVERED) for mark in (*corrections_in(judgments), *answers_in(judgments))
    )
    return [*(mark for mark in marks if not explains(decided[subject(mark)], mark)), *kept]


def anchored(corrections: Sequence[Correction], versions: Iterable[bytes | None]) -> list[Correction]:
    """Give an anchor to each correction that lacks one, from the first version of its file that has its block."""
    result = list(corrections)
    for data in filter(None, versions):
        if all(each.anchor for each in result):
            break
        with suppress(InputError):
            finder = BlockFinder([judgment.document for judgment in read(data)])
            for index, each in enumerate(result):
                with suppress(ValueError):
                    result[index] = replace(each, anchor=each.anchor or str(finder.anchor(each.find(finder))))
    return result


def to_json(corrections: Iterable[Correction]) -> str:
    return json.dumps(list(map(vars, corrections)), default=lambda number: {"number": str(number)})


def from_json(text: str) -> list[Correction]:
    def number(value: Any) -> Any:
        return Decimal(value["number"]) if isinstance(value, dict) else value

    def correction(index: int, value: Any, block: str, was: Any = None, **rest: Any) -> Correction:
        if "digest" not in rest:  # Format 1 has the digest in place of the text, and there the last one wins.
            value = Decimal(value) if rest.pop("is_number") else value
            line = rest.get("origin", "").rpartition(":")[2]
            rest |= {"digest": block, "round": index + 1, "line": int(line) if line.isdecimal() else 0}
        return Correction(value=number(value), was=was and Seen(*map(number, was)), **rest)

    return [correction(index, **row) for index, row in enumerate(json.loads(text))]
