"""Reading every annotated file of a sweep once, for the commands that keep no store."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from typing import TypeVar

from ..akn.read import read
from ..engine.resources import Resources
from ..files.collection import Member
from ..files.sweep import Sweep
from ..marks.judgment import Judgment
from ..marks.signatures import Signature, twins
from .header_facts import FIELDS, HeaderFacts
from .tables import remarks

T = TypeVar("T")


def read_all(
    sweep: Sweep, resources: Resources, use: Callable[[Member, Sequence[Judgment]], T], fields: Collection[str] = FIELDS
) -> Iterator[tuple[Member, T]]:
    """Run `use` in workers on each file's judgments. Failures, remarks and twins go to the sweep's changes.

    `fields` are those of the metadata that `use` needs, and that are read from the header where they are missing.
    """
    signatures, facts = [], HeaderFacts(resources.languages, fields)
    for member, (result, signature, notes) in sweep.map(partial(_read, facts, use), sweep, lambda member: member):
        signatures.append((str(member), signature))
        sweep.changes.note(member, notes)
        yield member, result
    for name, first, message in twins(signatures):
        sweep.changes.note(name, [message.format(first)])


def _read(
    facts: HeaderFacts, use: Callable[[Member, Sequence[Judgment]], T], member: Member
) -> tuple[T, Signature, list[str]]:
    judgments = facts.complete(read(member.source.read(), name=str(member)))
    return use(member, judgments), Signature.of_file(judgments), remarks(judgments)
