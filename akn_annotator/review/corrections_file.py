"""Reading a corrections file. A row counts if a person changed it or wrote a decision, or a model answered it."""

from collections.abc import Collection
from dataclasses import replace
from decimal import Decimal
from itertools import takewhile
from pathlib import Path
from unicodedata import normalize

from ..errors import InputError, UsageError
from ..files.rows import Row, readings
from ..files.spreadsheet import has_columns, read_rows
from ..marks.anchors import Anchor
from ..marks.awards import AWARD, NO, PAYER, PERIOD, STATUS, TIMES, YES
from ..marks.corrections import Correction, Seen
from ..marks.currencies import checked_currency
from ..marks.kinds import AMOUNT, ELEMENTS, JUDGMENT, QUANTITY, SENTENCE, TOTAL
from .form import CONFIRM, FORMAT, REJECT, WITHDRAW, checked_reviewer, paragraph_columns, unshielded

_NEEDED = ("file", "kind", "label", "paragraph", "start", "end")
_KINDS = (SENTENCE, AMOUNT, *(name for name in ELEMENTS if name != QUANTITY), JUDGMENT)
_DECISIONS = {
    "": "",
    **dict.fromkeys([CONFIRM, "confirmed", "ok", "yes"], CONFIRM),
    **dict.fromkeys([REJECT, "rejected"], REJECT),
    **dict.fromkeys([WITHDRAW, "withdrawn", "undo"], WITHDRAW),
}
_TRUTHS = {
    word: truth
    for truth, typed, saved in (
        (YES, "yes y sì si sí ja oui sim", "1 true vero wahr vrai verdadero verdadeiro waar prawda pravda sant sand"),
        (NO, "no n nein non não nao", "0 false falso falsch faux onwaar fałsz nepravda falskt falsk"),
    )
    for word in (*typed.split(), *saved.split())
}
"""The words for true and false that people type, and those that spreadsheets save in their own languages."""
_SPREADSHEET_DIGITS = 15


def is_corrections_file(path: str | Path) -> bool:
    return has_columns(path, _NEEDED)


def read_corrections(path: str | Path, kinds: Collection[str] | None = None) -> list[Correction]:
    """The decisions in a file from `review` or from a report's pages. Any faulty row raises UsageError.

    A row may name one of the declared `kinds` of mark. Without them, a file of format 2 may name any.
    """
    try:
        return [decided for row in read_rows(path, _NEEDED) if (decided := _decided(row, kinds))]
    except InputError as error:
        raise UsageError(str(error)) from error


def _decided(row: Row, kinds: Collection[str] | None) -> Correction | None:
    if (row.integer("format") or FORMAT) > FORMAT:
        raise row.error(f"the file has format {row['format']}, and this version reads {FORMAT}; upgrade akn-annotator")
    decision = _DECISIONS.get(row["decision"].casefold())
    if decision is None:
        raise row.error(
            f"decision {row['decision']!r} is not known; write {CONFIRM}, {REJECT} or {WITHDRAW}, or nothing"
        )
    if row["reviewer_label"]:  # A person who reads a language model's row sees that model's label.
        row = replace(row, fields={**row.fields, "label_was": row["reviewer_label"], "reviewed_was": "no"})
    is_revalued = row["currency"].upper() != row["currency_was"].upper() or _value_is_edited(row)
    is_edited = is_revalued or _label(row, "label") != _label(row, "label_was")
    if not (decision or is_edited or row["reviewer"]):
        return None
    if not row["file"]:
        raise row.error("the file cell is empty; it names the judgment")
    if kinds is None:
        kinds = [row["kind"]] if row["kind"] and (row.integer("format") or 1) > 1 else []
    known = {name.casefold(): name for name in (*_KINDS, *kinds)}
    if not (kind := known.get(row["kind"].casefold())):
        raise row.error(f"kind {row['kind']!r} is not one of {', '.join(known.values())}")
    correction = _correction(row, kind, decision)
    if not row["reviewer"] or (row["reviewer_label"] and (is_edited or decision) and decision != WITHDRAW):
        return correction
    if decision != WITHDRAW and (is_revalued or decision == REJECT or not correction.label):
        cause = "a row that names a reviewer is a language model's, and gives a label and nothing else"
        raise row.error(f"{cause}; if a person decided this, empty the reviewer cell")
    try:
        return replace(correction, reviewer=checked_reviewer(unshielded(row["reviewer"])), value=None, currency=None)
    except ValueError as error:
        raise row.error(str(error)) from error


def _label(row: Row, column: str) -> str:
    """Read a label that a spreadsheet may have taken for a truth value or a number."""
    text, field = row[column], row["field"]
    if field in (AWARD, TOTAL):
        return _TRUTHS.get(normalize("NFC", text).casefold(), text)
    numbers = readings(text) if field == TIMES else []
    return str(int(numbers[0])) if len(numbers) == 1 and numbers[0] == int(numbers[0]) else text


def _check_award(row: Row, decision: str) -> None:
    """Refuse an answer to "is it an award?" that is unclear, or that stands in the wrong column."""
    label = _label(row, "label")
    if decision == REJECT:
        raise row.error(f"an award cannot be rejected; write {NO} under label, and nothing under decision")
    if label and label not in (YES, NO) and decision != WITHDRAW:
        raise row.error(f"the award {label!r} is not known; write {YES} or {NO}")
    if row["decision"].casefold() == "yes" and label == _label(row, "label_was") == NO:
        raise row.error(
            f"yes may mean that {NO} is right or that this is an award; write {CONFIRM}, or the label {YES}"
        )


def _correction(row: Row, kind: str, decision: str) -> Correction:
    reject, anchor = decision == REJECT, unshielded(row["anchor"])
    start, end, is_mark = row.integer("start"), row.integer("end"), kind not in (SENTENCE, JUDGMENT)
    if kind == JUDGMENT and not row["field"]:
        raise row.error("the field cell is empty; it names the task whose label the judgment gets")
    if kind != JUDGMENT and (start is None or end is None or not row["paragraph"]):
        raise row.error("paragraph, start or end is empty; they say where the correction goes")
    if row["field"] == AWARD:
        _check_award(row, decision)
    is_removable = is_mark and row["field"] not in (STATUS, PAYER, PERIOD, TIMES)
    if (row["field"] or not is_mark) and ((reject and not is_removable) or row["value"] or row["currency"]):
        subject = f"the {row['field']}" if row["field"] else "a sentence"
        raise row.error(f"{subject} has only a label: it cannot be rejected, or have a value or a currency")
    if decision not in (REJECT, WITHDRAW):
        _check_cells(row)
    if anchor and not Anchor.parse(anchor):
        raise row.error("the anchor cell has been changed; restore it from the original file, or empty it")
    pieces = () if kind == JUDGMENT else takewhile(row.fields.get, paragraph_columns())
    # All that the reviewer saw is kept, so that a row stands alone when later models say otherwise.
    return Correction(
        target="mark" if is_mark else "sentence" if kind == SENTENCE else "judgment",
        block="".join(unshielded(row[column]) for column in pieces),
        occurrence=row.integer("occurrence") or 0,
        start=start or 0,
        end=end or 0,
        kind=kind if is_mark else "",
        field=row["field"],
        label=None if reject else _label(row, "label") or None,
        value=None if reject else _value(row, kind),
        currency=None if reject else row["currency"].upper() or None,
        reject=reject,
        withdraw=decision == WITHDRAW,
        anchor=anchor,
        was=_seen(row, kind),
        made=unshielded(row["made"]),
        origin=str(row.origin),
        line=row.origin.line or 0,
        file=row["file"],
        collection=row["collection"],
        language=row["language"].lower(),
        country=row["country"].lower(),
        taxonomy=row["taxonomy"],
    )


def _check_cells(row: Row) -> None:
    for column in ("label", "value", "currency"):
        if row[f"{column}_was"] and not row[column]:
            raise row.error(f"the {column} was emptied; fill it in, or write {REJECT} under decision")
    try:
        if row["currency"].upper() != row["currency_was"].upper():
            checked_currency(row["currency"])
    except ValueError as error:
        raise row.error(f"the currency {error}") from error


def _seen(row: Row, kind: str) -> Seen | None:
    if "label_was" not in row.fields:
        return None
    value = _written_value(unshielded(row["value_exact"]) or row["value_was"], kind)
    reviewed = {"yes": True, "no": False, "model": False}.get(row["reviewed_was"].casefold())
    return Seen(_label(row, "label_was") or None, value, row["currency_was"].upper() or None, reviewed)


def _written_value(text: str, kind: str) -> Decimal | str | None:
    """Read a value that we wrote ourselves, in which a lone point is a decimal point."""
    return next(reversed(readings(text)), None) if kind == AMOUNT else text or None


def _value(row: Row, kind: str) -> Decimal | str | None:
    if not _value_is_edited(row):
        return _written_value(unshielded(row["value_exact"]), kind)
    if kind != AMOUNT:
        return row["value"]
    value = row.decimal("value")
    if "e" in row["value"].casefold():
        raise row.error(f"value {row['value']!r} may have lost digits; format the column as text and type it again")
    return value


def _value_is_edited(row: Row) -> bool:
    """Whatever a spreadsheet does to `value` it does to `value_was`; `value_exact` it leaves alone."""
    now, exact = row["value"], unshielded(row["value_exact"])
    if now in (row["value_was"], exact or row["value_was"]):
        return False
    was, meanings = readings(exact or row["value_was"])[-1:], readings(now)
    return not (was and len(meanings) == 1 and _is_rounded(meanings[0], was[0], has_exponent="e" in now.casefold()))


def _is_rounded(shown: Decimal, exact: Decimal, *, has_exponent: bool) -> bool:
    digits = len(shown.as_tuple().digits) if has_exponent else _SPREADSHEET_DIGITS
    return abs(shown - exact) < Decimal(10) ** (exact.adjusted() + 1 - digits)
