"""The options and the summary that the commands on annotated corpora share."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .output import printable

if TYPE_CHECKING:
    from ..corpus import Changes

Inputs = Annotated[
    list[Path], typer.Argument(metavar="ANNOTATED...", help="Annotated files, folders or zip archives.", readable=False)
]
Collection = Annotated[
    str | None,
    typer.Option(
        metavar="NAME", help="A lasting name for the folder. By default it is known by its name and its place."
    ),
]
Jobs = Annotated[
    int | None, typer.Option("--jobs", "-j", metavar="N", help="Worker processes. Default: all usable cores.")
]
Prune = Annotated[bool, typer.Option("--prune", help="Remove the judgments whose files are gone from the folders.")]


def tally(changes: Changes) -> str:
    counts = {"added": len(changes.added), "replaced": len(changes.replaced), "removed": len(changes.removed)}
    return ", ".join(f"{count} {what}" for what, count in {**counts, "unchanged": changes.unchanged}.items())


def finish(changes: Changes, summary: str) -> None:
    """Say what failed and what was done, and exit with 1 if anything failed."""
    lines = [f"error: {error}" for error in changes.failed]
    for note, files in changes.notes.items():
        lines.append(f"note: {files[0]}{f' and {len(files) - 1} more' * (len(files) > 1)}: {note}")
    for line in [*lines, f"{summary}, {len(changes.failed)} failed"]:
        print(printable(line), file=sys.stderr)
    raise typer.Exit(int(bool(changes.failed)))
