"""The rows that `review` writes: the cells that tie each to its place, and their order in a file."""

from collections.abc import Collection, Mapping
from itertools import islice
from typing import NamedTuple

from ..files.collection import Member
from ..marks.corrections import Correction
from ..marks.judgment import Judgment
from . import form

Cells = dict[str, object]
ROW_FIELDS = "title", "country"
"""The fields of a judgment's metadata that a row may show, and that its header may supply."""


class FormRow(NamedTuple):
    cells: Mapping[str, object]
    paragraph: str

    def by_column(self, shared: Collection[str]) -> Cells:
        """`shared` has the paths that occur in several collections. Only a row for one of those names its own."""
        collection = {} if self.cells["file"] in shared else {"collection": None}
        pieces = zip(form.paragraph_columns(), form.shielded(self.paragraph), strict=False)
        return {**self.cells, **collection, **dict(pieces)}


def width_of(paragraph: str) -> int:
    """How many cells a paragraph takes."""
    return len(form.shielded(paragraph)) if len(paragraph) > form.PIECE else 1


def header(width: int) -> list[str]:
    return [*form.COLUMNS, *islice(form.paragraph_columns(), width)]


def place_cells(place: Correction, judgment: Judgment, member: Member) -> Cells:
    paragraph, start, end, document = place.block, place.start, place.end, judgment.document
    return {
        "format": form.FORMAT,
        "file": form.file_cell(member.file),
        "collection": member.collection,
        "language": document.language,
        "country": document.country,
        "kind": place.target,
        "text": excerpt(paragraph[start:end] or document.metadata.title),
        "occurrence": place.occurrence,
        "reviewed_was": "no",
        "anchor": form.SHIELD + place.anchor,
        **({"start": start, "end": end} if paragraph else {}),
    }


def excerpt(text: str) -> str:
    return " ".join(text[: form.EXCERPT].split())
