"""The tables of an index, which are also those of an export."""

from decimal import Decimal
from pathlib import Path

from .money import EXACT

FORMAT = 1
"""The version of these tables, and of the JSON and RDF that are made from them."""

_WHOLE_DIGITS, _DECIMALS = 22, 10
# Six of the 38 digits are left free, so that a total does not overflow.
NUMBER = f"DECIMAL(38, {_DECIMALS})"
NUMBER_LIMITS = f"{_WHOLE_DIGITS} digits before the point and {_DECIMALS} after it"

Columns = dict[str, str]
"""Names and SQL types."""


def _columns(names: str, **types: str) -> Columns:
    return {name: types.get(name, "VARCHAR") for name in names.split()}


_PLACED = {"number": "INTEGER", "sentence_number": "INTEGER", "confidence": "DOUBLE"}
TABLES = {
    "judgments": _columns("key collection file uri title court date language country models", date="DATE"),
    "parties": _columns("name role"),
    "sentences": _columns("number part paragraph role confidence marked_by text", **_PLACED),
    "amounts": _columns(
        "number text value currency unit euro normalized taxonomy class class_path confidence marked_by"
        " sum_number part paragraph role sentence_number sentence",
        value=NUMBER,
        euro=NUMBER,
        sum_number="INTEGER",
        **_PLACED,
    ),
    "sums": _columns(
        "number value currency taxonomy class class_path mentions", number="INTEGER", value=NUMBER, mentions="INTEGER"
    ),
    "marks": _columns(
        "number text value kind taxonomy class class_path confidence marked_by"
        " part paragraph role sentence_number sentence",
        **_PLACED,
    ),
    "findings": _columns("kind taxonomy name value confidence explanation", confidence="DOUBLE"),
}
"""Those that have rows for each judgment."""

CLASSES = _columns("taxonomy kind name parent level class_path iri label", level="INTEGER")


def fitting(value: object) -> Decimal | None:
    """The value if it is a number that NUMBER holds exactly. DuckDB would round any other, or fail."""
    if not isinstance(value, Decimal) or not value.is_finite() or value.adjusted() >= _WHOLE_DIGITS:
        return None
    return value if EXACT.remainder(EXACT.scaleb(value, _DECIMALS), 1) == 0 else None


def literal(path: Path) -> str:
    """A path in SQL, for the statements that take no parameters."""
    return "'" + str(path.absolute()).replace("'", "''") + "'"
