"""Listing the least certain marks as a corrections file for a reviewer to fill in."""

import heapq
import sys
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from itertools import accumulate, chain, islice, zip_longest
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from ..corpus.reading import read_all
from ..engine.resources import with_plugins
from ..engine.settings import Settings
from ..errors import UsageError, advice
from ..files.collection import Member
from ..files.spreadsheet import save_rows
from ..files.sweep import Changes, Paths, Sweep
from ..files.writing import claim, remove_leftovers
from ..marks.anchors import AnchoredBlocks, with_surroundings
from ..marks.awards import AWARD, TIMES
from ..marks.corrections import placed
from ..marks.judgment import Judgment
from ..models.tasks import ROLES
from . import form
from .corrections_file import is_corrections_file, read_corrections
from .doubts import (
    AMOUNTS,
    AWARD_TASKS,
    AWARDS,
    SENTENCES,
    TOTALS,
    Question,
    Rank,
    context_of,
    label_cells,
    questions,
    questions_on_total,
)
from .rows import ROW_FIELDS, FormRow, excerpt, header, place_cells, width_of
from .shared_files import SharedFiles
from .shares import Key, checked_share, cutoffs, key_of

DEFAULT_LIMIT = 200


@dataclass(frozen=True)
class Todo:
    """What one call of `write_todo` did."""

    rows: Mapping[str, int]
    """The number of rows written for doubtful "totals", for "sentences", for "amounts" and for each further task."""
    changes: Changes
    """The files that failed, and notes on the others."""

    @property
    def sentences(self) -> int:
        return self.rows.get("sentences", 0)

    @property
    def amounts(self) -> int:
        return self.rows.get("amounts", 0)


class _Doubt(NamedTuple):
    """One row of the list."""

    rank: Rank
    row: FormRow
    group: str
    key: tuple[object, ...]
    """Equal for two rows that ask the same."""


class _Listed(NamedTuple):
    """The rows that one file may add to the list."""

    totals: list[list[_Doubt]]
    """The rows of each doubtful total."""
    groups: dict[str, list[_Doubt]]


_RANK = attrgetter("rank")


def write_todo(
    annotated: Paths,
    output: str | Path,
    *,
    limit: int = DEFAULT_LIMIT,
    share: float | None = None,
    only: str | None = None,
    force: bool = False,
    overwrite: bool = False,
    jobs: int | None = None,
    settings: Settings | None = None,
) -> Todo:
    """Write `limit` rows: those that settle the doubtful totals, and then the least certain unreviewed marks.

    Totals take half of the rows. Sentences, amounts, the awards' tasks together, and each further task share the
    rest equally, or sentences would take them all.
    A `share` takes the place of the limit: it lists every doubtful total, and that part of each task's marks.
    `force` replaces a corrections file that holds a reviewer's work, and `overwrite` replaces any file.
    """
    sweep, shared = Sweep(annotated, None, jobs), SharedFiles()
    sweep.require_files()
    only = {ROLES.name: SENTENCES, AWARDS: AWARD}.get(only or "", only)
    if limit < 1:
        raise UsageError(f"limit must be 1 or more, not {limit}")
    claim(Path(output), partial(_is_replaceable, force=force), overwrite=overwrite)
    remove_leftovers(Path(output).parent)
    least: dict[str, list[_Doubt]] = {}
    totals: list[list[_Doubt]] = []
    resources = with_plugins(settings)
    highest = None
    if share is not None:
        keys = (own for _, own in read_all(Sweep(annotated, None, jobs), resources, partial(_keys, only), fields=()))
        limit, highest = sys.maxsize, cutoffs(keys, checked_share(share))
    lister = _Lister(list(resources.kinds), limit, only, highest)
    for member, result in read_all(sweep, resources, lister, ROW_FIELDS):
        shared.add(member.collection, form.file_cell(member.file))
        totals += result.totals
        totals = _least_sure(totals, limit, spare=1) if result.totals and share is None else totals
        for target, doubts in result.groups.items():
            least.setdefault(target, []).extend(doubts)
            if len(least[target]) > 2 * limit:
                least[target] = sorted(least[target], key=_RANK)[:limit]
    known = {*least, *(task.name for _, task in resources.active_tasks)}
    if only and least and only not in (known := known | ({TOTALS, TIMES} if AWARD in known else set())):
        raise UsageError(f"--only {only}: the files have no such labels; {advice(only, known)}")
    chosen = _chosen(totals, least, limit, room=limit if only else limit // 2)
    _save(Path(output), chosen, shared.found())
    return Todo(Counter(doubt.group for doubt in chosen), sweep.changes)


def _least_sure(totals: list[list[_Doubt]], room: int, spare: int = 0) -> list[list[_Doubt]]:
    """Take the least sure totals while all their rows fit, and at least one.

    `spare` takes more, so that while files are still being read no surer total gets ahead of one that did not fit.
    """
    totals = sorted(totals, key=lambda rows: rows[0].rank)
    return totals[: max(bisect_right(list(accumulate(map(len, totals))), room) + spare, 1)]


def _chosen(totals: list[list[_Doubt]], least: Mapping[str, list[_Doubt]], limit: int, room: int) -> list[_Doubt]:
    """Choose the rows. The totals have `room` rows, and any more that the others leave."""
    shares: dict[str, list[_Doubt]] = defaultdict(list)
    for group, doubts in least.items():
        shares[AWARD if group in AWARD_TASKS else group] += doubts
    others = [sorted(doubts, key=_RANK) for doubts in shares.values()]
    wanted = len({doubt.key for doubts in others for doubt in doubts} - {row.key for rows in totals for row in rows})
    first = [doubt for rows in _least_sure(totals, max(room, limit - wanted)) for doubt in rows][:limit]
    taken = {doubt.key for doubt in first}
    others = [[doubt for doubt in doubts if doubt.key not in taken] for doubts in others]
    in_turn = filter(None, chain.from_iterable(zip_longest(*others)))
    return [*first, *sorted(islice(in_turn, limit - len(first)), key=_RANK)]


def _is_replaceable(path: Path, *, force: bool) -> bool:
    if not is_corrections_file(path):
        return False
    try:
        is_untouched = force or not read_corrections(path)
    except UsageError:
        is_untouched = False
    if not is_untouched:
        raise UsageError(f"{path} holds a reviewer's decisions; choose another file, or give --overwrite")
    return True


def _keys(only: str | None, member: Member, judgments: Sequence[Judgment]) -> dict[str, list[Key]]:
    found: dict[str, list[Key]] = defaultdict(list)
    for group, asked in (pair for judgment in judgments for pair in questions(judgment, None, only).items()):
        found[group] += [key_of(each.rank, member.file, each.item) for each in asked]
    return found


class _Lister:
    """Lists the uncertain marks of one file after another. Each worker has its own copy."""

    def __init__(
        self, kinds: Collection[str], limit: int, only: str | None, cutoffs: Mapping[str, Key] | None = None
    ) -> None:
        self._kinds, self._limit, self._only, self._cutoffs = kinds, limit, only, cutoffs
        self._lowest: dict[str, list[Rank]] = {}
        """The lowest ranks so far in each group. A mark that ranks above them all will not be listed."""

    def __call__(self, member: Member, judgments: Sequence[Judgment]) -> _Listed:
        found = _Listed([], {AMOUNTS: [], SENTENCES: []})
        made = form.SHIELD + datetime.fromtimestamp(member.source.path.stat().st_mtime, UTC).isoformat()
        for judgment, around in with_surroundings(judgments):
            row = partial(self._row, member, made, judgment, around)
            if self._only in (None, TOTALS, AWARD) and (asked := questions_on_total(judgment)):
                found.totals.append([row(TOTALS, question) for question in asked[: self._limit]])
            for group, asked in questions(judgment, self._limit if self._cutoffs is None else None, self._only).items():
                wanted = self._candidates(group, asked, member) if self._only in (None, group) else []
                found.groups.setdefault(group, []).extend(row(group, question) for question in wanted)
        return found

    def _row(
        self, member: Member, made: str, judgment: Judgment, around: AnchoredBlocks, group: str, question: Question
    ) -> _Doubt:
        place = placed(question.item, around)
        cells = place_cells(place, judgment, member) | label_cells(question, self._kinds)
        cells |= {"made": made, "context": excerpt(context_of(question, place, judgment))}
        key = *member.place, *place.place, question.field, cells["kind"]
        return _Doubt(question.rank, FormRow(cells, place.block), group, key)

    def _candidates(self, group: str, asked: Sequence[Question], member: Member) -> list[Question]:
        if self._cutoffs is not None:
            return [each for each in asked if key_of(each.rank, member.file, each.item) <= self._cutoffs[group]]
        own = heapq.nsmallest(self._limit, asked, key=_RANK)
        lowest = self._lowest[group] = sorted([*self._lowest.get(group, ()), *map(_RANK, own)])[: self._limit]
        return [question for question in own if question.rank <= lowest[-1]]


def _save(path: Path, doubts: list[_Doubt], shared: set[str]) -> None:
    columns = header(max((width_of(doubt.row.paragraph) for doubt in doubts), default=1))
    try:
        save_rows(path, columns, (map(doubt.row.by_column(shared).get, columns) for doubt in doubts))
    except OSError as error:
        raise UsageError(f"{path}: cannot write the file: {error.strerror}") from error
