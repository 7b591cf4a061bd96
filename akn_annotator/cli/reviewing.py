"""`report`, and the registration of `review`."""

from pathlib import Path
from typing import Annotated

import typer

from ..batch.config import Config
from .changes import Collection, Force, Inputs, Jobs, Overwrite, Prune, finish, tally
from .output import printable
from .review_command import review
from .settings import PLUGIN_CHOICE, configured


def report(
    config: Config,
    annotated: Inputs,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="SITE", help="The folder for the pages.")],
    prune: Prune = False,
    force: Force = False,
    overwrite: Overwrite = False,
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

    done = write_report(
        annotated,
        output,
        prune=prune,
        force=force,
        overwrite=overwrite,
        collection=collection,
        taxonomy=taxonomy or (),
        jobs=jobs,
        settings=config.settings(),
    )
    print(printable(str(done.index)))
    finish(done.changes, f"judgments in the report: {done.judgments:,}; files: {tally(done.changes)}")


def register_commands(app: typer.Typer) -> None:
    app.command()(configured(report, PLUGIN_CHOICE))
    app.command()(configured(review, f"{PLUGIN_CHOICE} taxonomy model"))
