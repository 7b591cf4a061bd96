"""`report` and `review`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from .changes import Collection, Inputs, Jobs, Prune, finish, tally
from .output import printable


class Only(StrEnum):
    SENTENCES = "sentences"
    AMOUNTS = "amounts"


def report(
    annotated: Inputs,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="SITE", help="The folder for the pages.")],
    prune: Prune = False,
    collection: Collection = None,
    taxonomy: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE.ttl", help="Your own taxonomy's Turtle file, so that pages offer all its classes."),
    ] = None,
    jobs: Jobs = None,
) -> None:
    """Write pages on which to read and correct the marks. They work offline, from a folder.

    Example: akn-annotator report annotated/ -o site/
    """
    from ..review import write_report

    done = write_report(annotated, output, prune=prune, collection=collection, taxonomy=taxonomy or (), jobs=jobs)
    print(printable(str(done.index)))
    finish(done.changes, f"judgments in the report: {done.judgments:,}; files: {tally(done.changes)}")


def review(
    annotated: Inputs,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE.csv", help="The CSV file to write.")],
    limit: Annotated[int, typer.Option(metavar="N", help="How many marks to list.")] = 200,
    only: Annotated[Only | None, typer.Option(help="List one kind.", show_default="half of each")] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace a file that holds decisions.")] = False,
    jobs: Jobs = None,
) -> None:
    """List the least certain marks as CSV, to correct in a spreadsheet and give to annotate --corrections.

    Edit a row's label or value, or write confirm or reject under decision. Rows that you leave alone are ignored.

    Example: akn-annotator review annotated/ -o todo.csv
    """
    from ..review import write_todo

    done = write_todo(annotated, output, limit=limit, only=only.value if only else None, force=force, jobs=jobs)
    print(printable(str(output)))
    finish(done.changes, f"listed: sentences {done.sentences:,}, amounts {done.amounts:,}")


def register_commands(app: typer.Typer) -> None:
    app.command()(report)
    app.command()(review)
