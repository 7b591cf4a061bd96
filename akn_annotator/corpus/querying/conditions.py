"""What a query asks for, and the small language of `--amount`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, fields
from datetime import date
from decimal import Decimal

from ...errors import UsageError
from ...files.rows import readings
from ..schema import NUMBER_LIMITS, fitting

_OPERATORS = {">": ">", ">=": ">=", "≥": ">=", "<": "<", "<=": "<=", "≤": "<=", "=": "=", "==": "="}
_OPERATOR = re.compile("([<>=≥≤!]+)")
_FIGURE = re.compile(r"([^\d+−-]*)([-+−]?[0-9](?:[0-9.,'’\s]*[0-9])?)(\D*)")
_CURRENCY_WORDS = {"€": "EUR", "euro": "EUR", "euros": "EUR", "£": "GBP", "lire": "ITL"}
_EXAMPLE = "write it like 'CourtFee>200 EUR'"


@dataclass(frozen=True, kw_only=True)
class Conditions:
    """Each field is the `query` flag of the same name; a sequence stands for a repeated flag."""

    amount: Sequence[str] = ()
    """Such as "CourtFee>200 EUR". Each must be met, by the same amount or by another."""
    role: Sequence[str] = ()
    """Only sentences with one of these roles count, for `amount` and `text` too."""
    status: Sequence[str] = ()
    """Only amounts with one of these statuses count. With "Ordered" alone, a total adds the awards."""
    payer: Sequence[str] = ()
    """Only awards that one of these sides pays count."""
    outcome: Sequence[str] = ()
    """A judgment may have any one of these outcomes."""
    total: Sequence[str] = ()
    """Whether a judgment's total of awards is "Sure" or "Doubtful". It may be either of these."""
    where: Sequence[str] = ()
    """On a task's label, a field or a kind of mark, such as "period=week" or "clause.days>14"."""
    cites: Sequence[str] = ()
    """Such as "[2016] UKSC 42" or "Equality Act 2010~s6". A judgment must cite each."""
    text: Sequence[str] = ()
    party: Sequence[str] = ()
    court: Sequence[str] = ()
    """A judgment may be from any one of these courts."""
    date_from: str | date | None = None
    date_to: str | date | None = None

    def __post_init__(self) -> None:
        for name in (field.name for field in fields(self) if field.default == ()):
            given = getattr(self, name)
            words = (given,) if isinstance(given, str) else tuple(given)
            if not all(word.strip() for word in words):
                raise UsageError(f"--{name} is empty; give it a value or leave it out")
            if any("\ud800" <= sign <= "\udfff" for word in words for sign in word):
                raise UsageError(f"--{name} is not valid text; check the terminal's encoding")
            object.__setattr__(self, name, words)


@dataclass(frozen=True)
class AmountCondition:
    class_name: str
    """Empty for any class. It may start with a taxonomy and a colon."""
    bounds: Sequence[tuple[str, Decimal]]
    """Each bound is an SQL operator and a value."""
    measure: str | None
    """The currency or unit of the bounds, in capitals."""


def parse_amount(text: str) -> AmountCondition:
    """Parse `Class`, `Class>100 EUR`, `>100 EUR` or `Class>=100<200 EUR`. Raises UsageError."""

    def error(cause: str) -> UsageError:
        return UsageError(f"--amount {text!r}: {cause}")

    name, *rest = (piece.strip() for piece in _OPERATOR.split(text))
    bounds, measures = [], set()
    for operator, figure in zip(rest[::2], rest[1::2], strict=True):
        if operator not in _OPERATORS:
            raise error(f"{operator} is no comparison sign; use >, >=, <, <= or =")
        match = _FIGURE.fullmatch(figure)
        values = readings(match[2]) if match else []
        if not match or not values:
            raise error(f"no number follows {operator}; {_EXAMPLE}")
        if len(values) > 1:
            raise error(f"{match[2]} may mean {values[0]} or {values[1]}; write {values[0]} or {values[1]}0")
        if fitting(values[0]) is None:
            raise error(f"a number may have {NUMBER_LIMITS}")
        bounds.append((_OPERATORS[operator], values[0]))
        measures |= {word.strip() for word in (match[1], match[3])} - {""}
    named = {_CURRENCY_WORDS.get(word.lower(), word).upper() for word in measures}
    if len(named) > 1:
        raise error(f"give the figure in digits, and one currency; {_EXAMPLE}")
    return AmountCondition(name, bounds, next(iter(named), None))
