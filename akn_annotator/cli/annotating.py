"""`convert`, `annotate`, `strip` and `diff`."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..batch.config import Config
from ..batch.options import Options
from ..engine.setting import Setting
from ..errors import InputError
from .changes import Jobs
from .output import Cells, Format, FormatOption, print_rows
from .settings import ALL_FLAGS, PLUGIN_CHOICE, configured

if TYPE_CHECKING:
    from ..batch import Change, Reading, Summary, Watcher

_MOST_MOVES = 10
_ONLY_FOR_ANNOTATING = ("corrections", "prune", "log", "scheduler")
"""The keys of the configuration file that the other batches ignore."""
_BRIEF_COLUMNS = ("file", "block", "change", "kind", "old", "new", "text")
_FULL_COLUMNS = (
    *("file", "block", "start", "change", "kind", "text"),
    *(f"{side}_{part}" for side in ("old", "new") for part in ("label", "value", "unit")),
)


Inputs = Annotated[list[str], typer.Argument(help="Files, folders, zip archives, or - for standard input.")]
Output = Annotated[
    str | None, typer.Option("--output", "-o", metavar="OUT", help="The output folder, or - for standard output.")
]


def register_commands(app: typer.Typer, flags: Sequence[Setting]) -> None:
    app.command()(
        configured(convert, f"language model {PLUGIN_CHOICE} jobs timeout force prune overwrite log scheduler")
    )
    app.command()(configured(annotate, ALL_FLAGS, flags))
    app.command()(configured(strip, "jobs timeout force prune in-place overwrite log scheduler"))
    app.command()(diff)


def convert(
    config: Config,
    inputs: Inputs,
    output: Output = None,
    country: Annotated[
        str | None, typer.Option(metavar="CODE", help="The courts' country, such as gb. Default: told by the court.")
    ] = None,
    metadata: Annotated[
        Path | None, typer.Option(metavar="CSV", help="Facts that supply or overrule those found: a row for each file.")
    ] = None,
) -> None:
    """Convert Word, PDF, HTML and text files to Akoma Ntoso. A rerun does only what is missing or stale.

    Example: akn-annotator convert published/ -o judgments/
    """
    settings, options = config.settings(), config.options(*_ONLY_FOR_ANNOTATING)

    def batch(watcher: "Watcher") -> "Summary":
        from ..batch import convert_files

        return convert_files(inputs, output, settings, options, watcher, country=country, metadata=metadata)

    _show(batch, options, "converted", config.path)


def annotate(config: Config, inputs: Inputs, output: Output = None) -> None:
    """Mark amounts, awards, citations and the roles of sentences. A rerun does only what is missing or stale.

    Example: akn-annotator annotate judgments/ -o annotated/
    """
    settings, in_place = config.settings(), config.flags.get("in_place")
    if output is None and not in_place and inputs != ["-"]:
        output = config.values.get("output")
    # When writing to a pipe, ignore the configuration file's settings for output folders.
    is_pipe = output == "-" or (output is None and not in_place)
    options = config.options("prune", "scheduler") if is_pipe else config.options()

    def batch(watcher: "Watcher") -> "Summary":
        from ..batch import annotate_files

        return annotate_files(inputs, output, settings, options, watcher)

    _show(batch, options, "annotated", config.path)


def strip(config: Config, inputs: Inputs, output: Output = None) -> None:
    """Remove all that `annotate` added, and nothing else.

    Example: akn-annotator strip annotated/ -o originals/
    """
    from ..batch import strip_files

    options = config.options(*_ONLY_FOR_ANNOTATING)
    _show(lambda watcher: strip_files(inputs, output, options, watcher), options, "stripped")


def _show(batch: Callable[["Watcher"], "Summary"], options: Options, verb: str, config: Path | None = None) -> None:
    from .progress import Display, counted, print_summary, say, stoppable

    if options.scheduler:
        import logging

        # Dask logs a traceback for each fault that it survives, and the batch reports those that matter.
        logging.disable(logging.ERROR)
    display = Display()
    with stoppable(lambda: f"interrupted after {counted(display.done, 'file')}"), closing(display):
        summary = batch(display)
    print_summary(summary, verb)
    if config:
        say(f"settings from {config}")
    raise typer.Exit(1 if summary.files["failed"] else 0)


def diff(
    old: Annotated[Path, typer.Argument(metavar="OLD", help="An annotated file, folder or zip archive.")],
    new: Annotated[Path, typer.Argument(metavar="NEW", help="The same judgments from another run.")],
    form: FormatOption = Format.TABLE,
    jobs: Jobs = None,
) -> None:
    """List the marks, outcomes and totals gained, lost and changed between two annotated corpora.

    Example: akn-annotator diff annotated/ with-new-model/ --format csv
    """
    from ..batch import diff_files
    from .progress import counted, listed, say

    results = diff_files(old, new, jobs=jobs)
    files: Counter[str] = Counter()
    kinds: dict[str, Counter[str]] = defaultdict(Counter)
    moves: Counter[str] = Counter()

    def rows() -> Iterator[Cells]:
        for _, changes in results:
            if isinstance(changes, InputError):
                say(f"error: {changes}")
                files["failed"] += 1
                continue
            files[_verdict(changes)] += 1
            for change in changes:
                if change.old or change.new:
                    kinds[change.kind][change.change] += 1
                if change.old and change.new and change.old.label != change.new.label:
                    moves[f"{change.old.label or 'none'} -> {change.new.label or 'none'}"] += 1
                yield {**vars(change), **_cells("old", change.old), **_cells("new", change.new)}

    print_rows(_BRIEF_COLUMNS if form == Format.TABLE else _FULL_COLUMNS, rows(), form)
    say(f"{counted(files.total(), 'file')}: {listed(files)}")
    for kind, counts in sorted(kinds.items()):
        say(f"{kind}: {', '.join(f'{counts[change]:,} {change}' for change in ('gained', 'lost', 'changed'))}")
    if moves:
        say(f"commonest changes of label: {listed(dict(moves.most_common(_MOST_MOVES)))}")
    raise typer.Exit(1 if files["failed"] else 0)


def _verdict(changes: list["Change"]) -> str:
    if changes and not (changes[0].old or changes[0].new):
        return "only in NEW" if changes[0].change == "gained" else "only in OLD"
    return "different" if changes else "the same"


def _cells(side: str, reading: "Reading | None") -> Cells:
    if reading is None:
        return {}
    parts = {"label": reading.label, "value": reading.value, "unit": reading.unit}
    brief = " ".join(str(part) for part in parts.values() if part is not None)
    return {side: brief, **{f"{side}_{name}": part for name, part in parts.items()}}
