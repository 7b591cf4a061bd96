"""A table as rows of CSV. They are those of `write_rows`, but made a column at a time, which is faster."""

from collections.abc import Mapping
from functools import cache
from itertools import repeat

from ...files.spreadsheet import csv_cell
from ..column_writer import ColumnWriter, joined_rows
from ..columns import Table, has_rows


def csv_rows(name: str, table: Table, shared: Mapping[str, object]) -> bytes:
    """Write the rows of the table with this name, each after the cells in `shared`."""
    if not has_rows(table):
        return b""
    opening = "".join(f"{csv_cell(value)}," for value in shared.values()).encode()
    columns = (_writer(name, column, not at)(values) for at, (column, values) in enumerate(table.items()))
    return joined_rows([repeat(opening), *columns, repeat(b"\r\n")])


@cache
def _writer(table: str, column: str, is_first: bool) -> ColumnWriter:
    comma = "" if is_first else ","
    return ColumnWriter(csv_cell, comma, comma)
