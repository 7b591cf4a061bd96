"""`report` and `review`."""

import sys
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ..errors import InputError
from .output import printable

Inputs = Annotated[list[Path], typer.Argument(metavar="ANNOTATED...", help="Annotated files, or folders of them.")]
Jobs = Annotated[int | None, typer.Option("--jobs", "-j", help="Worker processes.", show_default="all cores")]


class Only(StrEnum):
    SENTENCES = "sentences"
    AMOUNTS = "amounts"


def report(
    annotated: Inputs,
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder for the pages.")],
    prune: Annotated[bool, typer.Option("--prune", help="Remove judgments whose files are gone.")] = False,
    collection: Annotated[
        str | None, typer.Option(help="A name for the inputs that stays the same if their folder moves.")
    ] = None,
    taxonomy: Annotated[
        list[Path] | None, typer.Option(help="Your own taxonomy's Turtle file, so that pages offer all its classes.")
    ] = None,
    jobs: Jobs = None,
) -> None:
    """Write pages on which to read and correct the marks. They work offline, from a folder.

    Example: akn-annotator report annotated/ -o site/
    """
    from ..review import write_report

    done = write_report(annotated, output, prune=prune, collection=collection, taxonomy=taxonomy or (), jobs=jobs)
    counts = {
        "written": done.written,
        "unchanged": done.unchanged,
        "kept from earlier runs": done.judgments - done.written - done.unchanged,
        "removed": done.removed,
    }
    told = ", ".join(f"{number:,} {what}" for what, number in counts.items() if number)
    advice = f" Without any mark: {done.unmarked:,}; give the output of annotate." if done.unmarked else ""
    _finish(done.index, f"Judgments: {told or 'none found'}.{advice}", done.failures)


def review(
    annotated: Inputs,
    output: Annotated[Path, typer.Option("--output", "-o", help="The CSV file to write.")],
    limit: Annotated[int, typer.Option(help="How many marks to list.")] = 200,
    only: Annotated[Only | None, typer.Option(help="List one kind.", show_default="half of each")] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace a file that holds decisions.")] = False,
    jobs: Jobs = None,
) -> None:
    """List the least certain marks as CSV, to correct in a spreadsheet and give to annotate --corrections.

    Example: akn-annotator review annotated/ -o todo.csv
    """
    from ..review import write_todo

    done = write_todo(annotated, output, limit=limit, only=only.value if only else None, force=force, jobs=jobs)
    advice = "Edit a label or value, or write confirm or reject under decision."
    _finish(output, f"Sentences: {done.sentences:,}. Amounts: {done.marks:,}. {advice}", done.failures)


def _finish(written: Path, summary: str, failures: Sequence[InputError]) -> None:
    for failure in failures:
        print(f"error: {printable(str(failure))}", file=sys.stderr)
    print(summary + (f" Files that failed: {len(failures):,}." if failures else ""), file=sys.stderr)
    print(printable(str(written)))
    if failures:
        raise typer.Exit(1)


def register_commands(app: typer.Typer) -> None:
    app.command()(report)
    app.command()(review)
