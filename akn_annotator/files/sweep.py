"""One pass over annotated files, and what came of it."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple, TypeVar

from ..errors import InputError, UsageError
from .collection import FileKey, Member, Selection, select
from .identity import Identity, automatic_name, identify, original_of, read_identity, save_identity
from .inputs import has_record, is_folder, storable
from .workers import check_jobs, map_in_workers

Paths = str | Path | Iterable[str | Path]
T = TypeVar("T")
R = TypeVar("R")
LEFT_OUT = "left out, as it is the output folder of an earlier run; name it as an input to include it"


@dataclass
class Changes:
    """What `index`, `export` or `publish` did. Files are named by their keys: collection and path."""

    added: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    gone: list[str] = field(default_factory=list)
    """The files that are no longer in their folders, but are still held because nothing was pruned."""
    unchanged: int = 0
    failed: list[InputError] = field(default_factory=list)
    notes: dict[str, list[str]] = field(default_factory=dict)
    """What the user should know, each with the files that it is true of."""

    def note(self, member: object, messages: Iterable[str]) -> None:
        for message in messages:
            self.notes.setdefault(message, []).append(str(member))


class Alias(NamedTuple):
    """Another collection under which a store may hold the files of a folder."""

    collection: str
    prefix: str
    own: str
    own_prefix: str
    """A path that starts with `prefix` there starts with this in the collection `own`."""
    is_certain: bool = True
    """False if the other collection may also hold the files of another folder."""
    is_guess: bool = False
    """True if nothing says that there ever was such a collection, so that it is not worth asking a server."""


class Sweep:
    """Iterating gives each file once, however often the paths name it or a copy of its folder."""

    def __init__(self, paths: Paths, collection: str | None = None, jobs: int | None = None) -> None:
        self.selections = select([paths] if isinstance(paths, str | Path) else paths, collection)
        self.changes = Changes()
        self._jobs = check_jobs(jobs)
        self._seen: set[FileKey] = set()
        self._unlisted: set[str] = set()
        self._inner: dict[tuple[Path, str], tuple[Identity, str]] = {}
        self._aliases: set[Alias] = set()
        self._folders: dict[str, Path] = {}
        self._copied: set[str] = set()
        """The collections of which a copy has been reported."""
        for selection in self.selections:
            if selection.source.suffix == ".duckdb" and not selection.is_folder:
                raise UsageError(f"{selection.source} is an index; give the annotated files that it was made from")

    def require_files(self) -> None:
        if not any(next(iter(selection), None) for selection in self.selections):
            given = ", ".join(str(selection.source) for selection in self.selections)
            raise UsageError(f"no .xml or .akn files in {given}; give the folder that `annotate` wrote")

    def __iter__(self) -> Iterator[Member]:
        met: set[object] = set()
        for selection in self.selections:
            self._meet(selection.top, selection.identity)
            for member in selection:
                if member.source.problem and not member.source.member:
                    self._unlisted.add(member.collection)
                identity, prefix = self._innermost(selection, member.file.rpartition("/")[0])
                names = {member.place, (identity.name, member.file.removeprefix(prefix)), os.path.abspath(str(member))}  # noqa: PTH100
                if met.isdisjoint(names):
                    met |= names
                    self._seen.add(member.place)
                    yield member
            for folder in sorted(selection.left_out):
                self.changes.note(folder, [LEFT_OUT])

    def _meet(self, top: Path, identity: Identity) -> None:
        first = self._folders.setdefault(identity.name, top)
        other = first if first != top else original_of(top, identity)
        if other and identity.name not in self._copied:
            self._copied.add(identity.name)
            note = (
                f"it and {other} are one collection, {identity.name}, as one is a copy of the other; each path counts"
                " once. To keep both, give the copy another name with --collection"
            )
            self.changes.note(top, [note])

    def _innermost(self, selection: Selection, folder: str) -> tuple[Identity, str]:
        """The nearest collection around a folder of the selection, and that collection's own path in it."""
        if not folder:
            return selection.identity, ""
        if (key := (selection.top, folder)) not in self._inner:
            path = selection.top / folder
            if is_folder(path) and (read_identity(path) or has_record(path)):
                self._inner[key] = (identity := identify(path.resolve())), f"{folder}/"
                self._meet(path.resolve(), identity)
                names = (identity.name, *identity.former)
                self._aliases |= {Alias(name, "", selection.collection, f"{folder}/") for name in names}
            else:
                self._inner[key] = self._innermost(selection, folder.rpartition("/")[0])
        return self._inner[key]

    def aliases(self) -> list[Alias]:
        """After the pass: the former names of the collections, and the collections inside and around them."""
        aliases = set(self._aliases)
        for top, identity in {each.top: each.identity for each in self.selections}.items():
            aliases |= {Alias(name, "", identity.name, "") for name in identity.former}
            aliases |= {Alias(name, "", identity.name, "", False) for name in (*identity.shared, automatic_name(top))}
            for outer in top.parents[:-1]:
                known, prefix = read_identity(outer), f"{storable(top.relative_to(outer).as_posix())}/"
                names = (known.name, *known.former) if known else (automatic_name(outer),)
                aliases |= {Alias(name, prefix, identity.name, "", is_guess=not known) for name in names}
        return sorted(alias for alias in aliases if alias.collection != alias.own)

    def remember(self) -> None:
        """Keep each collection's name in its folder. An empty one may be a mount point, and is left untouched."""
        whole = {each.top: each for each in self.selections if each.is_folder or has_record(each.top)}
        for top, selection in whole.items():
            if next(iter(selection), None):
                save_identity(top, selection.identity)

    def adopt(self, selection: Selection, name: str) -> None:
        """Add to a collection's former names."""
        selection.identity = replace(selection.identity, former=[*selection.identity.former, name])
        self.remember()

    def map(self, function: Callable[[T], R], items: Iterable[T], file: Callable[[T], Member]) -> Iterator[tuple[T, R]]:
        """In worker processes. `file` gives an item's. An item that fails is recorded and left out."""
        for item, result in map_in_workers(function, items, self._jobs, lambda item: file(item).source.size):
            if isinstance(result, InputError):
                self.changes.failed.append(result)
            else:
                yield item, result

    def has_met(self, key: FileKey) -> bool:
        return key in self._seen

    def covering(self, key: FileKey) -> Selection | None:
        """After the pass: the selection in which a stored file should have been met.

        A folder that could not be listed says nothing of its files, so then none of the collection is covered.
        """
        return next((each for each in self.selections if each.covers(*key) and key[0] not in self._unlisted), None)

    def path_of(self, key: FileKey) -> Path | None:
        """Where a file of one of these collections is, or was."""
        return next((each.top / key[1] for each in self.selections if each.collection == key[0]), None)
