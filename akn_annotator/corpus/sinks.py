"""The one routine that keeps an index, a report or a repository in step with annotated files."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from ..akn.read import read
from ..engine.resources import Resources
from ..errors import InputError
from ..files.collection import FileKey, Member
from ..files.sweep import Changes, Sweep
from ..marks.judgment import Judgment
from ..marks.signatures import Signature
from ..version import code_digest
from .header_facts import HeaderFacts
from .holdings import Holdings, Version
from .tables import remarks

T = TypeVar("T")
Prepare = Callable[[Member, bytes, Sequence[Judgment], str], T]
_BATCH_BYTES = 5 << 20


class Delivery(NamedTuple, Generic[T]):
    """What a sink is to store of one file."""

    member: Member
    version: str
    content: T
    notes: Sequence[str]


class Sink(ABC, Generic[T]):
    """A store of what was made from annotated files. `put`, `remove` and `finish` may raise InputError."""

    recipe: str
    """It changes whenever the same file would be stored in another way."""
    prepare: Prepare[T]
    """Makes the content to store from a file, its bytes, its judgments and its version. It runs in workers."""
    batch_size = 1
    is_dry_run = False
    needs_styles = False
    """Whether `prepare` reads the documents' `styling`."""

    @abstractmethod
    def versions(self, collections: Collection[str]) -> Mapping[FileKey, str | None]:
        """The version of each file that it held of these collections before the run; None where it cannot tell.

        It may give the files of its other collections too, so that twins among them are reported.
        """

    @abstractmethod
    def put(self, deliveries: Sequence[Delivery[T]]) -> Mapping[Member, str]:
        """Store each in the place of any earlier version. Returns the cause for each file that failed."""

    @abstractmethod
    def remove(self, key: FileKey) -> None: ...

    def is_untouched(self, member: Member) -> bool:
        """Whether it can tell, without opening the file, that the file has not changed since it was stored."""
        return False

    def keep(self, member: Member) -> None:
        """Called for a file that was opened and found unchanged."""

    def holds(self, delivery: Delivery[T]) -> bool:
        """Whether this very content is stored. Asked only of a file whose version it cannot tell."""
        return False

    def has_moved_away(self, collection: str) -> bool:
        """Whether it knows where the files of a collection were, and they are there no longer."""
        return False

    def finish(self) -> None:
        """Called once after the last change."""


class _Pending(NamedTuple):
    member: Member
    held: Version

    def __str__(self) -> str:
        return str(self.member)


def synchronise(
    sweep: Sweep,
    sink: Sink[T],
    *,
    prune: bool = False,
    force: bool = False,
    again: bool = False,
    resources: Resources | None = None,
) -> Changes:
    """Store the new and revised files, or with `again` all of them, and follow those that moved.

    `prune` removes the files that are gone, and `force` lets it empty a folder. A file that fails keeps the
    version that the sink has. `resources` give the languages in which headers are read.
    """
    if not sink.is_dry_run:
        sweep.remember()
    holdings = Holdings(sweep, sink.versions, sink.remove)
    _store(sweep, HeaderFacts((resources or Resources()).languages), sink, holdings, again=again)
    if not sink.is_dry_run:
        holdings.adopt(sink.has_moved_away)
    refusal = holdings.settle(prune=prune, force=force)
    try:
        sink.finish()
    except InputError as error:
        sweep.changes.failed.append(error)
    if refusal:
        raise refusal
    return sweep.changes


def _store(sweep: Sweep, facts: HeaderFacts, sink: Sink[T], holdings: Holdings, *, again: bool) -> None:
    changes, held, recipe = sweep.changes, holdings.earlier, f"{sink.recipe}.{code_digest()[:8]}"
    waiting: list[Delivery[T]] = []

    def pending() -> Iterator[_Pending]:
        for member in sweep:
            version = Version.parse(None if again else held.get(member.place))
            if sink.is_untouched(member) and version.recipe == recipe:
                changes.unchanged += 1
                holdings.current[member.place] = version
            else:
                yield _Pending(member, version)

    def flush() -> None:
        try:
            causes = sink.put(waiting) if waiting else {}
        except InputError as error:
            causes = {delivery.member: str(error) for delivery in waiting}
        for member, version, _, notes in waiting:
            if member in causes:
                changes.failed.append(InputError(causes[member], member))
                continue
            changes.note(member, notes)
            (changes.replaced if member.place in held else changes.added).append(member.key())
            holdings.current[member.place] = Version.parse(version)
        waiting.clear()

    size = 0
    prepared = partial(_prepared, recipe, facts, sink.prepare, sink.needs_styles)
    for (member, version), (delivery, length) in sweep.map(prepared, pending(), lambda each: each.member):
        try:
            if delivery is None or (not again and held.get(member.place, "") is None and sink.holds(delivery)):
                changes.unchanged += 1
                holdings.current[member.place] = Version.parse(delivery.version) if delivery else version
                sink.keep(member)
                continue
        except InputError as error:
            changes.failed.append(InputError(str(error), member))
            continue
        waiting.append(delivery)
        if (size := size * (len(waiting) > 1) + length) >= _BATCH_BYTES or len(waiting) >= sink.batch_size:
            flush()
    flush()


def _prepared(
    recipe: str, facts: HeaderFacts, prepare: Prepare[T], styles: bool, item: _Pending
) -> tuple[Delivery[T] | None, int]:
    """The delivery, unless the sink has this version; and the file's size."""
    data = item.member.source.read()
    digest = hashlib.sha256(data).hexdigest()
    if (recipe, digest) == (item.held.recipe, item.held.digest):
        return None, len(data)
    judgments = facts.complete(read(data, name=str(item.member), styles=styles))
    version = str(Version(recipe, Signature.of_file(judgments), digest))
    return Delivery(item.member, version, prepare(item.member, data, judgments, version), remarks(judgments)), len(data)
