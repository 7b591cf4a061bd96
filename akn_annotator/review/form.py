"""The columns of a corrections file, and the cells that must come back from a spreadsheet unharmed.

`assets/corrections-file.js` writes the same form in the browser.
"""

import re
from collections.abc import Collection, Iterator
from decimal import Decimal
from itertools import count

from ..marks.judgment import Mark
from ..marks.kinds import AMOUNT, QUANTITY, as_text
from ..text.normalize import GAP, LINE_BREAK

FORMAT = 2
COLUMNS = (
    *("format", "file", "kind", "field", "text", "label", "value", "currency", "decision", "confidence", "note"),
    *("context", "reviewer", "reviewer_label"),
    *("label_was", "value_was", "currency_was", "value_exact", "reviewed_was", "made"),
    *("collection", "language", "country", "taxonomy", "occurrence", "start", "end", "anchor"),
)
"""The paragraph's columns follow, as many as the longest needs."""
CONFIRM, REJECT, WITHDRAW = "confirm", "reject", "withdraw"

SHIELD = "> "
"""A spreadsheet leaves a cell alone that starts so, even if the rest is `£500.00` or `1 March`."""
PIECE = 16_000
"""Excel cuts a cell at 32,767 UTF-16 units, and a character may take two."""
EXCERPT = 2_000
"""The most characters in a cell that is only there to be read."""
_LONGEST_NAME = 200
ESCAPES = {"\\": "\\\\", GAP: "\\t", LINE_BREAK: "\\n"}
_ESCAPING = str.maketrans(ESCAPES)
_UNESCAPED = {escape: character for character, escape in ESCAPES.items()}


def paragraph_columns() -> Iterator[str]:
    yield "paragraph"
    yield from (f"paragraph_{number}" for number in count(2))


def shielded(text: str) -> list[str]:
    """The text as cells. A piece never ends with a space, which a spreadsheet may trim."""
    pieces = re.findall(f"(?s).{{1,{PIECE}}}(?<! )", text)
    return [SHIELD + piece.translate(_ESCAPING) for piece in pieces]


def unshielded(cell: str) -> str:
    if not cell.startswith(SHIELD):
        return cell
    return re.sub(r"\\.", lambda match: _UNESCAPED.get(match[0], match[0]), cell.removeprefix(SHIELD))


def checked_reviewer(name: str) -> str:
    """Raises ValueError for a language model's name that could not stand in XML and in a message."""
    if not (name and name == name.strip() and name.isprintable() and len(name) <= _LONGEST_NAME):
        raise ValueError(f"{name[:40]!r} cannot name a model; give up to {_LONGEST_NAME} printable characters")
    return name


def kind_of(mark: Mark, declared: Collection[str]) -> str:
    """The name of a declared kind. Any other mark goes by its element, and a quantity as an amount."""
    return mark.kind if mark.kind in declared else AMOUNT if mark.element == QUANTITY else mark.element


def value_text(value: Decimal | str | None) -> str:
    return "" if value is None else as_text(value)


def file_cell(file: str) -> str:
    """A path as a cell. Readers trim a cell, so a space at its start becomes `\\x20`."""
    return re.sub("^ ", r"\\x20", file)
