"""What a worker does for a file, on this machine or another.

A worker only leaves its output in the staging folder. The run enters it in the record and then moves it into
place, so no output exists that the record does not know, and a worker that outlives its turn harms nothing.
"""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ..engine.threads import one_thread
from ..errors import InputError
from ..files.inputs import Input
from ..files.steps import Steps, in_step
from ..files.workers import as_our_error, delivered
from ..files.writing import refusal_of
from ..marks.corrections import Correction
from .jobs import CONVERT, Job, Product
from .kept_corrections import anchored, with_recovered
from .ownership import digest, is_own_output
from .run_record import Made


@dataclass(frozen=True)
class FileWork:
    source: Input
    corrections: Sequence[Correction] = ()
    target: str | None = None
    """None if the output is to come back as bytes."""
    staging: str = ""
    earlier: Made | None = None
    force: bool = False
    in_place: bool = False
    overwrite: bool = False

    def __str__(self) -> str:
        return self.source.name


@dataclass(frozen=True)
class Done:
    made: Made
    product: Product | None = None
    """None if the output is up to date. Its XML is empty if that has been staged."""
    staged: str = ""
    corrections: Sequence[Correction] = ()
    """All of the file's, if some were recovered from its old output or were given an anchor."""


class Refused(InputError):
    """The file's output would replace one that no run wrote."""


Group = Sequence[FileWork]
Results = list[tuple[Done | InputError, float]]
"""What came of each file of a group, with the seconds that it took."""


def perform_all(job: Job, group: Group) -> Results:
    with one_thread():
        ended = in_step([_perform(job, work) for work in group])
    return [
        (delivered(work, as_our_error(done) if isinstance(done, Exception) else done), seconds)
        for work, (done, seconds) in zip(group, ended, strict=True)
    ]


def _perform(job: Job, work: FileWork) -> Steps[Done]:
    data = work.source.read()
    old = data if work.in_place else read_output(work.target)
    source, earlier = digest(data), work.earlier
    previous = source if work.in_place else digest(old) if old else ""
    intact = earlier is not None and earlier.output == previous
    same_source = earlier is not None and (work.in_place or source == earlier.source)
    is_current = earlier and same_source and not work.force and earlier.recipe == _recipe(job, work, work.corrections)
    if earlier and is_current and intact:
        return Done(earlier)

    may_replace = work.in_place or work.overwrite
    if old and not may_replace and not is_own_output(old, lambda: data, earlier, job.verb):
        if earlier and is_current and job.verb == CONVERT:  # Somebody has mended the conversion, or annotated it.
            return Done(earlier)
        raise Refused(str(refusal_of(work.target)))
    has_no_more = intact or job.verb == CONVERT
    corrections, warnings = (list(work.corrections), []) if has_no_more else _with_review_marks(old, work)
    # The reviewer saw the earlier output, and the source may have changed since.
    corrections = anchored(corrections, [old, data])
    del old
    yield
    product = yield from job.apply(data, work.source.name, corrections)
    yield
    facts = tuple(product.warnings), product.signature, previous
    made = Made(_recipe(job, work, corrections), source, digest(product.xml), *facts)
    staged = _stage(product.xml, work) if work.target else ""
    product = replace(product, xml=b"" if staged else product.xml, warnings=(*warnings, *product.warnings))
    return Done(made, product, staged, corrections if ascii(corrections) != ascii(list(work.corrections)) else ())


def _recipe(job: Job, work: FileWork, corrections: Sequence[Correction]) -> str:
    return digest(ascii([job.recipe_for(work.source.name), *corrections]).encode())


def read_output(path: str | Path | None) -> bytes | None:
    """None if there is no such file. One that cannot be read is not to be replaced: it may hold reviewers' marks."""
    try:
        return Path(path).read_bytes() if path and os.path.isfile(path) else None  # noqa: PTH113
    except OSError as error:
        raise InputError(f"cannot read the earlier output {path}: {error.strerror}") from error


def _with_review_marks(old: bytes | None, work: FileWork) -> tuple[list[Correction], list[str]]:
    """The record does not know this output, so it may not have the corrections in it either."""
    try:
        return with_recovered(work.corrections, old, str(work.target)), []
    except InputError as error:
        lost = f"the earlier output had review marks that cannot be read ({error.cause}); give its corrections again"
        return list(work.corrections), [] if work.corrections else [lost]


def _stage(xml: bytes, work: FileWork) -> str:
    path = Path(work.staging, os.urandom(8).hex())
    try:
        with path.open("xb") as file:
            file.write(xml)
            if work.in_place:
                # It will take the place of the only copy.
                path.chmod(work.source.path.stat().st_mode & 0o777)
                file.flush()
                os.fsync(file.fileno())
    except OSError as error:
        path.unlink(missing_ok=True)
        raise InputError(f"cannot write {work.target}: {error.strerror}") from error
    return str(path)
