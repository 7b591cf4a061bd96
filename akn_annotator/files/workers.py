"""Calling a function on many files in worker processes, so that no file can stop the others.

The pools of the standard library cannot end one call that hangs, and break as a whole when a worker dies.
"""

import gc
import multiprocessing
import os
import pickle
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import closing, nullcontext, suppress
from itertools import chain, islice
from multiprocessing.connection import Connection, wait
from threading import Lock
from time import monotonic, sleep
from typing import Any, Generic, NamedTuple, TypeVar

from ..errors import AnnotatorError, InputError, UsageError
from .machine import RARE_COLLECTIONS, usable_cores, usable_memory

T = TypeVar("T")
R = TypeVar("R")

_FEW = 4
"""Up to this many items are handled in this process, since starting workers would cost more than it saves."""
_WINDOW = 8
"""How many finished results, for each worker, may wait for an earlier and slower one."""
_PIPE_BYTES = 32_768 if sys.platform == "linux" else 4096
"""The bytes that always fit in a pipe. Sending more to a busy worker could block both sides."""
_STINT = 0.1
"""Seconds of work to queue for each worker. Waiting for the parent after each small file costs a tenth more."""
_WORKER_BYTES, _BYTES_A_BYTE = 150_000_000, 80
"""The memory that is set aside for a worker, and for each byte of XML that it is given at once."""
_MEMORY_SHARE = 0.8
_LONGEST_WAIT = 3600.0
_NOT_READY = float("inf")
_STARTING = Lock()
"""Held while a worker is spawned. It is not held for a fork, since the child would inherit it locked."""


def map_in_workers(
    function: Callable[[T], R], items: Iterable[T], jobs: int | None = None, size: Callable[[T], int] | None = None
) -> Generator[tuple[T, R | InputError], None, None]:
    """Yield each item, in order, with its result or its InputError. Only a few items are read ahead.

    `jobs` defaults to all usable cores. The function, items and results must be picklable.
    An error that names no file is given `str(item)`. A UsageError ends the whole map. `size` is as in `Pool`.
    """
    jobs = check_jobs(jobs)
    rest = iter(items)
    first = list(islice(rest, _FEW + 1))
    if jobs == 1 or len(first) <= _FEW:
        for item in chain(first, rest):
            yield item, delivered(item, _attempt(function, item))
        return
    finished: dict[int, tuple[T, R | InputError]] = {}
    waiting, due = enumerate(chain(first, rest)), 0
    with closing(Pool(function, jobs, size=size)) as pool:
        while True:
            while pool.has_room and len(finished) < jobs * _WINDOW and (following := next(waiting, None)):
                pool.submit(*following)
            if due in finished:
                yield finished.pop(due)
                due += 1
            elif pool.pending:
                number, item, result, _ = pool.take()
                finished[number] = item, result
            else:
                return


def check_jobs(jobs: int | None) -> int:
    if jobs is not None and jobs < 1:
        raise UsageError(f"jobs must be 1 or more, not {jobs}")
    return jobs or usable_cores()


class Ended(NamedTuple, Generic[T, R]):
    number: int
    item: T
    result: R | InputError
    seconds: float


class _Call(NamedTuple):
    number: int
    item: Any
    message: bytes
    memory: int


class Pool(Generic[T, R]):
    """A pool of worker processes, which start when needed and end with this process, however it ends.

    `prepare` does a worker's costly start, which does not count towards `timeout`.
    `fork` shares it among the workers, but is safe only on Linux and in a process without busy threads.
    `ahead` is the most calls that a worker is given at once. Raise it only if their results are small.
    `size` gives an item's bytes of XML. Large items take turns, and fewer workers start, where memory is short.
    """

    def __init__(
        self,
        function: Callable[[T], R],
        jobs: int,
        *,
        timeout: float | None = None,
        prepare: Callable[[], None] | None = None,
        fork: bool = sys.platform == "linux",
        ahead: int = 2,
        size: Callable[[T], int] | None = None,
    ) -> None:
        self._size, self._memory = size, _MEMORY_SHARE * usable_memory()
        self._function, self._prepare, self._fork = function, prepare, fork
        self._jobs, self._timeout = jobs, timeout or float("inf")
        self._workers: list[_Worker] = []
        self._unsent: deque[_Call] = deque()
        self._ahead = ahead
        self._pace = _STINT
        """A moving average of the seconds that a call takes."""
        self.pending = 0

    @property
    def has_room(self) -> bool:
        return self.pending < self._jobs * min(self._ahead, max(2, int(_STINT / self._pace)))

    def submit(self, number: int, item: T) -> None:
        memory = _WORKER_BYTES + (_BYTES_A_BYTE * self._size(item) if self._size else 0)
        self._unsent.append(_Call(number, item, pickle.dumps(item), memory))
        self.pending += 1
        self._send()

    def take(self) -> Ended[T, R]:
        """Wait for whichever call ends first."""
        while True:
            self._send()
            busy = [worker for worker in self._workers if worker.calls]
            slowest = min(busy, key=lambda worker: worker.since)
            left = slowest.since + self._timeout - monotonic()
            ready = self._wait(busy, min(max(left, 0), _LONGEST_WAIT))
            if left <= 0 and slowest.connection not in ready:
                return self._lose(slowest, f"took longer than {self._timeout:g} s; --timeout raises the limit")
            if not ready:
                continue
            worker = min((each for each in busy if each.connection in ready), key=lambda each: each.since)
            try:
                result, seconds = worker.connection.recv()
            except (EOFError, OSError):
                return self._lose(worker, f"the worker process died ({worker.cause_of_death()})")
            began, worker.since = worker.since, monotonic()
            if began != _NOT_READY:
                self._pace = max(1e-6, (3 * self._pace + seconds) / 4)
                return self._end(worker.calls.popleft(), result, seconds)
            if result is not None:
                raise result

    def close(self) -> None:
        while self._workers:
            self._workers.pop().stop()

    def _wait(self, busy: list["_Worker"], seconds: float) -> list[Any]:
        """Wait for results. If every worker has calls queued, sleep briefly first so that several can arrive."""
        connections = [worker.connection for worker in busy]
        spare = min(len(worker.calls) for worker in busy) - 2
        if spare > 0:
            if ready := wait(connections, 0):
                return ready
            sleep(min(spare * self._pace, _STINT) / 2)
        return wait(connections, seconds)

    def _send(self) -> None:
        while self._unsent and (worker := self._choose(self._unsent[0].memory)):
            if worker.calls and sum(len(call.message) for call in (*worker.calls, self._unsent[0])) > _PIPE_BYTES:
                return
            if not worker.calls and not worker.process.is_alive() and worker.since != _NOT_READY:
                self._dismiss(worker)
            else:
                worker.send(self._unsent.popleft())

    def _choose(self, memory: int) -> "_Worker | None":
        """Return the worker for a call that needs this much memory, or None if the call has to wait."""
        # A process seldom gives memory back, so one that has grown large is replaced once it is not needed.
        most = max(self._memory / self._jobs, 2 * memory)
        for grown in [each for each in self._workers if each.memory > most and not each.calls]:
            self._dismiss(grown)
        spare = self._memory - sum(each.memory for each in self._workers)
        able = [each for each in self._workers if memory - max(spare, 0) <= each.memory <= most]
        worker = min(able, key=lambda each: len(each.calls), default=None)
        may_hire = not self._workers or (len(self._workers) < self._jobs and memory <= spare)
        if may_hire and (worker is None or worker.calls):
            return self._hire()
        if worker is None and (idle := next((each for each in self._workers if not each.calls), None)):
            self._dismiss(idle)
            return self._choose(memory)
        return worker

    def _hire(self) -> "_Worker":
        if self._fork and self._prepare:
            self._prepare()
        try:
            self._workers.append(_Worker(self._function, self._prepare, fork=self._fork))
        except OSError as error:
            raise UsageError(f"cannot start another worker process: {error.strerror}; give fewer --jobs") from error
        return self._workers[-1]

    def _dismiss(self, worker: "_Worker") -> None:
        self._workers.remove(worker)
        worker.stop()

    def _lose(self, worker: "_Worker", cause: str) -> Ended[T, R]:
        self._dismiss(worker)
        call = worker.calls.popleft()
        self._unsent.extendleft(reversed(worker.calls))
        return self._end(call, InputError(cause), max(monotonic() - worker.since, 0))

    def _end(self, call: _Call, result: R | AnnotatorError, seconds: float) -> Ended[T, R]:
        self.pending -= 1
        return Ended(call.number, call.item, delivered(call.item, result), seconds)


class _Worker:
    def __init__(self, function: Callable[[Any], Any], prepare: Callable[[], None] | None, *, fork: bool) -> None:
        self.calls: deque[_Call] = deque()
        self.memory = 0
        """The most that any of its calls has needed."""
        self.since = _NOT_READY
        """When the first of its calls began."""
        self.connection, theirs = multiprocessing.Pipe()
        context: Any = multiprocessing.get_context("fork" if fork else "spawn")
        self.process = context.Process(target=_serve, args=(theirs, function, prepare), daemon=True)
        # A daemon, such as a Dask worker, may not start children, which might outlive it. Ours never do.
        parent = multiprocessing.current_process()
        with nullcontext() if fork else _STARTING, closing(theirs):
            was_daemon, parent.daemon = parent.daemon, False
            _hold_signals(True)
            try:
                self.process.start()
            finally:
                parent.daemon = was_daemon
                _hold_signals(False)

    def send(self, call: _Call) -> None:
        if not self.calls and self.since != _NOT_READY:
            self.since = monotonic()
        self.calls.append(call)
        self.memory = max(self.memory, call.memory)
        with suppress(OSError):  # It has died, which `take` will report.
            self.connection.send_bytes(call.message)

    def cause_of_death(self) -> str:
        self.process.join(1)
        code = self.process.exitcode or 0
        hint = ", perhaps because memory ran out" if code == -9 else ""
        return f"{signal.strsignal(-code)}{hint}" if code < 0 else f"exit status {code}"

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.connection.close()


def _serve(connection: Connection, function: Callable[[Any], Any], prepare: Callable[[], None] | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    _hold_signals(False)
    _end_with_parent()
    # Standard output may carry the results, and a plugin may print.
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    with suppress(EOFError, ConnectionError):
        connection.send_bytes(pickle.dumps((prepare and _attempt(lambda _: prepare(), None), 0)))
        gc.freeze()
        gc.set_threshold(RARE_COLLECTIONS)
        while True:
            item, began = connection.recv(), monotonic()
            connection.send_bytes(pickle.dumps((_attempt(function, item), monotonic() - began)))


def _hold_signals(hold: bool) -> None:
    """Block or unblock signals while a worker starts, when Ctrl-C would make it print a traceback."""
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK if hold else signal.SIG_UNBLOCK, [signal.SIGINT, signal.SIGTERM])


def _end_with_parent() -> None:
    """Make a worker end with its parent: on Linux by SIGIO, even in C code; elsewhere when its pipe closes."""
    parent = multiprocessing.parent_process()
    if sys.platform == "linux" and parent:
        import fcntl

        signal.signal(signal.SIGIO, signal.SIG_DFL)
        fcntl.fcntl(parent.sentinel, fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(parent.sentinel, fcntl.F_SETFL, os.O_ASYNC)
        if not parent.is_alive():
            os._exit(1)


def _attempt(function: Callable[[T], R], item: T) -> R | AnnotatorError:
    try:
        return function(item)
    except Exception as error:
        return as_our_error(error)


def as_our_error(error: Exception) -> AnnotatorError:
    return error if isinstance(error, AnnotatorError) else InputError(f"unexpected {type(error).__name__}: {error}")


def delivered(item: object, result: R | AnnotatorError) -> R | InputError:
    """Return an item's result, or its InputError with its name. Any other error is raised, to end the run."""
    if isinstance(result, InputError):
        return result if result.file else type(result)(result.cause, str(item), result.line)
    if isinstance(result, AnnotatorError):
        raise result
    return result
