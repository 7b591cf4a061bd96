"""`authorities`."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from .conditions import Index, note_omissions
from .output import Format, FormatOption, print_rows

if TYPE_CHECKING:
    from ..corpus import Conditions

_IN_A_TABLE = 25


def authorities(
    conditions: "Conditions",
    index: Index,
    provisions: Annotated[
        bool, typer.Option("--provisions", metavar="", help="Give each provision its own row.")
    ] = False,
    limit: Annotated[
        int | None, typer.Option(min=0, metavar="N", help=f"Give only the first N. A table has {_IN_A_TABLE}.")
    ] = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """List the cases and enactments that the most judgments cite.

    The conditions choose the judgments. --role and --cites choose among their citations too.

    Example: akn-annotator authorities corpus.duckdb --outcome Granted --role Holding --role Reasoning
    """
    from .. import corpus
    from ..corpus.querying.authorities import COLUMNS

    rows = corpus.authorities(index, conditions, provisions=provisions)
    shown = rows[: _IN_A_TABLE if limit is None and form == Format.TABLE else limit]
    if form != Format.TABLE:
        print_rows(COLUMNS, shown, form)
    elif shown:
        print_rows([name for name in COLUMNS[:-1] if any(row[name] is not None for row in shown)], shown)
    count = f"{len(shown)} of {len(rows)}" if len(shown) < len(rows) else str(len(rows))
    print(f"{count} authorit{'y' if len(rows) == 1 else 'ies'}", file=sys.stderr)
    note_omissions(index, conditions)
