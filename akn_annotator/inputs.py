"""From the paths that a user gives to the files that they stand for."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from .akn.parse import read_source
from .errors import UsageError

SUFFIXES = (".xml", ".akn")
RECORD_NAME = ".akn-annotator.sqlite"
"""The hidden file in which a batch keeps its record. It marks the top of an annotated corpus."""


@dataclass(frozen=True)
class Input:
    path: Path
    relative: str
    """Its path below the folder that was given, with forward slashes; its own name if it was given itself."""

    @property
    def name(self) -> str:
        """For messages."""
        return str(self.path)

    def read(self) -> bytes:
        return read_source(self.path)[0]


def find_inputs(paths: Iterable[str | Path]) -> Iterator[Input]:
    """In a fixed order. Raises UsageError for a path that does not exist."""
    for given in map(Path, paths):
        if given.is_dir():
            found = (path for path in sorted(given.rglob("*")) if path.suffix.lower() in SUFFIXES and path.is_file())
            yield from (Input(path, path.relative_to(given).as_posix()) for path in found)
        elif given.exists():
            yield Input(given, given.name)
        else:
            raise UsageError(f"{given}: no such file or folder")
