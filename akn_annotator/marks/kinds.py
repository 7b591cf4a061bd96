"""A kind of mark: its element, its typed fields, and the kinds that it may lie inside or hold."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from datetime import date
from decimal import Decimal
from typing import Any
from urllib.parse import quote

from ..errors import UsageError, advice

AMOUNT, ROLE = "amount", "role"
SENTENCE, JUDGMENT = "sentence", "judgment"
"""The targets of a task that are not kinds of mark."""
CITATION, IDENTIFIER = "citation", "identifier"
"""The kind of mark that queries for authorities read, and its field for the normal form of what is cited."""
CITATION_URN = "urn:akn-annotator:citation:"
"""The start of the address of what has no public one."""
CITED_AS = "CitedAs"
"""The class of the finding that gives, in the tables, an identifier by which the judgment itself is cited."""
QUANTITY = "quantity"
ANY_KIND = "*"
TOTAL, PART_OF, RANGE = "hasMultipleEnumeration", "partOf", "range"
"""The fields of an amount that say how it is counted: it is a total; the value of the total that it is a part of;
and which end of a range it is, LOW or HIGH."""
LOW, HIGH = "from", "to"
VALUE_ATTRIBUTES = {QUANTITY: "normalized", "date": "date", "ref": "href"}
"""The standard's attribute for each element's value. Any other element uses `ann:value`."""
ELEMENTS = (*VALUE_ATTRIBUTES, "entity", "concept", "term")
NAME = re.compile(r"[A-Za-z][A-Za-z0-9_-]*")
RESERVED = {"by", "best", "confidence", "continues", "currency", "reviewer", "unit", "value"}
"""Our own attributes, which no field or task may be named after."""
FIELD_TYPES = (str, int, bool, Decimal, date)


@dataclass(frozen=True)
class MarkKind:
    """The declaration of a kind of mark. Several plugins may declare the same kind, each adding its own fields."""

    name: str
    element: str = QUANTITY
    _: KW_ONLY
    fields: Mapping[str, type] = field(default_factory=dict)
    """The properties that its marks may have, each with one of FIELD_TYPES."""
    inside: Collection[str] = ()
    holds: Collection[str] = ()
    """The kinds that may lie inside it. "*" stands for every other kind."""
    table: str = ""
    """Its table in an index or an export. By default, its name with an s."""


def merged_kinds(declared: Iterable[MarkKind]) -> dict[str, MarkKind]:
    """Merge the plugins' declarations by name, with the amount first. Raises UsageError for a faulty one."""
    kinds = {AMOUNT: MarkKind(AMOUNT, fields={TOTAL: bool, PART_OF: Decimal, RANGE: str})}
    for kind in declared:
        old = kinds.get(kind.name, kind)
        if not NAME.fullmatch(kind.name) or kind.name in (ROLE, SENTENCE, JUDGMENT):
            raise UsageError(f"{kind.name!r} cannot name a kind of mark; use other letters, digits and hyphens")
        if kind.element not in ELEMENTS or kind.element != old.element:
            choices = advice(kind.element, ELEMENTS) if old is kind else f"it is already a {old.element}"
            raise UsageError(f"the kind {kind.name} cannot have the element {kind.element}; {choices}")
        for name, own in kind.fields.items():
            if (
                not NAME.fullmatch(name)
                or name in RESERVED
                or own not in FIELD_TYPES
                or old.fields.get(name, own) != own
            ):
                types = ", ".join(each.__name__ for each in FIELD_TYPES)
                raise UsageError(f"the field {name!r} of {kind.name} needs a name of its own, and one type of {types}")
        if old.table and kind.table not in ("", old.table):
            raise UsageError(f"the kind {kind.name} cannot have the table {kind.table}; it already has {old.table}")
        inside, holds, fields = (*old.inside, *kind.inside), (*old.holds, *kind.holds), {**old.fields, **kind.fields}
        table = old.table if kind.name == AMOUNT else old.table or kind.table
        kinds[kind.name] = replace(old, fields=fields, inside=inside, holds=holds, table=table)
    return kinds


def may_hold(kinds: Mapping[str, MarkKind], outer: str, inner: str) -> bool:
    holds = kinds[outer].holds if outer in kinds else ()
    allowed = inner in holds or ANY_KIND in holds or (inner in kinds and outer in kinds[inner].inside)
    return allowed and outer != inner


def citation_urn(identifier: str | None) -> str:
    return CITATION_URN + (quote(identifier, safe="") if identifier else "unresolved")


def as_text(value: object) -> str:
    """Format a value as it is written in the XML."""
    return f"{value:f}" if isinstance(value, Decimal) else str(value).lower() if isinstance(value, bool) else str(value)


def as_type(text: str, kind: type) -> Any:
    """The inverse of `as_text`. Raises ValueError if the text is not of that type."""
    try:
        if kind is bool:
            return {"true": True, "false": False}[text.lower()]
        value = date.fromisoformat(text) if kind is date else kind(text)
        if isinstance(value, Decimal) and not (value.is_finite() and abs(value.adjusted()) < 100):
            raise ValueError(text)
    except (KeyError, ValueError, ArithmeticError):
        examples = {bool: "true or false", int: "a whole number", date: "a date as YYYY-MM-DD"}
        raise ValueError(f"{text!r} is not {examples.get(kind, 'a number such as 1234.50')}") from None
    return value
