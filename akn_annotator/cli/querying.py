"""`query`."""

import sys
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..corpus.schema import MATCHED_JUDGMENT, MATCHED_MARK, MATCHED_ORDER, MATCHED_PLACE
from ..errors import UsageError
from ..marks.kinds import CITATION
from .conditions import Index, judgments, naming_column, note_omissions
from .output import Cells, Format, FormatOption, print_rows

if TYPE_CHECKING:
    from ..corpus import Conditions


class Group(StrEnum):
    CLASS = "class"
    COURT = "court"
    DIVISION = "division"
    YEAR = "year"
    JUDGMENT = "judgment"


_TOTALS = ["taxonomy", "class", "currency", "sums", "judgments", "median", "total", "outliers", "doubtful", "adds"]
_OUTLIERS = ["taxonomy", "class", "value", "currency", "typical", "file", "date", "sentence"]
_UNSAID = {"award": "false", "period": "once"}
"""Labels that go without saying, which a table leaves blank."""


def query(
    conditions: "Conditions",
    index: Index,
    by: Annotated[
        list[Group] | None, typer.Option(case_sensitive=False, help="Give counts, medians and totals. May be repeated.")
    ] = None,
    level: Annotated[
        int | None, typer.Option(metavar="N", help="With --by or --outliers: merge classes N steps below the root.")
    ] = None,
    outliers: Annotated[
        bool, typer.Option("--outliers", metavar="", help="List sums that are unusual for their class.")
    ] = False,
    sql: Annotated[str | None, typer.Option(metavar="SELECT", help="Run your own query, read-only.")] = None,
    limit: Annotated[int | None, typer.Option(min=0, metavar="N", help="Give only the first N results.")] = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """List the judgments that meet every condition, or total their sums.

    With --status Ordered or --payer, a total adds the awards. Without, it adds sums that are only mentioned too.

    Example: akn-annotator query corpus.duckdb --status Ordered --by court
    """
    from .. import corpus

    if level is not None and not (by or outliers):
        raise UsageError("--level goes with --by or --outliers")
    if sql is not None:
        if conditions != corpus.Conditions() or by or outliers:
            raise UsageError("--sql stands alone; put the conditions in the SQL")
        columns, rows = corpus.query_sql(index, sql)
        print_rows(columns, (dict(zip(columns, row, strict=True)) for row in rows[:limit]), form)
    elif outliers:
        unusual = corpus.outliers(index, conditions, level=level)[:limit]
        if form == Format.TABLE:
            print_rows([*_OUTLIERS[:-1], *_doubt_column(unusual), "sentence"], map(_for_reading, unusual))
        else:
            print_rows([*_OUTLIERS, "court", "key", "doubtful"], unusual, form)
    elif by:
        _print_totals(corpus.totals(index, by, conditions, level=level)[:limit], by, form)
    else:
        found = corpus.query(index, conditions, limit=limit)
        _print_matches(found, form, with_outcome=bool(conditions.outcome))
        print(judgments(len(found), sum(bool(each["doubtful"]) for each in found)), file=sys.stderr)
    note_omissions(index, conditions)


def _print_totals(groups: Sequence[dict[str, Any]], by: Sequence[Group], form: Format) -> None:
    from ..corpus.querying.counting import AWARDS
    from ..corpus.querying.totals import GROUPS

    names = dict(GROUPS)
    if Group.JUDGMENT in by and form == Format.TABLE:
        names[Group.JUDGMENT] = [naming_column(groups), "date"]
    print_rows([*dict.fromkeys(name for group in by for name in names[group]), *_TOTALS], groups, form)
    if groups and groups[0]["adds"] == AWARDS:
        print("The totals add the awards, each once. Rates, such as a sum a week, are in none.", file=sys.stderr)
    elif groups:
        caution = "alternative and amended figures too. For the awards, give --status Ordered alone"
        print(f"The totals add {groups[0]['adds']}, {caution}.", file=sys.stderr)
    if any(group["doubtful"] for group in groups):
        print("`doubtful` counts the judgments whose awards may be wrong; `awards` says why.", file=sys.stderr)
    if any(group["outliers"] for group in groups):
        print("Add --outliers to list the outliers.", file=sys.stderr)


def _print_matches(found: Sequence[dict[str, Any]], form: Format, *, with_outcome: bool) -> None:
    if form == Format.JSONL:
        print_rows(list(dict.fromkeys(name for judgment in found for name in judgment)), found, form)
        return
    rows, usual = list(_flattened(found)), [*MATCHED_JUDGMENT, *MATCHED_MARK, *MATCHED_PLACE, *MATCHED_ORDER]
    added = [name for name in dict.fromkeys(name for row in rows for name in row) if name not in (*usual, "number")]
    if form == Format.CSV:
        print_rows([*usual, *added], rows, form)
    elif found:
        rows = list(map(_for_reading, rows))
        labels = (name for name in added if not name.endswith(("_by", "_confidence")))
        # A citation's value is its address, for which a table has no room.
        rows = [{**row, "value": None} if row.get("taxonomy") == CITATION else row for row in rows]
        matched = [
            name for name in ("class", "value", "currency", "unit", *labels, "role", "sentence") if _has(rows, name)
        ]
        outcome = ["outcome"] * (with_outcome or (not matched and _has(rows, "outcome")))
        print_rows(
            [naming_column(found), "date", *outcome, *_doubt_column(rows), *(matched or ["court", "title"])], rows
        )


def _for_reading(row: Cells) -> Cells:
    blank = {name: None for name, unsaid in _UNSAID.items() if row.get(name) == unsaid}
    return {**row, **blank, "doubtful": "yes" if row["doubtful"] else None}


def _doubt_column(rows: Sequence[Cells]) -> list[str]:
    return ["doubtful"] * any(row["doubtful"] for row in rows)


def _has(rows: Sequence[Cells], column: str) -> bool:
    return any(row.get(column) is not None for row in rows)


def _flattened(found: Sequence[dict[str, Any]]) -> Iterator[Cells]:
    """Yield a row for each mark and sentence that matched, or one row for a judgment that has none."""
    for judgment in found:
        facts = {name: judgment[name] for name in (*MATCHED_JUDGMENT, *MATCHED_ORDER)}
        marks = [row for name, rows in judgment.items() if name not in (*facts, "sentences") for row in rows]
        sentences = [{**each, "sentence": each["text"], "text": None} for each in judgment["sentences"]]
        yield from ({**facts, **match} for match in marks + sentences or [{}])
