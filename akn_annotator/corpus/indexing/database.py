"""Opening, making and compacting the DuckDB file."""

import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeAlias

import duckdb

from ...errors import AnnotatorError, NotOurs, UsageError
from ...files.writing import PARTIAL_SUFFIX, refusal_of
from ..schema import CLASSES, FORMAT, TABLES, Columns, Schema, literal

Connection: TypeAlias = duckdb.DuckDBPyConnection

FILES = dict.fromkeys(["collection", "file", "path", "stamp", "digest"], "VARCHAR")
"""The columns of the table `files`, which records the state of each input file when it was indexed."""
_KINDS = {"kind": "VARCHAR", "table_name": "VARCHAR"}

_STORAGE_VERSION = "v1.0.0"
"""The oldest DuckDB that can open an index. By default, DuckDB 2 writes files that 1.x clients refuse."""
_WRITING = {
    "autoinstall_known_extensions": "false",
    "autoload_known_extensions": "false",
    "memory_limit": "1GB",  # Without a limit, DuckDB keeps in memory all that it has read or written.
    "storage_compatibility_version": _STORAGE_VERSION,
}
_READING = {**_WRITING, "python_enable_replacements": "false"}
_WRITER_BYTES, _LINE_COPIES = 200_000_000, 16
_IN_USE = (duckdb.ConnectionException, duckdb.ResourceInUseException)
# Compressing sentences would take longer than all the rest of the loading, and slow down `--text`.
_UNCOMPRESSED = ("text", "sentence")


def open_index(path: str | Path) -> Connection:
    """Open a read-only DuckDB connection to an index. It can open no other file and no network address.

    Raises UsageError if there is no such index. Close it, or use it in a `with` block.
    """
    path = Path(path)
    if not path.is_file():
        raise UsageError(f"{path}: there is no such index; make one with `akn-annotator index ANNOTATED -o FILE`")
    connection = _connect(path, _READING, read_only=True)
    # Given as an option of `connect`, this would bar the index itself. Once set, it cannot be undone.
    return _checked(connection.execute("SET enable_external_access = false"), path)


@contextmanager
def open_for_update(path: Path, *, overwrite: bool = False) -> Iterator[tuple[Connection, Path]]:
    """Open or create the index, and yield the connection and an empty scratch folder beside the file.

    DuckDB locks the file until the block ends.
    """
    if path.is_dir():
        raise UsageError(f"{path} is a folder; name the index itself, such as {path / 'corpus.duckdb'}")
    if path.is_file() and (not path.stat().st_size or (overwrite and not _is_index(path))):
        path.unlink()
    real = path.resolve()
    real.parent.mkdir(parents=True, exist_ok=True)
    try:
        connection = _connect(path, _WRITING, read_only=False)
    except NotOurs as error:
        raise refusal_of(path) from error
    if not _holds_index(connection):
        connection.close()
        raise refusal_of(path)
    # The lock comes first, since until then the scratch folder may be another run's. The connection is also the
    # first to close, so that its write-ahead log is gone when the folders are removed.
    with connection, _scratch_beside(real) as scratch, connection:
        connection.execute(f"SET temp_directory = {literal(scratch)}")
        if not connection.execute("SELECT 1 FROM information_schema.tables").fetchall():
            extend_schema(connection, Schema(TABLES, {}))
        yield _checked(connection, path), scratch


def _is_index(path: Path) -> bool:
    try:
        with _connect(path, _WRITING, read_only=False) as connection:
            return _holds_index(connection)
    except NotOurs:
        return False


def _holds_index(connection: Connection) -> bool:
    """A database without tables counts, since a run that is killed at its start leaves one."""
    tables = connection.execute("SELECT table_name FROM information_schema.tables").fetchall()
    return not tables or ("akn_annotator",) in tables


@contextmanager
def _scratch_beside(index: Path) -> Iterator[Path]:
    """Create the scratch folder and any folders that DuckDB's write-ahead logs need, and remove them afterwards."""
    scratch = index.with_name(f".{index.name}{PARTIAL_SUFFIX}")
    # DuckDB reads a `?` as the start of a URL's query, and so writes the log of `a?b/c` to `a.wal?b/c`. It follows
    # links and has no setting for this. Every client looks there after a crash, so that is where the log must go.
    logs = Path(scratch.anchor, str(scratch.relative_to(scratch.anchor)).replace("?", ".wal?", 1))
    log_parents = [folder for folder in logs.parents if folder not in scratch.parents]
    for folder in {scratch, logs}:
        # What a killed run left there may be text that has since been withdrawn.
        shutil.rmtree(folder, ignore_errors=True)
    scratch.mkdir(mode=0o700)
    try:
        for folder in (*reversed(log_parents), logs):
            folder.mkdir(mode=0o700, exist_ok=True)
        yield scratch
    finally:
        for folder in {scratch, logs}:
            shutil.rmtree(folder, ignore_errors=True)
        for folder in log_parents:
            with suppress(OSError):  # It may hold the log of another index.
                folder.rmdir()


def bound_memory(connection: Connection, longest_line: int) -> None:
    """Limit DuckDB's memory to what the largest judgment needs on two threads. The rest spills to disk."""
    limit = _WRITER_BYTES + _LINE_COPIES * longest_line
    connection.execute(f"SET threads = 2; SET memory_limit = '{limit}B'")


def load_directly(connection: Connection) -> None:
    """Have a large commit write its rows straight into the file, not first into the log. FSST saves no space here."""
    connection.execute("SET checkpoint_threshold = '1MB'; SET disabled_compression_methods = 'fsst'")


def write_parquet(selects: Mapping[Path, str], longest_line: int, scratch: Path) -> None:
    """Write each query's rows to its Parquet file, whole or not at all. `scratch` is a folder on the same disk."""
    partial, path = scratch / "table.parquet", next(iter(selects))
    options = f"FORMAT parquet, ROW_GROUP_SIZE 50000, KV_METADATA {{akn_annotator_format: '{FORMAT}'}}"
    try:
        with _quiet(duckdb.connect(config={**_WRITING, "temp_directory": str(scratch)})) as connection:
            bound_memory(connection, longest_line)
            for path, select in selects.items():
                connection.execute(f"COPY ({select}) TO {literal(partial)} ({options})")
                partial.replace(path)
    except duckdb.Error as error:
        raise AnnotatorError(f"{path}: cannot write the export: {first_line(error)}") from error


def needs_compacting(connection: Connection) -> bool:
    """Whether the file still holds the bytes of deleted rows, or has a storage format that older clients refuse."""
    storage = "SELECT tags['storage_version'] FROM duckdb_databases() WHERE database_name = current_database()"
    reasons = f"SELECT 1 FROM akn_annotator WHERE holds_deleted OR ({storage}) != '{_STORAGE_VERSION}+'"
    return bool(connection.execute(reasons).fetchall())


def compact(connection: Connection, path: Path, scratch: Path) -> None:
    """Close the connection and replace the file with a fresh copy, which has no trace of deleted rows."""
    copy = scratch / "copy.duckdb"
    [(name,)] = connection.execute("SELECT current_database()").fetchall()
    connection.execute(f"SET memory_limit = '{_WRITING['memory_limit']}'")
    connection.execute(f"""
        ATTACH {literal(copy)} AS "akn-annotator copy" (STORAGE_VERSION '{_STORAGE_VERSION}');
        COPY FROM DATABASE "{name.replace('"', '""')}" TO "akn-annotator copy";
        UPDATE "akn-annotator copy".akn_annotator SET holds_deleted = false;
        DETACH "akn-annotator copy"
    """)
    connection.close()
    shutil.copymode(path, copy)
    copy.replace(path)


def first_line(error: duckdb.Error) -> str:
    return str(error).split("\n\n")[0].replace("\n", " ")


def _connect(path: Path, config: dict[str, str], *, read_only: bool) -> Connection:
    # Never open the file from Python: closing any descriptor of it drops this process's POSIX locks, DuckDB's too.
    # The prefix stops DuckDB from opening CSV, Parquet or SQLite files. It would also end up in the default
    # temp_directory, which is why that is given.
    real = path.resolve()
    try:
        return _quiet(duckdb.connect(f"duckdb:{real}", read_only, {**config, "temp_directory": f"{real}.tmp"}))
    except duckdb.Error as error:
        said = str(error).replace(str(real), "")
        if "not a valid DuckDB database" in said:
            raise _not_an_index(path) from error
        if isinstance(error, _IN_USE) or "lock" in said.lower().split():
            raise UsageError(f"{path}: the index is in use; try again when the other program has closed it") from error
        cause = f"cannot open the index: {first_line(error)}"
        raise UsageError(f"{path}: {cause}; if it is damaged, index into a new file") from error


def _quiet(connection: Connection) -> Connection:
    # DuckDB would draw its progress bar on standard output, among the results.
    return connection.execute("SET enable_progress_bar = false")


def _checked(connection: Connection, path: Path) -> Connection:
    try:
        [(version,)] = connection.execute("SELECT format FROM akn_annotator").fetchall()
    except duckdb.Error as error:
        connection.close()
        raise _not_an_index(path) from error
    if version > FORMAT:
        connection.close()
        raise UsageError(
            f"{path}: the index has format {version}, and this version reads {FORMAT};"
            " upgrade akn-annotator, or index into a new file"
        )
    return connection


def _not_an_index(path: Path) -> NotOurs:
    return NotOurs(f"{path}: this is not an index that `akn-annotator index` made")


def read_schema(connection: Connection) -> Schema:
    """Read the index's tables and columns, without any that the user added. Format 1 has no table `kinds`."""
    tables: dict[str, Columns] = {}
    listing = "SELECT table_name, column_name, data_type FROM duckdb_columns() WHERE NOT internal ORDER BY column_index"
    for table, column, kind in connection.execute(listing).fetchall():
        tables.setdefault(table, {})[column] = kind.replace(",", ", ")
    kinds = (
        dict(connection.execute("FROM kinds").fetchall()) if tables.get("kinds") == _KINDS else {"amount": "amounts"}
    )
    ours = (name for name in (*TABLES, *kinds.values()) if name in tables)
    return Schema({name: {c: kind for c, kind in tables[name].items() if c != "judgment"} for name in ours}, kinds)


def extend_schema(connection: Connection, wanted: Schema) -> Schema:
    """Add the tables and columns that the index lacks, and return its new schema. Nothing is dropped."""
    held = read_schema(connection)
    connection.begin()
    for table, columns in {"classes": CLASSES, "files": FILES, "kinds": _KINDS}.items():
        connection.execute(f"CREATE TABLE IF NOT EXISTS {table} ({', '.join(_definitions(columns))})")
    for table, columns in wanted.tables.items():
        if table not in held.tables:
            connection.execute(f'CREATE TABLE "{table}" (judgment INTEGER, {", ".join(_definitions(columns))})')
        for column in _definitions(
            {c: kind for c, kind in columns.items() if c not in held.tables.get(table, columns)}
        ):
            connection.execute(f'ALTER TABLE "{table}" ADD COLUMN {column}')
    if "counted" not in held.tables.get("sums", ["counted"]):
        # Format 1 knows no parts, and a judgment whose file is not indexed again keeps its rows.
        connection.execute("UPDATE sums SET counted = value")
    for pair in (wanted.kinds | held.kinds).items():
        connection.execute("INSERT INTO kinds SELECT ?, ? EXCEPT FROM kinds", pair)
    connection.execute(f"CREATE TABLE IF NOT EXISTS akn_annotator AS SELECT {FORMAT} AS format, false AS holds_deleted")
    connection.execute(f"UPDATE akn_annotator SET format = {FORMAT} WHERE format < {FORMAT}").commit()
    return read_schema(connection)


def _definitions(columns: Columns) -> list[str]:
    return [f'"{c}" {kind}' + " USING COMPRESSION uncompressed" * (c in _UNCOMPRESSED) for c, kind in columns.items()]
