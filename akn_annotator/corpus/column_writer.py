"""Writing tables as text a column at a time, without a Python call for each cell."""

from collections.abc import Callable, Hashable, Iterable
from decimal import Decimal
from itertools import chain
from typing import Any

_LONGEST, _MOST = 120, 4096


class ColumnWriter(dict[Hashable, bytes]):
    """Writes the cells of one column, whose values are of one type or None.

    Most are numbers and names that come again in every judgment, so it remembers how it wrote the short ones.
    """

    def __init__(self, write: Callable[[Any], str], prefix: str = "", null: str = "") -> None:
        super().__init__({None: null.encode()})
        self._write, self._prefix = write, prefix

    def __missing__(self, value: Hashable) -> bytes:
        text = (self._prefix + self._write(value)).encode()
        # 5 and 5.00 are one key, as are 0.0 and -0.0, but they are written differently.
        if len(text) <= _LONGEST and len(self) < _MOST and not isinstance(value, Decimal) and value != 0:
            self[value] = text
        return text

    def __call__(self, values: Iterable[Hashable]) -> Iterable[bytes]:
        return map(self.__getitem__, values)


def joined_rows(columns: Iterable[Iterable[bytes]]) -> bytes:
    """Join written cells row by row. A column that is the same in every row may be endless."""
    return b"".join(chain.from_iterable(zip(*columns, strict=False)))
