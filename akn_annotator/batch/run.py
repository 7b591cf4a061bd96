"""One run into one output folder: hand out the tasks, and put what comes back in its place."""

import errno
import os
import shutil
from collections.abc import Collection, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path

from ..errors import InputError
from ..files.workers import Pool, check_jobs
from ..files.writing import PARTIAL_SUFFIX, remove_leftovers, written_whole
from ..marks.corrections import Correction
from ..marks.signatures import twins
from .file_work import Done, FileWork, Group, Refused, perform_all
from .given_corrections import GivenCorrections, paths_by_cell
from .groups import MOST_FILES, Groups
from .jobs import Job, Product
from .options import Options
from .outcomes import Outcome, Reporter
from .ownership import digest
from .plan import Plan, Planned
from .removal import remove_output, settle_gone
from .run_record import Entry, Record
from .stored_corrections import StoredCorrections

STAGING_NAME = f".staging{PARTIAL_SUFFIX}"
_AHEAD = 16
_GROUPS_A_WORKER = 4
"""The fewest groups of files for each worker, so that a short run keeps them all busy."""


def local_pool(job: Job, options: Options, files: int = 1) -> Groups:
    def size(group: Group) -> int:
        return job.weight * sum(work.source.size for work in group)

    jobs = check_jobs(options.jobs)
    pool = Pool(partial(perform_all, job), jobs, timeout=options.timeout, prepare=job.prepare, ahead=_AHEAD, size=size)
    return Groups(pool, min(MOST_FILES, files // (jobs * _GROUPS_A_WORKER)) if job.interleaves else 1)


def written(job: Job, work: FileWork, product: Product, notes: Sequence[str] = ()) -> Outcome:
    return Outcome(
        "written",
        work.source.name,
        job.output_of(work.source.relative),
        sentences=product.sentences,
        amounts=product.amounts,
        orders=product.orders,
        citations=product.citations,
        other_marks=product.other_marks,
        furniture=product.furniture,
        notes=(*product.notes, *notes),
        warnings=product.warnings,
    )


class Run:
    def __init__(self, job: Job, plan: Plan, record: Record, options: Options, reporter: Reporter) -> None:
        self._job, self._plan, self._record, self._options, self._reporter = job, plan, record, options, reporter
        self._staging = str(plan.output.resolve() / STAGING_NAME)
        self._flying: dict[int, tuple[Planned, Entry | None]] = {}
        self._stored = StoredCorrections(plan, record)
        self._again: dict[str, Planned] = {}
        """The files that turned out to have corrections under an earlier path."""

    def keep(self, corrections: GivenCorrections, names: Collection[str]) -> None:
        """Enter in the record those that are for this folder, whose collection has these names."""
        plan, record = self._plan, self._record
        path_of = paths_by_cell(lambda: (*(e.file for e in record.entries()), *(each.source.relative for each in plan)))

        def file_for(row: Correction) -> str | None:
            return self._stored.file_for(row, row.file if plan.writes(row.file) else path_of(row.file))

        for file, given in corrections.take(file_for, names).items():
            self._stored.add(file, given)
            if not plan.writes(file):
                self._reporter.warn(f"{file} is not among the inputs; its corrections are kept until it is")

    def go(self) -> None:
        # A run that was killed may have left them.
        shutil.rmtree(self._staging, ignore_errors=True)
        remove_leftovers(self._plan.output)
        options = self._options
        settle_gone(self._plan, self._record, self._stored, self._reporter, prune=options.prune, force=options.force)
        try:
            Path(self._staging).mkdir(exist_ok=True)
        except OSError as error:
            raise InputError(f"cannot write in the output folder: {error.strerror}", self._plan.output) from error
        try:
            with closing(self._pool()) as pool:
                self._reporter.watcher.planned(len(self._plan))
                numbers = count()
                for files in (self._plan, self._again.values()):
                    for planned, number in zip(files, numbers, strict=False):
                        while not pool.has_room:
                            self._settle(*pool.take())
                        pool.submit(number, self._task(number, planned))
                    while pool.pending:
                        self._settle(*pool.take())
        finally:
            shutil.rmtree(self._staging, ignore_errors=True)
        for file, first, message in twins(self._record.signatures(only_shared=True)):
            if self._plan.writes(file) or self._plan.writes(first):
                self._reporter.note(message.format(first), file)

    def _pool(self) -> Groups:
        if not self._options.scheduler:
            return local_pool(self._job, self._options, len(self._plan))
        from .cluster import Cluster

        address, timeout = self._options.scheduler, self._options.timeout
        return Groups(Cluster(address, self._job, timeout, self._staging, self._reporter.warn), 1)

    def _task(self, number: int, planned: Planned) -> FileWork:
        file = planned.source.relative
        entry = self._record.entry(file) if planned.target else None
        self._flying[number] = planned, entry
        kept, earlier = self._record.corrections(file), entry.made if entry else None
        flags = self._options.force, planned.in_place, self._options.overwrite
        return FileWork(planned.source, kept, planned.target, self._staging, earlier, *flags)

    def _settle(self, number: int, work: FileWork, done: Done | InputError, seconds: float) -> None:
        planned, earlier = self._flying.pop(number)
        try:
            if isinstance(done, InputError):
                raise done
            if self._gathers(planned, done, earlier):
                return
            outcome = self._accept(work, done, planned, earlier)
        except InputError as error:
            # A new one, which names the input and holds no traceback.
            named = type(error)(error.cause, work.source.name, error.line)
            warnings = [] if planned.in_place or isinstance(error, Refused) else self._withdraw(planned, earlier)
            outcome = Outcome(
                "failed", str(work), self._job.output_of(work.source.relative), warnings=warnings, error=named
            )
        self._reporter.finish(replace(outcome, seconds=seconds))

    def _gathers(self, planned: Planned, done: Done, earlier: Entry | None) -> bool:
        """Whether the file has to be done again, with corrections that its judgment had under another path."""
        file = planned.source.relative
        if file in self._again or not self._stored.gather(file, done.made.signature, earlier):
            return False
        if done.staged:
            Path(done.staged).unlink(missing_ok=True)
        self._again[file] = planned
        return True

    def _accept(self, work: FileWork, done: Done, planned: Planned, earlier: Entry | None) -> Outcome:
        file = work.source.relative
        # An output that is done over in place still has the source that it had.
        entry = Entry(file, earlier.origin if earlier and planned.in_place else planned.origin, done.made)
        try:
            if done.corrections:
                self._record.put_corrections(file, done.corrections)
            if entry != earlier:
                self._record.put(entry)
            if done.product is None:
                return Outcome("unchanged", work.source.name, self._job.output_of(file), warnings=done.made.warnings)
            _move(done.staged, planned.target)
        except InputError:
            if done.staged:
                Path(done.staged).unlink(missing_ok=True)
            raise
        taken = earlier and earlier.made.source != entry.made.source and not {*earlier.origin} & {*entry.origin}
        notes = ["took the place of an output that came from another input folder"] if taken else []
        return written(self._job, work, done.product, notes)

    def _withdraw(self, planned: Planned, earlier: Entry | None) -> list[str]:
        """A source may have changed to take names out. Its old output must not go on showing them."""
        if not os.path.isfile(planned.target):  # noqa: PTH113  Path.is_file raises for too long a name.
            return []
        try:
            if earlier and planned.source.path.is_file():
                if digest(planned.source.read()) == earlier.made.source:
                    return []
                if remove_output(self._plan, earlier):
                    return ["it has changed, so the output of its earlier version is removed"]
        except (InputError, OSError):
            pass
        return [f"{planned.target} stays as it was, and may be out of date"]


def _move(staged: str, target: str) -> None:
    try:
        try:
            os.replace(staged, target)  # noqa: PTH105
        except FileNotFoundError:
            Path(target).parent.mkdir(parents=True, exist_ok=True)
            Path(staged).replace(target)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise InputError(f"cannot write {target}: {error.strerror}") from error
        _copy(Path(staged), Path(target))


def _copy(staged: Path, target: Path) -> None:
    """For a part of the output folder that is on another disk."""
    try:
        with written_whole(target) as file:
            file.write(staged.read_bytes())
        staged.unlink()
    except OSError as error:
        raise InputError(f"cannot write {target}: {error.strerror}") from error
