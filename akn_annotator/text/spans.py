"""Ranges of a document's text, held as two arrays."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
_Number = TypeVar("_Number", bound=np.integer)


@dataclass(frozen=True, eq=False)
class Spans:
    """Half-open ranges of `Document.text`, in order. Iterating gives (start, end) pairs."""

    starts: Ints
    ends: Ints

    @staticmethod
    def of(pairs: "Spans | Iterable[tuple[int, int]]") -> "Spans":
        if isinstance(pairs, Spans):
            return pairs
        starts, ends = tuple(zip(*pairs, strict=True)) or ((), ())
        return Spans(np.array(starts, np.int64), np.array(ends, np.int64))

    def __len__(self) -> int:
        return len(self.starts)

    def __iter__(self) -> Iterator[tuple[int, int]]:
        return zip(self.starts.tolist(), self.ends.tolist(), strict=True)

    def __getitem__(self, index: int) -> tuple[int, int]:
        return int(self.starts[index]), int(self.ends[index])

    def locate(self, offsets: Ints) -> Ints:
        """For each offset, the index of the last span that starts at or before it; -1 if none does."""
        return self.starts.searchsorted(offsets, "right") - 1

    def within(self, outer: "Spans") -> "Spans":
        """For each outer span, the range of indexes of these spans that start inside it."""
        return Spans(self.starts.searchsorted(outer.starts), self.starts.searchsorted(outer.ends))


def run_starts(values: NDArray[np.integer], step: int) -> Ints:
    """The index of the first value of each run in which every value is `step` more than the one before."""
    is_first = np.empty(len(values), np.bool_)
    is_first[:1] = True
    np.not_equal(values[1:] - values[:-1], step, out=is_first[1:])
    return is_first.nonzero()[0]


def distinct(values: NDArray[_Number]) -> NDArray[_Number]:
    """Return each value once, in order. It is several times as fast as `np.unique` on few values."""
    ordered = np.sort(values)
    return ordered[run_starts(ordered, step=0)]
