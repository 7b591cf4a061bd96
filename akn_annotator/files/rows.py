"""A row of a CSV or JSON Lines file, with its line for messages, and the numbers that a cell may mean."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import InputError

_NUMBER = re.compile(
    r"""(?P<whole>[-+]?(?:[0-9]+|[1-9][0-9]{0,2}(?P<group>[., '])(?:[0-9]{2,3}(?P=group))*[0-9]{3}))
        (?:(?!(?P=group))[.,](?P<fraction>[0-9]+))?(?P<exponent>[eE][-+]?[0-9]{1,2})?""",
    re.VERBOSE,
)
_AMBIGUOUS = re.compile(r"[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_SIGNS = str.maketrans("\xa0\u202f\u2009’−", "   '-")


def readings(text: str) -> list[Decimal]:
    """List every number that a cell may mean: two for `1,234`, none for a word."""
    text = text.strip().translate(_SIGNS)
    if _AMBIGUOUS.fullmatch(text):
        return [Decimal(re.sub("[.,]", mark, text)) for mark in ("", ".")]
    if not (match := _NUMBER.fullmatch(text)):
        return []
    whole = re.sub("[., ']", "", match["whole"])
    return [Decimal(f"{whole}.{match['fraction'] or ''}{match['exponent'] or ''}")]


class Origin(NamedTuple):
    file: str
    line: int | None = None

    def error(self, cause: str) -> InputError:
        return InputError(cause, self.file, self.line)

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file


@dataclass(frozen=True)
class Row:
    """A row's fields by name, in any letter case. An empty field counts as a missing one."""

    fields: Mapping[str, Any]
    origin: Origin

    @staticmethod
    def of(fields: object, origin: Origin) -> "Row":
        if not isinstance(fields, Mapping):
            raise origin.error(f'an object such as {{"text": …, "label": …}} was expected, not {_shown(fields)}')
        return Row({name.strip().lower(): value for name, value in fields.items()}, origin)

    def text(self, name: str) -> str:
        value = self.fields.get(name)
        if isinstance(value, list | dict):
            raise self.error(f'"{name}" must be text, not {_shown(value)}')
        return "" if value is None else str(value)

    def word(self, *names: str) -> str:
        """The first of these fields that the row has, without blanks around it."""
        return next((self[name] for name in names if name in self.fields), "")

    def __getitem__(self, name: str) -> str:
        value = self.fields.get(name, "")
        return (value if isinstance(value, str) else self.text(name)).strip()

    def error(self, cause: str) -> InputError:
        return self.origin.error(cause)

    def decimal(self, name: str) -> Decimal | None:
        """Read a field as a number, or None if it is empty. Raises InputError unless it means exactly one number."""
        if not (text := self[name]):
            return None
        found = readings(text)
        if not found:
            raise self.error(f"{name} {text!r} is not a number; write it like 1234.50")
        if len(found) > 1:
            raise self.error(f"{name} {text!r} may mean {found[0]} or {found[1]}; write {found[0]} or {found[1]}0")
        return found[0]

    def integer(self, name: str) -> int | None:
        """Read a whole number, or None if the field is empty. A spreadsheet's `1,234` or `1234.00` is accepted."""
        if not (text := self[name]):
            return None
        if len(text) < 19 and text.isascii() and text.isdecimal():
            return int(text)
        found = readings(text)
        if not found or found[0] != int(found[0]):
            raise self.error(f"{name} {text!r} is not a whole number")
        return int(found[0])

    def children(self, name: str) -> list["Row"]:
        if not isinstance(value := self.fields[name], list):
            raise self.error(f'"{name}" must be a list of objects, not {_shown(value)}')
        return [
            Row.of({"text": child} if isinstance(child, str) and name == "sentences" else child, self.origin)
            for child in value
        ]


def _shown(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)[:40]


def json_rows(path: Path, skip: Callable[[InputError], None] | None = None) -> Iterator[Row]:
    """Yield the rows of a JSON Lines file. A faulty line raises InputError, unless `skip` is given to take that."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}", path) from error
    if data.startswith(b"PK"):
        raise InputError('not text: save a workbook as "CSV UTF-8", and give a model with --model or --update', path)
    for number, line in enumerate(data.splitlines(), 1):
        try:
            yield from _json_row(line, Origin(str(path), number))
        except InputError as error:
            if not skip:
                raise
            skip(error)


def _json_row(line: bytes, origin: Origin) -> list[Row]:
    try:
        return [Row.of(json.loads(text), origin)] if (text := line.decode("utf-8-sig").strip()) else []
    except UnicodeDecodeError as error:
        raise origin.error("not UTF-8; save the file in that encoding") from error
    except json.JSONDecodeError as error:
        cause = f"broken JSON at column {error.colno}: {error.msg}; write one whole object on each line"
        raise origin.error(cause) from error
    except (RecursionError, ValueError) as error:
        raise origin.error(f"broken JSON: {error}") from error
