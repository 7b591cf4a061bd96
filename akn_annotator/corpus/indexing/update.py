"""Building an index, and bringing it up to date."""

import os
from collections.abc import Collection, Mapping, Sequence
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import duckdb

from ...engine.resources import with_plugins
from ...engine.settings import Settings
from ...errors import AnnotatorError, UsageError
from ...files.collection import FileKey, Member
from ...files.inputs import storable
from ...files.sweep import Changes, Paths, Sweep
from ...marks.judgment import Judgment
from ...taxonomy.tree import Concept
from ..columns import has_rows
from ..declarations import registered_concepts, schema_of
from ..schema import CLASSES, Schema
from ..sinks import Delivery, Sink, synchronise
from ..tables import by_place, class_table, concepts_in, tabulate
from .database import (
    FILES,
    Connection,
    bound_memory,
    compact,
    extend_schema,
    first_line,
    load_directly,
    needs_compacting,
    open_for_update,
)
from .spool import Spool, encode

_BATCH_BYTES = 32 << 20
"""Rows are committed in batches of this size, so a run that is stopped loses little."""
_FORGOTTEN = "files to forget"
_NAME = {"collection": "VARCHAR", "file": "VARCHAR"}


def index(
    paths: Paths,
    output: str | Path,
    *,
    collection: str | None = None,
    prune: bool = False,
    force: bool = False,
    overwrite: bool = False,
    jobs: int | None = None,
    settings: Settings | None = None,
) -> Changes:
    """Build or update the index at `output` from annotated files, folders or zip archives.

    A file that cannot be read is listed in `failed`, and its earlier version stays.
    `prune` removes the judgments whose files are gone from the given folders, and `force` lets it empty one.
    `overwrite` replaces a file that is not an index. `settings` choose the plugins.
    """
    sweep, output = Sweep(paths, collection, jobs), Path(output)
    if not (prune and output.exists()):
        sweep.require_files()
    resources, path = with_plugins(settings), output.resolve()
    schema, refusal = schema_of(resources), None
    try:
        with open_for_update(output, overwrite=overwrite) as (connection, scratch):
            with closing(Spool(scratch)) as spool:
                held = extend_schema(connection, schema)._replace(supplements=schema.supplements)
                sink = _Index(connection, spool, held, registered_concepts(resources))
                try:
                    synchronise(sweep, sink, resources=resources, prune=prune, force=force)
                except UsageError as error:  # Pruning was refused, but replaced text must still go.
                    refusal = error
            if needs_compacting(connection):
                compact(connection, path, scratch)
    except (OSError, duckdb.Error) as error:
        cause = first_line(error) if isinstance(error, duckdb.Error) else error.strerror
        raise AnnotatorError(f"{output}: cannot write the index: {cause}") from error
    if refusal:
        raise refusal
    return sweep.changes


class _File(NamedTuple):
    """A row of the table `files`."""

    collection: str
    file: str
    path: str
    stamp: str
    digest: str
    """The file's version."""


class _Rows(NamedTuple):
    judgments: list[dict[str, bytes]]
    concepts: list[Concept]


def _read_rows(schema: Schema, member: Member, data: bytes, judgments: Sequence[Judgment], version: str) -> _Rows:
    judgments = schema.supplemented(judgments)
    tables = (tabulate(judgment, member, position, schema) for position, judgment in enumerate(judgments))
    encoded = [{name: encode(table) for name, table in each.items() if has_rows(table)} for each in tables]
    return _Rows(encoded, [concept for each in judgments for concept in concepts_in(each)])


def _stamp(path: Path) -> str:
    """The change time shows a revision whose size and modification time were preserved."""
    with suppress(OSError):
        status = path.stat()
        return f"{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}"
    return ""


class _Index(Sink[_Rows]):
    def __init__(self, connection: Connection, spool: Spool, schema: Schema, concepts: Sequence[Concept]) -> None:
        self.connection, self.spool, self.schema, self.concepts = connection, spool, schema, by_place(concepts)
        self.recipe, self.prepare = schema.version, partial(_read_rows, schema)
        self.known = {file[:2]: file for file in map(_File._make, connection.execute("FROM files").fetchall())}
        self.opened: dict[FileKey, _File] = {}
        """Each file as it was just before it was read, so that a change during the run is found by the next."""
        [(self.last_number,)] = connection.execute("SELECT coalesce(max(judgment), 0) FROM judgments").fetchall()

    def versions(self, collections: Collection[str]) -> Mapping[FileKey, str]:
        return {key: file.digest for key, file in self.known.items()}

    def is_untouched(self, member: Member) -> bool:
        earlier, path = self.known.get(member.place), storable(os.path.abspath(str(member)))  # noqa: PTH100
        file = _File(*member.place, path, _stamp(member.source.path), earlier.digest if earlier else "")
        if file != earlier:
            self.opened[member.place] = file
        return file == earlier

    def has_moved_away(self, collection: str) -> bool:
        return not any(os.path.lexists(file.path) for file in self.known.values() if file.collection == collection)

    def keep(self, member: Member) -> None:
        self._enter(member.place, self.known[member.place].digest)

    def _enter(self, key: FileKey, version: str) -> None:
        file = (self.opened.pop(key, None) or self.known[key])._replace(digest=version)
        self.spool.add("files", encode({name: [value] for name, value in file._asdict().items()}))

    def put(self, deliveries: Sequence[Delivery[_Rows]]) -> Mapping[Member, str]:
        for member, version, rows, _ in deliveries:
            if member.place in self.known:
                self.remove(member.place)
            self._enter(member.place, version)
            self.concepts |= by_place(rows.concepts)
            for tables in rows.judgments:
                self.last_number += 1
                for name, encoded in tables.items():
                    self.spool.add(name, encoded, {"judgment": self.last_number})
        if self.spool.size > _BATCH_BYTES:
            self.commit()
        return {}

    def remove(self, key: FileKey) -> None:
        self.spool.add(_FORGOTTEN, encode({"collection": [key[0]], "file": [key[1]]}))

    def finish(self) -> None:
        self.commit()

    def commit(self) -> None:
        if not self.spool.size:
            return
        spool, statements = self.spool, []
        if _FORGOTTEN in spool:
            is_forgotten = f"(collection, file) IN ({spool.select(_FORGOTTEN, _NAME)})"
            numbers = f"SELECT judgment FROM judgments WHERE {is_forgotten}"
            # `judgments` comes last, since the others look their rows up in it.
            statements += [f'DELETE FROM "{t}" WHERE judgment IN ({numbers})' for t in reversed(self.schema.tables)]
            statements += [f"DELETE FROM files WHERE {is_forgotten}", "UPDATE akn_annotator SET holds_deleted = true"]
        if "files" in spool:
            statements.append(f"DELETE FROM files WHERE (collection, file) IN ({spool.select('files', _NAME)})")
            statements.append(f"INSERT INTO files {spool.select('files', FILES)}")
        for table in filter(spool.__contains__, self.schema.tables):
            rows = spool.select(table, self.schema.tables[table], {"judgment": "INTEGER"})
            statements.append(f'INSERT INTO "{table}" {rows}')
        spool.add("classes", encode(class_table(self.concepts.values())))
        classes = spool.select("classes", CLASSES)
        statements += [
            "DELETE FROM classes WHERE (taxonomy, class_path) IN"
            f" (SELECT taxonomy, class_path FROM ({classes}) WHERE iri IS NOT NULL)",
            f"INSERT INTO classes SELECT * FROM ({classes}) ANTI JOIN classes USING (taxonomy, class_path)",
        ]
        bound_memory(self.connection, spool.longest)
        load_directly(self.connection)
        self.connection.execute(";".join(["BEGIN", *statements, "COMMIT"]))
        spool.close()
