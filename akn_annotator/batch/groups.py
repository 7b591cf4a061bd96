"""Handing small files to the workers in groups, which `perform_all` does faster than one file at a time."""

from collections import deque
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..errors import InputError
from ..files.workers import Ended, Pool
from .file_work import Done, FileWork, Group, Results

if TYPE_CHECKING:
    from .cluster import Cluster

MOST_FILES = 64
_MOST_BYTES = 4_000_000


class Groups:
    """A pool that takes and returns single files. If a group's worker dies or hangs, its files are done one by one."""

    def __init__(self, pool: "Pool[Group, Results] | Cluster", most_files: int) -> None:
        self._pool, self._most_files = pool, most_files
        self._open: list[tuple[int, FileWork]] = []
        self._sent: dict[int, Sequence[int]] = {}
        """The numbers of each group's files, by that of its first."""
        self._ended: deque[Ended[FileWork, Done]] = deque()
        self.pending = 0

    @property
    def has_room(self) -> bool:
        return not self._ended and self._pool.has_room

    def submit(self, number: int, work: FileWork) -> None:
        if sum(each.source.size for _, each in self._open) + work.source.size > _MOST_BYTES:
            self._send()
        self._open.append((number, work))
        self.pending += 1
        if len(self._open) >= self._most_files or work.source.size > _MOST_BYTES:
            self._send()

    def take(self) -> Ended[FileWork, Done]:
        while not self._ended:
            if self._pool.has_room:
                self._send()
            first, group, results, seconds = self._pool.take()
            files = list(zip(self._sent.pop(first), group, strict=True))
            if not isinstance(results, InputError):
                self._ended += (Ended(*file, *result) for file, result in zip(files, results, strict=True))
            elif len(files) == 1:
                self._ended.append(Ended(*files[0], InputError(results.cause, str(group[0])), seconds))
            else:
                for file in files:
                    self._hand_over([file])
        self.pending -= 1
        return self._ended.popleft()

    def close(self) -> None:
        self._pool.close()

    def _send(self) -> None:
        if self._open:
            self._hand_over(self._open)
            self._open = []

    def _hand_over(self, files: Sequence[tuple[int, FileWork]]) -> None:
        numbers, group = zip(*files, strict=True)
        self._sent[numbers[0]] = numbers
        self._pool.submit(numbers[0], group)
