"""A judgment as one nested record: a line of JSON Lines, or the document of a search engine."""

import json
from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import cache
from itertools import repeat
from json.encoder import encode_basestring

from .column_writer import ColumnWriter, joined_rows
from .columns import Table, has_rows
from .schema import FORMAT


def as_json(tables: Mapping[str, Table], more: Mapping[str, str] | None = None) -> bytes:
    """Write a judgment's tables as lists inside its own row, and then the fields in `more`.

    A row that has a class gains `classes`. Decimals become strings, since most JSON readers would round them.
    """
    pieces = [b'{"format": %d' % FORMAT]
    pieces += (cell for column, values in tables["judgments"].items() for cell in _field("judgments", column)(values))
    for name, table in list(tables.items())[1:]:
        pieces += f', "{name}": ['.encode(), _rows(name, table) if has_rows(table) else b"", b"]"
    pieces += (f", {_value(name)}: {_value(value)}".encode() for name, value in (more or {}).items())
    return b"".join([*pieces, b"}\n"])


def class_names(taxonomy: str, path: Sequence[str]) -> list[str]:
    """Every name that finds a class in a query: its own and its ancestors', bare and with the taxonomy."""
    return [*path, *(f"{taxonomy}:{name}" for name in path)]


def _rows(name: str, table: Table) -> bytes:
    columns = [_field(name, column, not at)(values) for at, (column, values) in enumerate(table.items())]
    if "class_path" in table:
        columns.append(_CLASSES(list(zip(table["taxonomy"], table["class_path"], strict=True))))
    return joined_rows([*columns, repeat(b"}, ")]).removesuffix(b", ")


@cache
def _field(table: str, column: str, is_first: bool = False) -> ColumnWriter:
    prefix = f"{'{' if is_first else ', '}{_value(column)}: "
    # The cells of `properties` are JSON already.
    return ColumnWriter(str if column == "properties" else _value, prefix, f"{prefix}null")


def _value(value: object) -> str:
    if isinstance(value, str):
        return encode_basestring(value)
    if isinstance(value, Decimal):
        return f'"{value:f}"'
    return json.dumps(value, ensure_ascii=False, default=str)


_CLASSES = ColumnWriter(lambda place: _value(class_names(place[0], place[1].split("/"))), ', "classes": ')
