"""Finding the least certain share of each task's marks in a corpus, without holding the marks."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from decimal import ROUND_CEILING, Decimal
from zlib import crc32

from ..errors import UsageError
from ..marks.judgment import Mark, Sentence
from .doubts import Rank

Key = tuple[int, float, int]
"""A rank, and a number that orders equal ranks."""
SPENT: Key = (-2, 0, 0)
"""The key of a mark that has been dealt with, and so takes up a place in the share."""
_TIES = 1024


def key_of(rank: Rank, file: str, item: Sentence | Mark | None) -> Key:
    """Equal ranks are ordered by chance, so that no part of a corpus is favoured, but in every run alike."""
    return *rank, crc32(f"{item.start if item else ''} {file}".encode()) % _TIES


def checked_share(share: float) -> float:
    if not 0 < share <= 1:
        raise UsageError(f"the share must be above 0 and at most 1, such as 0.3 for 30%, not {share:g}")
    return share


def cutoffs(files: Iterable[Mapping[str, Iterable[Key]]], share: float) -> dict[str, Key]:
    """Return for each task the highest key that is within its share. `files` has each file's keys by task."""
    counts: dict[str, Counter[Key]] = defaultdict(Counter)
    for keys in files:
        for task, own in keys.items():
            counts[task].update(own)
    found = {}
    for task, own in counts.items():
        left, found[task] = (Decimal(str(share)) * own.total()).to_integral(ROUND_CEILING), SPENT
        for key in sorted(own):
            if left <= 0:
                break
            left, found[task] = left - own[key], key
    return found
