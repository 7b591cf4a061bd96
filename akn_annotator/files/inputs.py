"""From the paths that a user gives to the files that they stand for."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PureWindowsPath

from ..errors import InputError, UsageError
from .reading import MAX_BYTES, read_source
from .writing import PARTIAL_SUFFIX

SUFFIXES = (".xml", ".akn")
RECORD_NAME = ".akn-annotator.sqlite"
"""The hidden file in which a batch keeps its record. It marks the top of an annotated corpus."""
STANDARD_STREAM = "-"
STANDARD_INPUT_NAME = "stdin.xml"


@dataclass(frozen=True)
class Input:
    path: Path
    """The file, or the archive that holds it."""
    relative: str
    """Its path below the folder that was given, with forward slashes; its own name if it was given itself."""
    member: str | None = None
    """Its name in the archive."""
    problem: str | None = None
    """Why `read` will fail. A folder or an archive that cannot be listed is one such input."""
    data: bytes | None = field(default=None, repr=False)
    """What came from standard input."""

    @property
    def name(self) -> str:
        """For messages."""
        if self.data is not None:
            return "standard input"
        return f"{self.path}/{self.member}" if self.member else str(self.path)

    def __str__(self) -> str:
        return self.name

    @cached_property
    def size(self) -> int:
        """The number of its bytes; 0 if it cannot be read."""
        if self.problem or self.data is not None:
            return len(self.data or b"")
        if self.member:
            from .archives import size_of_member

            return size_of_member(self.path, self.member)
        try:
            return min(self.path.stat().st_size, MAX_BYTES)
        except OSError:
            return 0

    def read(self) -> bytes:
        if self.problem:
            raise InputError(self.problem, self.name)
        if self.member:
            from .archives import read_member

            return read_member(self.path, self.member, self.name)
        return read_source(self.path if self.data is None else self.data, self.name)[0]


def storable(name: str) -> str:
    """A file's name as valid text. A byte that is not UTF-8, as in names from older systems, becomes `\\xe0`."""
    return name.encode("utf-8", "surrogateescape").decode("utf-8", "backslashreplace")


def is_folder(path: os.PathLike[str]) -> bool:
    return os.path.isdir(path)  # noqa: PTH112  Path.is_dir raises where permission is denied.


def has_record(folder: Path, name: str = RECORD_NAME) -> bool:
    return os.path.isfile(folder / name)  # noqa: PTH113  Path.is_file raises where permission is denied.


def corpus_around(folder: Path) -> Path:
    """The nearest folder with a batch's record that is or holds this one; without any, this one."""
    return next(filter(has_record, (folder, *folder.parents)), folder)


def is_archive(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and not is_folder(path)


def find_inputs(
    paths: Iterable[str | Path],
    *,
    suffixes: tuple[str, ...] = SUFFIXES,
    left_out: Callable[[Path], bool] = lambda folder: False,
    ignored: Callable[[str], None] = lambda name: None,
) -> Iterator[Input]:
    """Files, folders at any depth, zip archives and `-`, in a fixed order. Raises UsageError for a missing path.

    A subfolder for which `left_out` is true is not entered.
    `ignored` is told of each visible file that has another suffix.
    """
    for given in map(Path, paths):
        if str(given) == STANDARD_STREAM:
            yield Input(given, STANDARD_INPUT_NAME, data=sys.stdin.buffer.read(MAX_BYTES + 1))
        elif _is_missing(given):
            raise UsageError(f"{given}: no such file or folder")
        elif is_folder(given):
            top = given.resolve()
            yield from _Walk(top, {top, *top.parents}, suffixes, left_out, ignored).below(given, "")
        elif is_archive(given):
            yield from _members(given, suffixes, ignored)
        else:
            yield Input(given, given.name)


def _is_missing(path: Path) -> bool:
    try:
        return not path.exists()
    except OSError:
        return False


def _is_wanted(name: str, place: object, suffixes: tuple[str, ...], ignored: Callable[[str], None]) -> bool:
    """macOS leaves a `._` twin of each file in archives and on foreign disks, and Word a `~$` one while it is open."""
    if name.lower().endswith(suffixes):
        return not name.startswith(("._", "~$"))
    if not name.startswith("."):
        ignored(f"{place}/{name}")
    return False


def _members(archive: Path, suffixes: tuple[str, ...], ignored: Callable[[str], None]) -> Iterator[Input]:
    from .archives import list_members

    try:
        members = list_members(archive, suffixes)
    except InputError as error:
        yield Input(archive, archive.name, problem=error.cause)
        return
    for member, problem in members:
        # Some Windows tools write backslashes.
        place = PureWindowsPath(member)
        if _is_wanted(place.name, archive / place.parent.as_posix(), suffixes, ignored):
            yield Input(archive, place.as_posix(), member, problem)


@dataclass
class _Walk:
    top: Path
    closed: set[Path]
    """Real paths of folders that are not to be entered, or not again."""
    suffixes: tuple[str, ...]
    left_out: Callable[[Path], bool]
    ignored: Callable[[str], None]

    def below(self, folder: Path, prefix: str) -> Iterator[Input]:
        # Only names are held, since one folder may have all the files of a corpus.
        names, folders = [], set()
        try:
            with os.scandir(folder) as entries:
                for entry in entries:
                    if is_folder(entry) if entry.is_symlink() else entry.is_dir():
                        folders.add(entry.name)
                    elif _is_wanted(entry.name, folder, self.suffixes, self.ignored) and (
                        entry.is_symlink() or entry.is_file()
                    ):
                        names.append(entry.name)
        except OSError as error:
            yield Input(folder, prefix.rstrip("/") or folder.name, problem=f"cannot read the folder: {error.strerror}")
            return
        names += folders
        names.sort(reverse=True)
        while names:
            name = names.pop()
            if name not in folders:
                yield Input(folder / name, prefix + name)
            elif self._enters(folder / name):
                yield from self.below(folder / name, f"{prefix}{name}/")

    def _enters(self, folder: Path) -> bool:
        """A link is followed unless that would give some files twice."""
        real = folder.resolve()
        is_link = os.path.islink(folder)  # noqa: PTH114
        if real in self.closed or folder.name.endswith(PARTIAL_SUFFIX) or (is_link and real.is_relative_to(self.top)):
            return False
        if not real.is_relative_to(self.top):
            self.closed.add(real)
        return not self.left_out(folder)
