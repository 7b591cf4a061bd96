"""The marks gained, lost and changed between two annotated corpora, matched by their text and place."""

from bisect import bisect_right
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Literal, NamedTuple

from ..akn.read import read
from ..errors import InputError, UsageError
from ..files.inputs import Input, find_inputs, is_archive, is_folder
from ..files.workers import map_in_workers
from ..marks.anchors import with_surroundings
from ..marks.awards import AWARD, CERTAINTY, PAYER, PERIOD, STATUS, TIMES, Award, Order
from ..marks.judgment import Judgment, is_reviewed
from ..marks.kinds import ROLE, SENTENCE
from ..taxonomy.tree import Concept

FILE = "file"
_DETAILS = (STATUS, PAYER, PERIOD)
"""The labels that come and go with their amount or their award, and so are listed only when they change."""


class Reading(NamedTuple):
    """The class and value of a mark. Its confidence is left out, since that changes with every model."""

    concept: Concept | None
    value: Decimal | str | None = None
    unit: str | None = None
    """The unit or the currency."""

    @property
    def label(self) -> str | None:
        if self.concept is None:
            return None
        return self.concept.name if self.concept.kind == ROLE else f"{self.concept.taxonomy}:{self.concept.name}"


@dataclass(frozen=True)
class Change:
    file: str
    change: Literal["gained", "lost", "changed"]
    kind: str
    """"sentence", "amount", "total", "file", any other kind of mark or finding, or the name of a task or a field."""
    block: int | None = None
    """Which of the file's blocks of text holds it, counting from 1."""
    start: int | None = None
    """Its offset in that block."""
    text: str = ""
    old: Reading | None = None
    new: Reading | None = None


class _Found(NamedTuple):
    block: int
    start: int
    end: int
    kind: str
    text: str
    paragraph: tuple[str, int]
    """The block's text, and how many blocks with that text come before it."""
    reading: Reading
    is_label: bool = False
    """Whether it is a label or a field, whose text is that of its sentence or mark."""
    is_quiet: bool = False
    """Whether it is left unsaid when it is gained or lost."""


class _Pair(NamedTuple):
    file: str
    old: Input | None
    new: Input | None

    def __str__(self) -> str:
        return self.file


def diff_files(
    old: str | Path, new: str | Path, *, jobs: int | None = None
) -> Iterator[tuple[str, list[Change] | InputError]]:
    """For each file on either side, in order: its path, with its changes or the reason why it cannot be read.

    Files are paired by their paths below `old` and `new`. Two single files are compared whatever their names.
    """
    olds, news = ({found.relative: found for found in find_inputs([side])} for side in (old, new))
    if not olds and not news:
        raise UsageError(f"there is no judgment in {old} or {new}")
    if not any(is_folder(Path(side)) or is_archive(Path(side)) for side in (old, new)):
        olds = dict(zip(news, olds.values(), strict=True))
    pairs = (_Pair(file, olds.get(file), news.get(file)) for file in sorted({*olds, *news}))
    return ((pair.file, changes) for pair, changes in map_in_workers(_compare, pairs, jobs, _size))


def _size(pair: _Pair) -> int:
    return sum(side.size for side in (pair.old, pair.new) if side)


def _compare(pair: _Pair) -> list[Change]:
    old_data, new_data = (side.read() if side else b"" for side in (pair.old, pair.new))
    if pair.old is None or pair.new is None:
        return [Change(pair.file, "gained" if pair.new else "lost", FILE)]
    if old_data == new_data:
        return []
    (old, old_blocks), (new, new_blocks) = _marks(old_data, pair.old.name), _marks(new_data, pair.new.name)
    shared = old_blocks & new_blocks
    keys: list[Callable[[_Found], Hashable]] = [
        lambda mark: (mark.kind, mark.paragraph, mark.start, mark.end, mark.text),
        # In a paragraph that was edited, offsets have moved, so match by text alone.
        lambda mark: None if mark.paragraph in shared else (mark.kind, mark.text),
        # Match by one end where a mark grew or shrank, as from "£5" to "£5 million".
        lambda mark: (mark.kind, mark.paragraph, mark.start) if mark.block and mark.kind != SENTENCE else None,
        lambda mark: (mark.kind, mark.paragraph, mark.end) if mark.block and mark.kind != SENTENCE else None,
        # A total may have changed its currency, or had none because nothing was ordered.
        lambda mark: mark.paragraph if mark.kind == CERTAINTY else None,
    ]
    changes = []
    for key in keys:
        matched, old, new = _match(old, new, key)
        changes += [(a, b) for a, b in matched if a.reading != b.reading or not (a.is_label or a.text == b.text)]
    rows = [
        *(_change(pair.file, "lost", mark, mark.reading, None) for mark in old if not mark.is_quiet),
        *(_change(pair.file, "changed", after, before.reading, after.reading) for before, after in changes),
        *(_change(pair.file, "gained", mark, None, mark.reading) for mark in new if not mark.is_quiet),
    ]
    return sorted(rows, key=lambda row: (row.block or 0, row.start or 0))


def _change(
    file: str, change: Literal["gained", "lost", "changed"], at: _Found, old: Reading | None, new: Reading | None
) -> Change:
    return Change(file, change, at.kind, at.block or None, at.start if at.block else None, at.text, old, new)


def _match(
    old: list[_Found], new: list[_Found], key: Callable[[_Found], Hashable]
) -> tuple[list[tuple[_Found, _Found]], list[_Found], list[_Found]]:
    """Pair marks with equal keys, in order, and return the pairs and each side's rest. None matches nothing."""
    waiting: dict[Hashable, deque[_Found]] = defaultdict(deque)
    for mark in old:
        waiting[key(mark)].append(mark)
    pairs, left = [], []
    for mark in new:
        if (wanted := key(mark)) is not None and waiting.get(wanted):
            pairs.append((waiting[wanted].popleft(), mark))
        else:
            left.append(mark)
    return pairs, sorted((mark for group in waiting.values() for mark in group), key=lambda mark: mark[:3]), left


def _marks(data: bytes, name: str) -> tuple[list[_Found], set[tuple[str, int]]]:
    """A file's marks and findings, and all its paragraphs."""
    found = []
    paragraphs: list[tuple[str, int]] = []
    judgments = read(data, name=name)
    for judgment, around in with_surroundings(judgments):
        blocks, first = judgment.document.blocks, len(paragraphs)
        paragraphs += zip((block.text for block in blocks), around.occurrences, strict=True)
        starts = [block.start for block in blocks]
        for start, end, kind, text, reading, *flags in _in_text(judgment) if blocks else ():
            at = bisect_right(starts, start) - 1
            place = first + at + 1, start - starts[at], end - starts[at]
            found.append(_Found(*place, kind, text, paragraphs[first + at], reading, *flags))
        found += _findings(judgment, ("", around.position))
    return found, set(paragraphs)


def _in_text(judgment: Judgment) -> Iterator[tuple[int, int, str, str, Reading, bool, bool]]:
    """Yield each sentence, mark, field and label with its span, kind, text, reading, `is_label` and `is_quiet`."""
    for sentence in judgment.sentences:
        yield sentence.start, sentence.end, SENTENCE, sentence.text, Reading(sentence.concept), False, False
    for mark in judgment.marks:
        reading = Reading(mark.concept, mark.value, mark.currency or mark.unit)
        yield mark.start, mark.end, mark.kind, mark.text, reading, False, False
        award = Award.of(mark)
        for name, value in {**mark.properties, **({TIMES: str(award.times)} if award else {})}.items():
            is_detail = name == TIMES and AWARD in mark.labels
            yield mark.start, mark.end, name, mark.text, Reading(None, value), True, is_detail
    for item, task, label in judgment.labels:
        if item:
            is_quiet = label.is_implied or (task in _DETAILS and not is_reviewed(label.by))
            yield item.start, item.end, task, item.text, Reading(label.concept), True, is_quiet


def _findings(judgment: Judgment, place: tuple[str, int]) -> Iterator[_Found]:
    """Yield the findings, and the total of the awards in each currency with how sure it is."""
    order = Order.of(judgment)
    for finding in (each for each in judgment.findings if each.concept.kind != CERTAINTY):
        concept = finding.concept
        # A task that chooses one class has one finding, whose class may change.
        text = finding.task if finding.task and not finding.value else concept.name
        yield _Found(0, 0, 0, concept.kind, text, place, Reading(concept, finding.value))
    certainty = order.certainty.concept if order.certainty else None
    for currency, total in order.totals.items():
        yield _Found(0, 0, 0, CERTAINTY, f"ordered in {currency}", place, Reading(certainty, total, currency))
    if certainty and not order.totals:
        yield _Found(0, 0, 0, CERTAINTY, "no sum ordered", place, Reading(certainty), is_quiet=not order.is_doubtful)
