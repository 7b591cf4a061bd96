"""The annotated files that a reviewer is shown, each with the output folder that its corrections are for."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ..collection import Member, Selection, select


@dataclass(frozen=True)
class Source:
    member: Member
    folder: str
    """The collection's name as its place gives it, which `annotate` can check whatever `--collection` says."""

    def __str__(self) -> str:
        return self.member.source.name


def sources(selections: Iterable[Selection]) -> Iterator[Source]:
    """Each file once, even if the paths that were given overlap."""
    seen = set()
    for selection in selections:
        folder = select([selection.source])[0].collection
        for member in selection:
            if member.key() not in seen:
                seen.add(member.key())
                yield Source(member, folder)


class SharedFiles:
    """Finds the paths that several output folders have. Only a correction to one of those names its folder."""

    def __init__(self) -> None:
        self._folders: dict[str, set[str]] = defaultdict(set)

    def add(self, folder: str, file: str) -> None:
        self._folders[folder].add(file)

    def found(self) -> set[str]:
        seen: set[str] = set()
        shared: set[str] = set()
        for files in self._folders.values():
            shared |= seen & files
            seen |= files
        return shared
