"""What the commands that read an index share: the flags of the conditions, and the notes on what those leave out."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from inspect import Parameter, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from ..corpus import Conditions

Index = Annotated[Path, typer.Argument(metavar="INDEX", help="The file that `index` made.")]

_REPEATED = {
    "amount": ("CONDITION", "A class, a bound or both: 'CourtFee>200 EUR'. All must be met."),
    "status": ("NAME", "Count only amounts that are Ordered, Claimed, Earlier, Mentioned or Cited."),
    "payer": ("SIDE", "Count only awards that this side pays: applicant, respondent, other or unknown."),
    "outcome": ("NAME", "The outcome is Granted, Partly, Dismissed, Inadmissible or Other."),
    "total": ("NAME", "The total of the judgment's awards is Sure, or Doubtful."),
    "role": ("NAME", "Count only sentences with this role, for --amount, --cites and --text too."),
    "where": ("CONDITION", "A label, a field or a kind of mark: 'period=week'. All must be met."),
    "cites": ("IDENTIFIER", "A case or an enactment, with any provision: 'Equality Act 2010~s6'. All must be cited."),
    "text": ("WORDS", "A sentence has these words, in any letter case."),
    "party": ("NAME", "A party's name has this in it."),
    "court": ("NAME", "The court's name has this in it."),
}
_DATES = {
    "date_from": ("DATE", "From this day, month or year on."),
    "date_to": ("DATE", "Up to the end of this day, month or year."),
}


def with_conditions(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command a flag for each condition. It gets them all in its argument `conditions`."""

    @wraps(command)
    def run(**arguments: Any) -> None:
        from ..corpus import Conditions

        flags = {name: arguments.pop(name) for name in (*_REPEATED, *_DATES)}
        command(conditions=Conditions(**{name: flag for name, flag in flags.items() if flag is not None}), **arguments)

    parameters = [each for each in signature(command).parameters.values() if each.name != "conditions"]
    for name, (metavar, help) in (_REPEATED | _DATES).items():
        option = typer.Option(
            f"--{name.removeprefix('date_')}", metavar=metavar, help=help, rich_help_panel="Conditions"
        )
        kind: Any = list[str] if name in _REPEATED else str
        annotation = Annotated[kind | None, option]
        parameters.append(Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=annotation))
    run.__signature__ = signature(command).replace(parameters=parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


def note_omissions(index: Path, conditions: Conditions) -> None:
    """Say on standard error how many judgments the conditions could not test."""
    from .. import corpus

    if undated := corpus.count_undated(index, conditions):
        print(f"note: --from and --to leave out {judgments(undated)} without a date", file=sys.stderr)
    if unlabelled := corpus.count_without_awards(index, conditions):
        remedy = "annotate and index them again, if their language has the models"
        print(f"note: this leaves out {judgments(unlabelled)} annotated without awards; {remedy}", file=sys.stderr)


def judgments(count: int, doubtful: int = 0) -> str:
    return f"{count} judgment{'s' * (count != 1)}" + f", {doubtful} with a doubtful total" * bool(doubtful)


def naming_column(rows: Iterable[Mapping[str, Any]]) -> str:
    """The column that names a judgment in a table. A path alone is ambiguous where there are several collections."""
    return "key" if len({row["collection"] for row in rows}) > 1 else "file"
