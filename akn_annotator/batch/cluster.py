"""Running a batch's tasks on Dask distributed.

Each Dask thread hands its tasks to a child process of ours. So a timeout or a crash costs one file, as it does
locally, and never a Dask worker.
"""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Lock
from time import monotonic
from typing import Any, NamedTuple

from ..errors import AnnotatorError, InputError, UsageError
from ..files.workers import Ended, Pool
from .file_work import Group, Results, perform_all
from .jobs import Job

_CONNECT_SECONDS = 10
_PATIENCE_SECONDS = 300
"""How long to wait for a cluster that has no workers."""
_LOOK_SECONDS = 2


class _RemoteRun(NamedTuple):
    name: str
    job: Job
    timeout: float
    folder: str
    """The client's working folder, against which relative paths are resolved."""
    staging: str


class Cluster:
    """Runs a batch's tasks on Dask, with the same interface as `Pool`."""

    def __init__(self, address: str, job: Job, timeout: float, staging: str, warn: Callable[[str], None]) -> None:
        try:
            from distributed import Client
        except ImportError as error:
            raise UsageError("--scheduler needs Dask: pip install 'dask[distributed]'") from error
        try:
            self._client: Any = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError) as error:
            raise UsageError(f"cannot reach a Dask scheduler at {address}: {error}") from error
        self._run = _RemoteRun(os.urandom(8).hex(), job, timeout, str(Path.cwd()), staging)
        self._address, self._warn = address, warn
        self._flying: dict[Any, tuple[int, Group]] = {}
        self._landed: SimpleQueue[Any] = SimpleQueue()
        self._threads, self._looked, self._staffed = 1, float("-inf"), monotonic()

    @property
    def pending(self) -> int:
        return len(self._flying)

    @property
    def has_room(self) -> bool:
        self._look()
        return self.pending < 3 * max(self._threads, 1)

    def submit(self, number: int, item: Group) -> None:
        # `partial` hides the records from Dask, which would search each of their fields for its own objects.
        future = self._ask(
            self._client.submit, partial(_perform, self._run, item), key=f"akn-{self._run.name}-{number}"
        )
        self._flying[future] = number, item
        future.add_done_callback(self._landed.put)

    def take(self) -> Ended[Group, Results]:
        from distributed import KilledWorker

        while True:
            self._look()
            try:
                future = self._landed.get(timeout=_LOOK_SECONDS)
            except Empty:
                continue
            number, work = self._flying[future]
            try:
                result, seconds = future.result(timeout=_LOOK_SECONDS)
            except TimeoutError:
                # The worker that held the result has died, and another is computing it again.
                self._landed.put(future)
                continue
            except KilledWorker:
                result, seconds = InputError("each Dask worker that was given it died"), 0.0
            except AnnotatorError:
                raise
            except Exception as error:
                raise self._stopped(f"{type(error).__name__}: {error}") from error
            del self._flying[future]
            future.release()
            return Ended(number, work, result, seconds)

    def _look(self) -> None:
        """Recount the cluster's threads every few seconds, and fail if it has had no workers for too long."""
        if monotonic() - self._looked < _LOOK_SECONDS:
            return
        before, self._threads = self._threads, sum(self._ask(self._client.nthreads).values())
        self._looked = monotonic()
        if self._threads:
            self._staffed = self._looked
        elif before:
            self._warn(f"the scheduler at {self._address} has no workers; waiting up to {_PATIENCE_SECONDS} s for one")
        elif self._looked - self._staffed > _PATIENCE_SECONDS:
            raise self._stopped("it has no workers")

    def _ask(self, method: Callable[..., Any], *arguments: object, **options: object) -> Any:
        try:
            return method(*arguments, **options)
        except Exception as error:  # Dask has no one class for a lost connection.
            raise self._stopped(f"the connection is lost ({error})") from error

    def _stopped(self, cause: str) -> AnnotatorError:
        return AnnotatorError(
            f"the cluster at {self._address} failed: {cause}; run again to do the files that are left"
        )

    def close(self) -> None:
        with suppress(Exception):  # The cluster may be gone, which another error already reports.
            self._client.cancel(list(self._flying))
            self._client.run(_dismiss, self._run.name, on_error="ignore", callback_timeout=_LOOK_SECONDS)
        self._client.close(timeout=_LOOK_SECONDS)


# On a Dask worker: the idle child processes, each with its run's name and the time of its last task.
_idle: dict[Pool[Group, Results], tuple[str, float]] = {}
_idle_lock = Lock()


def _perform(run: _RemoteRun, work: Group) -> tuple[Results | InputError, float]:
    with _idle_lock:
        pool = next((pool for pool, (name, _) in _idle.items() if name == run.name), None)
        if pool:
            del _idle[pool]
    if pool is None:
        _dismiss("")
        pool = Pool(partial(perform_all, run.job), 1, timeout=run.timeout, prepare=partial(_prepare, run), fork=False)
    try:
        pool.submit(0, work)
        _, _, result, seconds = pool.take()
    except BaseException:
        pool.close()
        raise
    with _idle_lock:
        _idle[pool] = run.name, monotonic()
    return result, seconds


def _prepare(run: _RemoteRun) -> None:
    if not Path(run.staging).is_dir():
        raise UsageError(f"a Dask worker cannot see {Path(run.staging).parent}; mount it at that path on every machine")
    os.chdir(run.folder if Path(run.folder).is_dir() else run.staging)
    run.job.prepare()


def _dismiss(run: str) -> None:
    """Stop the idle child processes of this run, and any that a killed run has left behind."""
    with _idle_lock:
        for pool, (name, since) in list(_idle.items()):
            if name == run or monotonic() - since > _PATIENCE_SECONDS:
                del _idle[pool]
                pool.close()
