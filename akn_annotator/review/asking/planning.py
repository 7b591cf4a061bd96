"""Choosing what to ask across a corpus, and making the requests. They wait in a temporary file."""

import pickle
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import IO

from ...engine.resources import Resources
from ...engine.settings import Settings
from ...files.collection import Member
from ...marks.anchors import AnchoredBlocks, with_surroundings
from ...marks.awards import AWARD, OUTCOME
from ...marks.corrections import placed
from ...marks.judgment import Judgment
from ..rows import width_of
from ..shares import SPENT, Key, key_of
from .answers_file import Answered
from .requests import Request, Requests
from .topics import TERMS, Topic, topics_of

_AGAIN = (-1, 0)
"""The rank of what another model has answered: it was once among the least certain."""


@dataclass
class Planner:
    """Works on one file after another. Each worker has its own copy."""

    settings: Settings
    only: Collection[str]
    model: str
    again: bool
    answered: Answered
    length: int
    cutoffs: Mapping[str, Key] = field(default_factory=dict)
    makes_rows: bool = True
    """Whether a request has the rows for its answer, which are of no use when it is only counted or saved."""
    _resources: Resources | None = None

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_resources": None}

    @property
    def resources(self) -> Resources:
        self._resources = self._resources or Resources(self.settings)
        return self._resources

    def keys(self, member: Member, judgments: Sequence[Judgment]) -> dict[str, list[Key]]:
        found: dict[str, list[Key]] = {}
        for judgment in judgments:
            for name, topic in topics_of(judgment, self.resources, self.only).items():
                found.setdefault(name, []).extend(key for _, key in self._keys(member, topic))
        return found

    def _keys(self, member: Member, topic: Topic) -> Iterator[tuple[str, Key]]:
        for name, rank, model in () if topic.name in TERMS else topic.doubts():
            if rank := _AGAIN if self.again and model not in ("", self.model) else rank:
                yield name, key_of(rank, member.file, topic.items.get(name))
            else:
                yield name, SPENT

    def requests(self, member: Member, judgments: Sequence[Judgment]) -> list[Request]:
        made: list[Request] = []
        for judgment, around in with_surroundings(judgments):
            topics, chosen = topics_of(judgment, self.resources, self.only), {}
            for topic in topics.values():
                cutoff = self.cutoffs.get(topic.name, SPENT)
                names = [name for name, key in self._keys(member, topic) if SPENT < key <= cutoff]
                chosen[topic] = [name for name in names if not self.is_answered(member, around, topic, name)]
            whole = {topic.name for topic, names in chosen.items() if names and topic.is_whole}
            # The passages that show the awards show the outcome too.
            if AWARD in whole and (outcome := topics.get(OUTCOME)) and self._is_open(member, around, outcome):
                whole.add(OUTCOME)
            items = {topic: names for topic, names in chosen.items() if names and not topic.is_whole}
            if whole or items:
                maker = Requests(member, around, topics, self.resources.kinds, makes_rows=self.makes_rows)
                made += [maker.about_whole(whole, self.length)] if whole else []
                made += maker.about_items(items, self.length)
        return made

    def _is_open(self, member: Member, around: AnchoredBlocks, topic: Topic) -> bool:
        is_unreviewed = any(key != SPENT for _, key in self._keys(member, topic))
        return is_unreviewed and not self.is_answered(member, around, topic, "")

    def is_answered(self, member: Member, around: AnchoredBlocks, topic: Topic, name: str) -> bool:
        """Whether the file of answers already has one to this question."""
        if not self.answered:
            return False
        items = topic.items.values() if topic.is_whole else [topic.items[name]]
        by = {each for i in items for each in self.answered.by(member, replace(placed(i, around), field=topic.field))}
        # A person's word on one mention does not settle the awards.
        by -= {""} if topic.name == AWARD else set()
        return bool(by & {"", self.model} if self.again else by)


class Plan:
    """The requests of a run."""

    def __init__(self, spool: IO[bytes]) -> None:
        self._spool = spool
        self.requests = self.tokens_in = self.tokens_out = 0
        self.questions: Counter[str] = Counter()
        self.width = 1
        """The most cells that a row's paragraph takes."""

    def add(self, request: Request) -> None:
        pickle.dump(request, self._spool)
        read, written = request.tokens
        self.requests += 1
        self.tokens_in += read
        self.tokens_out += written
        self.questions += request.questions
        self.width = max([self.width, *map(width_of, {row.paragraph for row in request.blanks.values()})])

    def __iter__(self) -> Iterator[Request]:
        self._spool.seek(0)
        return (pickle.load(self._spool) for _ in range(self.requests))
