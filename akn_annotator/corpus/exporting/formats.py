"""The formats of `export`. Each encodes a judgment in a worker, and writes the pieces as they come."""

import codecs
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any, NamedTuple

from ...files.spreadsheet import csv_line
from ...files.writing import scratch_folder, starts_with, written_whole
from ...marks.judgment import Judgment
from ..columns import Table
from ..indexing.spool import Spool, encode
from ..json_lines import as_json
from ..schema import CLASSES, FORMAT, TABLES, Columns, Schema
from ..tables import Concepts, class_table, concepts_in
from ..turtle import PREFIXES, as_turtle, describe_classes
from .csv_rows import csv_rows

_SHARED = {"judgments": (), **dict.fromkeys(["amounts", "sums", "awards"], ("key", "file", "court", "date"))}
"""The judgment's columns that each table repeats, so that it can be used alone. Other tables repeat `key`."""


class Destination(NamedTuple):
    targets: dict[str, Path]
    """The output file of each table. A format without tables has one entry, "corpus"."""
    concepts: Concepts
    """The classes of the export. It is complete only once all judgments have been written."""
    is_folder: bool
    schema: Schema
    claim: Callable[[Path], None]
    """Call this before replacing a file that is not a target. It raises UsageError unless the file is an export."""


class ExportFormat(NamedTuple):
    """A format of `export`. A plugin adds one through `register_formats`."""

    name: str
    suffix: str
    encode: Callable[[Judgment, Mapping[str, Table], Sequence[str]], Any]
    """Encodes one judgment, given its tables and the names of those to export. It runs in a worker process."""
    write: Callable[[Iterable[Any], Destination], None]
    has_tables: bool = False
    needs: str = ""
    """An optional package without which the format cannot be written."""
    is_own: Callable[[Path, Schema], bool] | None = None
    """Whether an existing file is an earlier export in this format. Without it, replacing one takes `--overwrite`."""


def _shared_columns(name: str) -> Columns:
    return {} if name == "classes" else {c: TABLES["judgments"][c] for c in _SHARED.get(name, ("key",))}


def _shared_values(name: str, tables: Mapping[str, Table]) -> dict[str, object]:
    return {column: tables["judgments"][column][0] for column in _shared_columns(name)}


def _encode_csv(judgment: Judgment, tables: Mapping[str, Table], names: Sequence[str]) -> dict[str, bytes]:
    return {name: csv_rows(name, tables[name], _shared_values(name, tables)) for name in names if name in tables}


def _write_csv(pieces: Iterable[Mapping[str, bytes]], destination: Destination) -> None:
    with ExitStack() as stack:
        files = {name: stack.enter_context(written_whole(path)) for name, path in destination.targets.items()}
        for name, file in files.items():
            header = csv_line([*_shared_columns(name), *destination.schema.tables.get(name, CLASSES)])
            # Excel needs the byte-order mark to read the file as UTF-8.
            file.write(codecs.BOM_UTF8 + header.encode())
        for piece in pieces:
            for name, rows in piece.items():
                files[name].write(rows)
        if "classes" in files:
            files["classes"].write(csv_rows("classes", class_table(destination.concepts.values()), {}))


def _encode_parquet(judgment: Judgment, tables: Mapping[str, Table], names: Sequence[str]) -> list[tuple[Any, ...]]:
    return [(name, encode(tables[name]), _shared_values(name, tables)) for name in names if name in tables]


def _write_parquet(pieces: Iterable[list[tuple[Any, ...]]], destination: Destination) -> None:
    from ..indexing.database import write_parquet

    folder = next(iter(destination.targets.values())).parent
    with scratch_folder(folder) as scratch, closing(Spool(scratch)) as spool:
        for piece in pieces:
            for rows in piece:
                spool.add(*rows)
        spool.add("classes", encode(class_table(destination.concepts.values())))
        selects = {
            path: spool.select(name, destination.schema.tables.get(name, CLASSES), _shared_columns(name))
            for name, path in destination.targets.items()
        }
        write_parquet(selects, spool.longest, scratch)


def _encode_jsonl(judgment: Judgment, tables: Mapping[str, Table], names: Sequence[str]) -> bytes:
    return as_json(tables)


def _write_jsonl(pieces: Iterable[bytes], destination: Destination) -> None:
    with written_whole(destination.targets["corpus"]) as file:
        file.writelines(pieces)


def _encode_turtle(judgment: Judgment, tables: Mapping[str, Table], names: Sequence[str]) -> bytes:
    return as_turtle(tables, concepts_in(judgment))


def _write_turtle(pieces: Iterable[bytes], destination: Destination) -> None:
    with written_whole(destination.targets["corpus"]) as file:
        file.write(PREFIXES.encode())
        file.writelines(pieces)
        file.write(describe_classes(destination.concepts).encode())


def _is_own_csv(path: Path, schema: Schema) -> bool:
    """Whether the file is an earlier CSV export. One with an added column is not, since it holds someone's work."""
    with path.open("rb") as file:
        header = file.readline(1 << 16).decode("utf-8-sig", "replace").strip().split(",")
    tables = ([*_shared_columns(name), *own] for name, own in {**schema.tables, "classes": CLASSES}.items())
    return any(header[:3] == columns[:3] and {*header} <= {*columns} for columns in tables)


def _is_own_parquet(path: Path, schema: Schema) -> bool:
    with path.open("rb") as file:
        file.seek(max(file.seek(0, os.SEEK_END) - (1 << 16), 0))
        return b"akn_annotator_format" in file.read()


def _is_own_jsonl(path: Path, schema: Schema) -> bool:
    return any(starts_with(b'{"format": %d, "key": ' % number)(path) for number in range(1, FORMAT + 1))


def _is_own_turtle(path: Path, schema: Schema) -> bool:
    """Whether the file is an earlier Turtle export. The prefixes alone could also start a user's own file."""
    with path.open("rb") as file:
        head = file.read(1 << 16)
    return head.startswith(PREFIXES.encode()) and b" a :Judgment" in head and b":format " in head


FORMATS = [
    ExportFormat("csv", ".csv", _encode_csv, _write_csv, has_tables=True, is_own=_is_own_csv),
    ExportFormat("parquet", ".parquet", _encode_parquet, _write_parquet, has_tables=True, is_own=_is_own_parquet),
    ExportFormat("jsonl", ".jsonl", _encode_jsonl, _write_jsonl, is_own=_is_own_jsonl),
    ExportFormat("turtle", ".ttl", _encode_turtle, _write_turtle, is_own=_is_own_turtle),
]
