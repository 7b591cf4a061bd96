"""Handing rows to DuckDB in bulk, through JSON files. Its Python client inserts only a few thousand rows a second."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import BinaryIO

from ..columns import Table, has_rows
from ..schema import Columns, literal

_ENCODER = json.JSONEncoder(check_circular=False, separators=(",", ":"), default=str)


def encode(table: Table) -> bytes:
    """Encode a table as JSON, or as no bytes if it has no rows."""
    return _ENCODER.encode(table).encode() if has_rows(table) else b""


class Spool:
    """Rows waiting to be loaded, in a JSON Lines file for each table."""

    def __init__(self, folder: Path) -> None:
        self.size = 0
        self._folder = folder
        self._files: dict[str, BinaryIO] = {}
        self.longest = 0

    def __contains__(self, table: str) -> bool:
        return table in self._files

    def add(self, table: str, encoded: bytes, shared: Mapping[str, object] | None = None) -> None:
        """Append encoded rows as one line. `shared` gives further columns that have one value in all these rows."""
        if table not in self._files:
            self._files[table] = (self._folder / f"{table}.json").open("wb")
        if encoded:
            line = b'{"shared":%b,"rows":%b}\n' % (_ENCODER.encode(shared).encode(), encoded)
            self._files[table].write(line)
            self.size += len(line)
            self.longest = max(self.longest, len(line))

    def select(self, table: str, columns: Columns, shared: Columns | None = None) -> str:
        """Return the SQL that reads the table's rows, shared columns first."""
        self._files[table].flush()
        # Figures are read as text and then cast, so that none passes through a double.
        lists = ", ".join(f'"{name}" {"VARCHAR" if "(" in kind else kind}[]' for name, kind in columns.items())
        constants = ", ".join(f'"{name}" {kind}' for name, kind in (shared or {}).items())
        types = f"rows: 'STRUCT({lists})'" + f", shared: 'STRUCT({constants})'" * bool(shared)
        fields = [f'shared."{name}" AS "{name}"' for name in shared or ()]
        fields += [f'unnest("rows"."{name}")::{kind} AS "{name}"' for name, kind in columns.items()]
        # DuckDB expands globs in the path, so their special characters are escaped.
        path = "".join(f"[{sign}]" if sign in "*?[" else sign for sign in literal(self._folder / f"{table}.json"))
        return (
            f"SELECT {', '.join(fields)} FROM read_json({path}, format = 'newline_delimited', columns = {{{types}}},"
            f" hive_partitioning = false, maximum_object_size = {max(self.longest + 1, 1 << 20)})"
        )

    def close(self) -> None:
        """Delete the files. The spool may then be filled again."""
        while self._files:
            _, file = self._files.popitem()
            file.close()
            Path(file.name).unlink()
        self.size = 0
