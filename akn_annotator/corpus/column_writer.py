"""Writing tables as text a column at a time, without a Python call for each cell."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from decimal import Decimal
from typing import Any

_LONGEST, _MOST = 120, 4096


class ColumnWriter:
    """Writes the cells of a column, each after `prefix`. A column's values are of one type, or None."""

    def __init__(self, write: Callable[[Any], str], prefix: str = "", null: str = "") -> None:
        # 1, 1.0 and True would be one key.
        self._by_type = defaultdict[type, _Written](lambda: _Written(write, prefix, null))

    def __call__(self, values: Sequence[Hashable]) -> Iterable[bytes]:
        return map(self._by_type[type(next(filter(None, values), None))].__getitem__, values)


class _Written(dict[Hashable, bytes]):
    """Each value as it is written. It keeps the short ones: the numbers and names that come in every judgment."""

    def __init__(self, write: Callable[[Any], str], prefix: str, null: str) -> None:
        super().__init__({None: null.encode()})
        self._write, self._prefix = write, prefix

    def __missing__(self, value: Hashable) -> bytes:
        text = (self._prefix + self._write(value)).encode()
        # 5 and 5.00 are one key, as are 0.0 and -0.0, but they are written differently.
        if len(text) <= _LONGEST and len(self) < _MOST and value and not isinstance(value, Decimal):
            self[value] = text
        return text


def joined_rows(columns: Iterable[Iterable[bytes]]) -> bytes:
    """Join written cells row by row. A column that is the same in every row may be endless."""
    return b"".join(map(b"".join, zip(*columns, strict=False)))
