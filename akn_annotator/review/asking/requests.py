"""Making the requests about one judgment: its doubtful items in groups, and its order as a whole."""

import json
import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any, NamedTuple

from ...files.collection import Member
from ...marks.anchors import AnchoredBlocks, digest_of
from ...marks.awards import AWARD, ORDERED, OUTCOME, STATUS, TIMES, YES
from ...marks.corrections import placed
from ...marks.judgment import Judgment, Mark, Sentence
from ..doubts import Question, context_of, value_cells
from ..form import kind_of
from ..rows import Cells, FormRow, excerpt, place_cells
from . import wording
from .passages import Passages
from .topics import TERMS, Item, Topic
from .wording import Asked

BYTES_PER_TOKEN = 3.7
_MOST_ITEMS = 80
"""A long list of answers is more often cut off, or out of step with its questions."""
_PER_QUESTION = 40
"""The characters of an item's tags, and of its place in the answer's form and in the answer."""
_CAPTION, _OPENING, _ENDING = 500, 2500, 3500
_HOLDINGS = 12
_ID = re.compile(r"([0-9a-f]{20})-([0-9]{1,9})-([0-9]{1,9})-([0-9a-f]{12})")


class RequestId(NamedTuple):
    """A request's `custom_id`. With it a response can be read whatever has since been added to the corpus."""

    text: str
    """A digest of the judgment's text."""
    length: int
    """The most tokens that a request about the whole judgment could have, or 0 for one about items."""
    questions: int
    asked: str
    """A digest of the tasks, and of where their items are."""

    @staticmethod
    def parse(text: object) -> "RequestId | None":
        found = _ID.fullmatch(text) if isinstance(text, str) else None
        return RequestId(found[1], int(found[2]), int(found[3]), found[4]) if found else None

    @property
    def word(self) -> str:
        """A short form, for the `made` cell of the answer's rows."""
        return self.text[:6] + self.asked

    def __str__(self) -> str:
        return "-".join(map(str, self))


@dataclass(frozen=True)
class Request:
    """One request, with all that is needed to turn its answer into rows."""

    id: RequestId
    file: str
    messages: Sequence[Mapping[str, str]]
    schema: Mapping[str, Any]
    questions: Counter[str]
    blanks: Mapping[tuple[str, str], FormRow]
    """The row for each task and item, still without its label."""

    def body(self, model: str, options: Mapping[str, Any]) -> dict[str, Any]:
        """An option whose value is None is left out."""
        form = {"type": "json_schema", "json_schema": {"name": "labels", "strict": True, "schema": self.schema}}
        body = {"model": model or None, "temperature": 0, **options, "messages": self.messages, "response_format": form}
        return {name: value for name, value in body.items() if value is not None}

    @property
    def tokens(self) -> tuple[int, int]:
        """An estimate of the tokens of the request, and of its answer."""
        size = sum(len(message["content"].encode()) for message in self.messages)
        return ceil(size / BYTES_PER_TOKEN), 5 + 8 * self.questions.total() + 40 * self.questions[AWARD]


def text_digest(judgment: Judgment) -> str:
    return digest_of(judgment.document.text)[:20]


class Requests:
    """The maker of one judgment's requests."""

    def __init__(
        self,
        member: Member,
        around: AnchoredBlocks,
        topics: Mapping[str, Topic],
        kinds: Collection[str],
        *,
        makes_rows: bool = True,
    ) -> None:
        self._makes_rows = makes_rows
        self._member, self._around, self._topics, self._kinds = member, around, topics, kinds
        self._judgment = next(iter(topics.values())).judgment
        self._passages, self._text = Passages(self._judgment), text_digest(self._judgment)

    def about_items(self, chosen: Mapping[Topic, Sequence[str]], length: int) -> Iterator[Request]:
        """Ask about the items in the order of the text, in as few requests of at most `length` tokens as they fit."""
        wanted = {topic: set(keys) for topic, keys in chosen.items()}
        for group in self._groups(chosen, length):
            asked = {topic: [key for key in group if key in keys] for topic, keys in wanted.items()}
            yield self.about({topic: keys for topic, keys in asked.items() if keys})

    def _groups(self, chosen: Asked, length: int) -> list[list[str]]:
        items, room, groups = _items(chosen), _room(chosen, length), list[list[str]]()
        for key in sorted(items, key=lambda key: items[key].start):
            size = len(groups[-1]) if groups else _MOST_ITEMS
            left = room - _PER_QUESTION * len(chosen) * (size + 1)
            if size == _MOST_ITEMS or not self._passages.add(self._passages.around(items[key]), left):
                groups.append([])
                self._show([items[key]])
            groups[-1].append(key)
        return groups

    def about(self, asked: Asked) -> Request:
        """Ask about these very items."""
        self._show(list(_items(asked).values()))
        return self._request(asked, 0)

    def _show(self, items: Sequence[Sentence | Mark]) -> None:
        self._passages.clear()
        self._passages.add([self._passages.whole(0, _CAPTION)])
        for item in items:
            self._passages.add(self._passages.around(item))

    def about_whole(self, names: Collection[str], length: int) -> Request:
        """Ask these tasks on the judgment's opening, ending, holdings and sums, as far as they fit."""
        judgment, passages, end = self._judgment, self._passages, len(self._judgment.document.text)
        names = {*names, *TERMS} if AWARD in names else names
        asked: dict[Topic, Sequence[str]] = {each: [""] for name, each in self._topics.items() if name in names}
        mentions = _items({self._topics[AWARD]: list(self._topics[AWARD].items)}) if AWARD in names else {}
        room = _room(asked, length) * (0.9 if mentions else 1)  # The mentions' tags take the rest.
        passages.clear()
        passages.add([passages.whole(0, min(_OPENING, int(room / 8)))])
        passages.add([passages.whole(end - min(_ENDING, int(room / 5)), end)])
        likeliest = sorted(mentions.values(), key=_unlikely_ordered)
        evidence = [judgment.sentences[at] for each in judgment.findings if each.task in names for at in each.evidence]
        holdings = [each for each in judgment.sentences if each.role == "Holding"][: -_HOLDINGS - 1 : -1]
        for item in likeliest[:1]:
            passages.add(passages.around(item))
        for sentence in (*evidence, *holdings):
            passages.add([sentence[:2]], room * (0.6 if mentions else 1))
        for item in likeliest[1:]:
            passages.add(passages.around(item), room)
        # Nothing says where a judgment shows the answer to a plugin's own task.
        for start, stop in judgment.document.block_spans if {*names} - {AWARD, OUTCOME, *TERMS} else ():
            passages.add([(start, stop)], room)
        shown = [key for key, item in mentions.items() if passages.shows(item)]
        return self._request({topic: shown if topic.name in (AWARD, *TERMS) else [""] for topic in asked}, length)

    def _request(self, asked: Asked, length: int) -> Request:
        items = _items(asked)
        counts = Counter({t.name: 1 if t.is_whole else len(keys) for t, keys in asked.items() if t.name not in TERMS})
        about = [sorted((t.name, t.taxonomy.name, sorted(keys)) for t, keys in asked.items())]
        digest = digest_of(json.dumps([about, sorted((key, item.start, item.end) for key, item in items.items())]))
        blanks = self._blanks(asked, items) if self._makes_rows else {}
        messages = [
            {"role": "system", "content": wording.instructions(asked)},
            {"role": "user", "content": wording.question(asked, self._passages.text(items))},
        ]
        identifier = RequestId(self._text, length, counts.total(), digest[:12])
        return Request(identifier, str(self._member), messages, wording.schema(asked), counts, blanks)

    def _blanks(self, asked: Asked, items: Mapping[str, Sentence | Mark]) -> dict[tuple[str, str], FormRow]:
        places = {key: self._place(item) for key, item in {**items, "": None}.items()}
        blanks = {(topic.name, key): _blank(places[key], topic, key) for topic, keys in asked.items() for key in keys}
        for key in (key for topic, keys in asked.items() if topic.name == AWARD for key in keys):
            was = item.properties.get(TIMES, "1") if isinstance(item := items[key], Mark) else None
            blanks[TIMES, key] = FormRow({**places[key].cells, "field": TIMES, "label_was": was}, places[key].paragraph)
        return blanks

    def _place(self, item: Item) -> FormRow:
        place = placed(item, self._around)
        cells = place_cells(place, self._judgment, self._member)
        if isinstance(item, Mark):
            context = context_of(Question((0, 0), item), place, self._judgment)
            cells |= {"kind": kind_of(item, self._kinds), "context": excerpt(context)}
        return FormRow(cells, place.block)


def _blank(place: FormRow, topic: Topic, key: str) -> FormRow:
    item = topic.items[key]
    cells: Cells = {**place.cells, "field": topic.field or None, "taxonomy": topic.taxonomy.name}
    for label in () if topic.task.multiple else topic.labels(item):
        chance = "" if label.confidence is None else f" ({label.confidence:.0%})"
        cells |= {"label_was": label.name, "note": f"it was {label.name}{chance}"}
    return FormRow(cells | (value_cells(item) if isinstance(item, Mark) and not topic.field else {}), place.paragraph)


def _items(asked: Asked) -> dict[str, Sentence | Mark]:
    return {key: item for topic, keys in asked.items() for key in keys if (item := topic.items.get(key))}


def _room(asked: Asked, length: int) -> float:
    """The characters of a judgment that a request of so many tokens has room for."""
    return length * BYTES_PER_TOKEN - len(wording.instructions(asked)) - 2 * _CAPTION


def _unlikely_ordered(item: Sentence | Mark) -> tuple[object, ...]:
    """A sort key that is lowest for the mentions that most likely bear on the order."""
    award, status = item.labels.get(AWARD), item.labels.get(STATUS)
    is_award, is_ordered = bool(award and award.name == YES), bool(status and status.name == ORDERED)
    sure = [label.confidence or 1 if label else 0 for label in (award, status)]
    return not is_award, not is_ordered, *sure, -item.start
