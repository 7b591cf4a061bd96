"""An annotated file, in the forms in which a repository can store it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from lxml import etree

from ...akn.parse import parse
from ...files.collection import Member
from ...marks.judgment import Judgment
from ..json_lines import as_json
from ..schema import Schema
from ..tables import concepts_in, tabulate
from ..turtle import PREFIXES, as_turtle


@dataclass(frozen=True)
class Publication:
    member: Member
    data: bytes
    judgments: Sequence[Judgment]
    version: str
    """A value that changes when the file does. Storing it with an entry avoids resending an unchanged file."""
    schema: Schema

    @property
    def key(self) -> str:
        """The key of the file and of its first judgment: the collection, a slash and the path."""
        return self.member.key()

    def canonical_xml(self) -> bytes:
        return canonical_xml(self.data, str(self.member))

    def as_json(self) -> Iterator[tuple[str, bytes]]:
        """Each judgment's key and its line of `export --format jsonl`, with `version`."""
        for at, judgment in enumerate(self.judgments):
            tables = tabulate(judgment, self.member, at, self.schema)
            yield self.member.key(at), as_json(tables, {"version": self.version})

    def as_turtle(self) -> Iterator[tuple[str, bytes]]:
        """Each judgment's key and its part of `export --format turtle`, with `version`."""
        for at, judgment in enumerate(self.judgments):
            turtle = as_turtle(
                tabulate(judgment, self.member, at, self.schema), concepts_in(judgment), {"version": self.version}
            )
            yield self.member.key(at), PREFIXES.encode() + turtle


def canonical_xml(data: bytes, name: str | None = None) -> bytes:
    """Canonical XML with comments, which has no DOCTYPE for a server to follow. Raises InputError."""
    return etree.tostring(parse(data, name).root.getroottree(), method="c14n")
