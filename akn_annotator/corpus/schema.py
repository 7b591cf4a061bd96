"""The tables of an index, which are also those of an export."""

import hashlib
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import reduce
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from .money import EXACT

if TYPE_CHECKING:
    from ..marks.judgment import Judgment

FORMAT = 2
"""The version of these tables, and of the JSON and RDF that are made from them."""

_WHOLE_DIGITS, _DECIMALS = 22, 10
# Six of the 38 digits are left free, so that a total does not overflow.
NUMBER = f"DECIMAL(38, {_DECIMALS})"
NUMBER_LIMITS = f"{_WHOLE_DIGITS} digits before the point and {_DECIMALS} after it"

Columns = dict[str, str]
"""The SQL type of each column, by name."""

_TYPES = {"confidence": "DOUBLE", "date": "DATE", "doubtful": "BOOLEAN"}
_TYPES |= dict.fromkeys(["number", "mentions", "level"], "INTEGER")
"""The SQL type that the last word of a column's name implies."""


def _columns(names: str, **types: str) -> Columns:
    """Give each named column its SQL type, which is text unless `types` or the name implies another."""
    return {name: types.get(name) or _TYPES.get(name.rpartition("_")[2], "VARCHAR") for name in names.split()}


_CLASS = "taxonomy class class_path"
_PLACE = "part paragraph role sentence_number sentence inside inside_number properties"
TABLES = {
    "judgments": _columns(
        "key collection file uri title court date language country models"
        " outcome outcome_confidence outcome_by outcome_evidence total_confidence doubtful doubt"
    ),
    "parties": _columns("name role"),
    "sentences": _columns("number part paragraph role confidence marked_by text properties"),
    "amounts": _columns(
        f"number text value currency unit euro normalized {_CLASS} confidence marked_by sum_number {_PLACE}",
        value=NUMBER,
        euro=NUMBER,
    ),
    "sums": _columns(
        f"number value currency {_CLASS} mentions counted totals divides rest",
        value=NUMBER,
        counted=NUMBER,
        rest=NUMBER,
    ),
    "awards": _columns(
        f"number text value currency euro times period lump_sum lump_euro payer {_CLASS} confidence total_confidence"
        " doubtful marked_by amount_number part paragraph sentence_number sentence",
        **dict.fromkeys(["value", "euro", "lump_sum", "lump_euro"], NUMBER),
        times="BIGINT",
    ),
    "marks": _columns(f"number text value kind {_CLASS} confidence marked_by {_PLACE}"),
    "findings": _columns("kind taxonomy name value confidence explanation task marked_by"),
}
"""The tables that have rows for each judgment, before plugins add to them."""
CLASSES = _columns("taxonomy kind name parent level class_path iri label")
# The columns that a query gives of the judgments, amounts and sentences that match.
MATCHED_JUDGMENT = ["key", "collection", "file", "path", "uri", "title", "court", "date", "language"]
MATCHED_ORDER = ["outcome", "doubtful"]
MATCHED_MARK = ["taxonomy", "class", "value", "currency", "unit", "euro", "confidence", "text"]
MATCHED_PLACE = ["part", "paragraph", "role", "sentence"]


class Schema(NamedTuple):
    """The tables, with those of the declared kinds of mark, and a column for each field and task."""

    tables: dict[str, Columns]
    kinds: dict[str, str]
    """The table of each declared kind."""
    supplements: Sequence[Callable[["Judgment"], "Judgment"]] = ()

    def supplemented(self, judgments: Sequence["Judgment"]) -> list["Judgment"]:
        """The judgments with the marks and findings that plugins add for the tables, such as a publisher's links.

        A mark on struck text is left out, unless a person made it.
        """
        added = (reduce(lambda judgment, add: add(judgment), self.supplements, each) for each in judgments)
        return [judgment.without_struck_marks() for judgment in added]

    @property
    def version(self) -> str:
        ordered = sorted(self.kinds.items()), sorted((name, sorted(own.items())) for name, own in self.tables.items())
        return f"{FORMAT}:{hashlib.sha256(repr(ordered).encode()).hexdigest()[:8]}"

    def added_to(self, table: str) -> Columns:
        """The columns of a table that come from fields and tasks."""
        own = self.tables[table]
        base = TABLES.get(table) or TABLES["amounts" if "sum_number" in own else "marks"]
        return {name: kind for name, kind in own.items() if name not in base}


def column_name(name: str) -> str:
    return name.replace("-", "_")


def fitting(value: object) -> Decimal | None:
    """Return the value if NUMBER holds it exactly, or else None. DuckDB would round such a value, or fail."""
    if not isinstance(value, Decimal) or not value.is_finite() or value.adjusted() >= _WHOLE_DIGITS:
        return None
    return value if EXACT.remainder(EXACT.scaleb(value, _DECIMALS), 1) == 0 else None


def literal(path: Path) -> str:
    """Quote a path as an SQL string, for the statements that take no parameters."""
    return "'" + str(path.absolute()).replace("'", "''") + "'"
