"""Validate many files."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from operator import attrgetter
from pathlib import Path

from ..akn.validate import Problem, schemas_by_namespace, validate
from ..errors import InputError
from ..files.inputs import Input, find_inputs
from ..files.workers import map_in_workers


def validate_files(
    paths: Iterable[str | Path], *, schema: Sequence[str | Path] = (), jobs: int | None = None
) -> Iterator[tuple[str, list[Problem] | InputError]]:
    """Yield each file's name, with its problems or the reason why it could not be checked."""
    schemas_by_namespace(schema)  # a wrong schema stops the run before it starts
    size = attrgetter("size")
    for source, outcome in map_in_workers(partial(_validate, schema=schema), find_inputs(paths), jobs, size):
        yield source.name, outcome


def _validate(source: Input, schema: Sequence[str | Path]) -> list[Problem]:
    return validate(source.read(), schema=schema, name=source.name)
