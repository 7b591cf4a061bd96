"""Tables that are held by column."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

Cells = dict[str, Any]
Table = Mapping[str, Sequence[Any]]
"""A table as a list for each column, in schema order. That avoids a Python loop over thousands of sentences."""


def has_rows(table: Table) -> bool:
    return any(table.values())


def row_count(table: Table) -> int:
    return len(next(iter(table.values()), ()))


def records(table: Table) -> list[dict[str, Any]]:
    return [dict(zip(table, row, strict=True)) for row in zip(*table.values(), strict=True)]


def by_column(columns: Iterable[str], rows: Sequence[Cells]) -> Table:
    """Make a table of rows, which may lack some of its columns and have others."""
    names = list(columns)
    cells = zip(*[map(row.get, names) for row in rows], strict=True) if rows else [()] * len(names)
    return dict(zip(names, map(list, cells), strict=True))


def as_float(number: float | None) -> float | None:
    """Keep a column to one type, though a plugin may give a whole number as a confidence."""
    return None if number is None else float(number)
