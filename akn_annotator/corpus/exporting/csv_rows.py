"""A table as rows of CSV. They are those of `write_rows`, whose `csv` module is slow on long texts."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from functools import cache
from itertools import repeat

from ...files.spreadsheet import FORMULA
from ..column_writer import ColumnWriter, joined_rows
from ..columns import Table, has_rows


def csv_line(cells: Iterable[object]) -> bytes:
    return f"{','.join(map(_cell, cells))}\r\n".encode()


def csv_rows(name: str, table: Table, shared: Mapping[str, object]) -> bytes:
    """Write the rows of the table with this name, each after the cells in `shared`."""
    if not has_rows(table):
        return b""
    opening = "".join(f"{_cell(value)}," for value in shared.values()).encode()
    columns = (_writer(name, column, not at)(values) for at, (column, values) in enumerate(table.items()))
    return joined_rows([repeat(opening), *columns, repeat(b"\r\n")])


@cache
def _writer(table: str, column: str, is_first: bool) -> ColumnWriter:
    comma = "" if is_first else ","
    return ColumnWriter(_cell, comma, comma)


def _cell(value: object) -> str:
    if not isinstance(value, str):
        return "" if value is None else f"{value:f}" if isinstance(value, Decimal) else str(value)
    text = f"'{value}" if FORMULA.match(value) else value
    if '"' in text:
        return '"' + text.replace('"', '""') + '"'
    return f'"{text}"' if "," in text or "\n" in text or "\r" in text else text
