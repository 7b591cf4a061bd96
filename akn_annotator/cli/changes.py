"""The options and the summary that the commands on annotated corpora share."""

from __future__ import annotations

import sys
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .output import printable

if TYPE_CHECKING:
    from ..corpus import Changes

Inputs = Annotated[list[Path], typer.Argument(help="Annotated files, folders or zip archives.", readable=False)]
Collection = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Name the collection. By default it is named after its folder."),
]
Jobs = Annotated[
    int | None, typer.Option("--jobs", "-j", metavar="N", help="Worker processes. Default: all usable cores.")
]
Prune = Annotated[
    bool, typer.Option("--prune", metavar="", help="Remove the judgments whose files are gone from the folders.")
]
Force = Annotated[bool, typer.Option("--force", metavar="", help="Let --prune empty a folder.")]
Overwrite = Annotated[
    bool, typer.Option("--overwrite", metavar="", help="Replace a file that this command did not write.")
]
_MOST_NOTES = 30


def tally(changes: Changes) -> str:
    counts = {"added": len(changes.added), "replaced": len(changes.replaced), "removed": len(changes.removed)}
    return ", ".join(f"{count} {what}" for what, count in {**counts, "unchanged": changes.unchanged}.items())


def finish(changes: Changes, summary: str, *, is_failure: bool = False) -> None:
    """Say what failed and what was done, and exit with 1 if anything failed."""
    lines = [f"error: {error}" for error in changes.failed]
    for note, files in islice(changes.notes.items(), _MOST_NOTES):
        lines.append(f"note: {files[0]}{f' and {len(files) - 1} more' * (len(files) > 1)}: {note}")
    if (more := len(changes.notes) - _MOST_NOTES) > 0:
        lines.append(f"note: there are {more:,} more notes")
    if changes.gone:
        from ..files.pruning import gone_note

        lines.append(f"warning: {gone_note(changes.gone)}")
    for line in [*lines, f"{summary}, {len(changes.failed)} failed"]:
        print(printable(line), file=sys.stderr)
    raise typer.Exit(int(is_failure or bool(changes.failed)))
