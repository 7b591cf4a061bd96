"""`train`, `evaluate`, `explain` and `models`."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..batch.config import Config
from ..engine.setting import Setting
from ..errors import UsageError
from . import learning_options as options
from . import learning_output as show
from .changes import Overwrite
from .learning_options import ResultFormat
from .settings import PLUGIN_CHOICE, configured

if TYPE_CHECKING:
    from ..engine.resources import Resources
    from ..learning import Model


def register_commands(app: typer.Typer, flags: Sequence[Setting]) -> None:
    for command in (train, evaluate):
        app.command()(configured(command, PLUGIN_CHOICE, flags, options.DATA_FLAGS))
    app.command()(configured(explain, f"{PLUGIN_CHOICE} model taxonomy language", flags))
    app.command()(configured(models, PLUGIN_CHOICE))


def train(
    config: Config,
    words: options.Words,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="MODEL", help="The model file to write.")],
    update: Annotated[str | None, typer.Option(metavar="MODEL", help="Update this model, by file or name.")] = None,
    method: Annotated[str | None, typer.Option(metavar="NAME", help="`models --methods` lists them.")] = None,
    parameters: options.Parameters = None,
    name: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="The model's name, which annotated files record. Default: TASK-LANGUAGE-custom."
        ),
    ] = None,
    labelled_by: Annotated[
        list[str] | None,
        typer.Option(metavar="TEXT", help="Who labelled the data. Give it once, or once for each DATA."),
    ] = None,
    licence: Annotated[
        list[str] | None,
        typer.Option("--licence", "--license", metavar="TEXT", help="The licence: once, or once for each DATA."),
    ] = None,
    test: Annotated[list[Path] | None, typer.Option(metavar="DATA", help="Score the model on this data.")] = None,
    score: Annotated[bool, typer.Option(metavar="", help="Without --test, score on held-out documents.")] = True,
    overwrite: Overwrite = False,
    form: options.FormatOption = ResultFormat.TABLE,
    **reading: Any,
) -> None:
    """Train a model for sentence roles, amount classes or another task, or update one with new labels.

    Example: akn-annotator train roles sentences.csv -o roles.model

    Example: akn-annotator train --update roles-en corrections.csv -o roles.model
    """
    from .. import learning

    with _working("Training", config) as resources:
        task, paths = options.task_and_paths(words, resources.tasks)
        options.check_output(output, [*paths, *(test or ())], overwrite=overwrite)
        data = learning.Data(paths, labelled_by=labelled_by or (), licence=licence or (), **reading)
        shared: dict[str, Any] = {
            "parameters": options.pairs(parameters),
            "name": name,
            "test": test or (),
            "score": score,
        }
        if update:
            base = learning.find_model(update, resources)
            if task not in (None, base.card.task) or method not in (None, base.card.method):
                raise UsageError(f"{update} is for {base.card.task}, by {base.card.method}; an update keeps both")
            model = learning.update(base, data, resources=resources, **shared)
        elif task:
            model = learning.train(task, data, method=method, resources=resources, **shared)
        else:
            raise UsageError(f"say what to train: {' or '.join(resources.tasks)} comes before the data, not {words[0]}")
    with _writing(output):
        model.save(output)
    _show_card(model, form)


def evaluate(
    config: Config,
    words: options.Words,
    model: Annotated[
        list[str] | None, typer.Option(metavar="NAME|FILE", help="Test this model; give two to compare them.")
    ] = None,
    method: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Cross-validate this method; give two to compare them.")
    ] = None,
    parameters: options.Parameters = None,
    folds: Annotated[int, typer.Option(metavar="N", help="The number of cross-validation folds.")] = 5,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw confusions and online learning: .png, .svg or .pdf.")
    ] = None,
    overwrite: Overwrite = False,
    form: options.FormatOption = ResultFormat.TABLE,
    **reading: Any,
) -> None:
    """Measure models on labelled data or, with no model, cross-validate a method by document.

    Example: akn-annotator evaluate roles sentences.csv --plot roles.png

    Example: akn-annotator evaluate test.jsonl --model roles-en --model roles.model
    """
    from .. import learning
    from ..learning.plots import check_plot, is_own_plot

    with _working("Evaluating", config) as resources:
        task, paths = options.task_and_paths(words, resources.tasks)
        if plot:
            check_plot(plot)
            options.check_output(plot, paths, overwrite=overwrite, is_own=is_own_plot)
        evaluation = learning.evaluate(
            learning.Data(paths, **reading),
            task=task,
            models=model or (),
            methods=method or (),
            parameters=options.pairs(parameters),
            folds=folds,
            curve=plot is not None,
            resources=resources,
        )
    if form == ResultFormat.JSON:
        show.print_json(evaluation.to_json())
    else:
        show.print_evaluation(evaluation)
    if plot:
        with _writing(plot):
            learning.plot(evaluation, plot)


def explain(
    config: Config,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A judgment, plain or annotated.")],
    identifier: Annotated[
        str | None, typer.Option("--id", metavar="EID", help="An amount, a sentence or a paragraph, by its eId.")
    ] = None,
    amount: Annotated[int | None, typer.Option(metavar="N", help="An amount by its number, from 1.")] = None,
    sentence: Annotated[int | None, typer.Option(metavar="N", help="A sentence by its number, from 1.")] = None,
    text: Annotated[
        str | None, typer.Option(metavar="WORDS", help="The amounts, or else the sentences, that contain these words.")
    ] = None,
    label: Annotated[str | None, typer.Option(metavar="CLASS", help="Explain this class, not the likeliest.")] = None,
    top: Annotated[
        int, typer.Option(min=1, metavar="N", help="Show this many cues for the label, and half as many against it.")
    ] = 8,
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="Explain at most this many items.")] = 10,
    task: Annotated[str | None, typer.Option(metavar="NAME", help="Explain this task's labels instead.")] = None,
    form: options.FormatOption = ResultFormat.TABLE,
) -> None:
    """Show the words that decided the label of an amount or a sentence. By default, those of the first amounts.

    Example: akn-annotator explain judgment.xml --text "appeal is dismissed"
    """
    from .. import learning

    notes: list[str] = []
    explanations = learning.explain(
        file,
        identifier=identifier,
        amount=amount,
        sentence=sentence,
        text=text,
        label=label,
        top=top,
        limit=limit,
        task=task,
        settings=config.settings(),
        notes=notes,
    )
    if form == ResultFormat.JSON:
        show.print_json({"explanations": [asdict(explanation) for explanation in explanations]})
    else:
        show.print_explanations(explanations)
    _print_notes(notes)


def models(
    config: Config,
    model: Annotated[str | None, typer.Argument(metavar="NAME|FILE", help="Show this model's card.")] = None,
    methods: Annotated[
        bool, typer.Option("--methods", metavar="", help="List the methods and their parameters.")
    ] = False,
    form: options.FormatOption = ResultFormat.TABLE,
) -> None:
    """List the installed models, or show what one was trained on, by whose labels, and how it scored.

    Example: akn-annotator models roles-en
    """
    from .. import learning
    from ..engine.resources import Resources

    resources = Resources(config.settings())
    resources.plugins.check()
    if methods:
        rows = [{"task": m.task, "method": m.name, "parameters": dict(m.defaults)} for m in resources.methods]
        if form == ResultFormat.JSON:
            show.print_json({"methods": rows})
        else:
            show.print_methods(rows)
    elif model:
        _show_card(learning.find_model(model, resources), form)
    elif form == ResultFormat.JSON:
        show.print_json({"models": [show.card_fields(each) for each in learning.list_models(resources)]})
    else:
        show.print_models(learning.list_models(resources))
        _print_notes(["`models NAME` shows whose labels a model learnt, their licence, and where it was scored"])


def _show_card(model: Model, form: ResultFormat) -> None:
    if form == ResultFormat.JSON:
        show.print_json(show.card_fields(model))
    else:
        show.print_card(model)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UsageError(f"{path}: cannot be written: {error.strerror}") from error


@contextmanager
def _working(activity: str, config: Config) -> Iterator[Resources]:
    """Yield the resources for a command, show a spinner on a terminal, and print the notes at the end."""
    from ..engine.resources import Resources

    # Load the same plugins as `annotate`, but not its models and taxonomies, which may not exist yet.
    resources = Resources(replace(config.settings(), model=(), taxonomy=()))
    with ExitStack() as stack:
        stack.callback(_print_notes, resources.notes)
        if sys.stderr.isatty():
            from rich.console import Console

            stack.enter_context(Console(stderr=True).status(activity))
        yield resources


def _print_notes(notes: Iterable[str]) -> None:
    from .progress import say

    for note in notes:
        say(f"note: {note}")
