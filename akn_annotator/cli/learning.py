"""`train`, `evaluate`, `explain` and `models`."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..errors import UsageError
from ..settings import Settings
from . import learning_output as show
from .output import printable

if TYPE_CHECKING:
    from ..learning import Model, Task
    from ..resources import Resources


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"


def _data_option(help: str, metavar: str | None = None) -> object:
    return typer.Option(help=help, metavar=metavar, rich_help_panel="Reading the data", show_default=False)


Words = Annotated[
    list[str],
    typer.Argument(
        metavar="[roles|amounts] DATA...",
        help="The task, unless a model gives it; then JSON Lines, CSV, corrections, or annotated files and folders.",
    ),
]
LabelField = Annotated[str | None, _data_option("The field with the labels, if not role, class or label.", "NAME")]
Language = Annotated[str | None, _data_option("For data that names none; other languages are left out.", "CODE")]
TaxonomyName = Annotated[str | None, _data_option("By default, the one that fits the labels.", "NAME|FILE.ttl")]
Kind = Annotated[str | None, _data_option("The kind of pattern, if not amount and there is no taxonomy.", "NAME")]
Level = Annotated[int | None, _data_option("Count deeper classes as their ancestor at this level.", "N")]
NewClass = Annotated[list[str] | None, _data_option("A label that is a class of your own, and no mistake.", "NAME")]
ReviewedOnly = Annotated[
    bool,
    typer.Option(
        "--reviewed-only", help="Of annotated XML, take only reviewers' labels.", rich_help_panel="Reading the data"
    ),
]
Parameters = Annotated[list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="A parameter of the method.")]
Spacy = Annotated[
    str | None,
    typer.Option(metavar="PIPELINE", help="Take sentences and lemmas from spaCy: blank:de, a name or a folder."),
]
PluginFiles = Annotated[list[Path] | None, typer.Option(metavar="FILE.py", help="Load a plugin from a file.")]
Patterns = Annotated[list[Path] | None, typer.Option(metavar="FILE", help="A pattern file, to find further patterns.")]
FormatOption = Annotated[Format, typer.Option("--format", case_sensitive=False, help="How to print the result.")]


def register_commands(app: typer.Typer) -> None:
    for command in (train, evaluate, explain, models):
        app.command()(command)


def train(
    words: Words,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="MODEL", help="The model file to write.")],
    update: Annotated[str | None, typer.Option(metavar="MODEL", help="Go on from a model: a file or a name.")] = None,
    method: Annotated[str | None, typer.Option(metavar="NAME", help="`models --methods` lists them.")] = None,
    parameters: Parameters = None,
    name: Annotated[str | None, typer.Option(help="The model's name, which annotated files record.")] = None,
    labelled_by: Annotated[list[str] | None, typer.Option(help="Whose labels: once, or once for each DATA.")] = None,
    licence: Annotated[
        list[str] | None, typer.Option("--licence", "--license", help="The licence: once, or once for each DATA.")
    ] = None,
    test: Annotated[list[Path] | None, typer.Option(metavar="DATA", help="Score the model on this data.")] = None,
    score: Annotated[bool, typer.Option(help="Without --test, score on held-out documents.")] = True,
    label_field: LabelField = None,
    language: Language = None,
    taxonomy: TaxonomyName = None,
    kind: Kind = None,
    level: Level = None,
    new_class: NewClass = None,
    reviewed_only: ReviewedOnly = False,
    spacy: Spacy = None,
    plugin: PluginFiles = None,
    patterns: Patterns = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Train a model for sentence roles or amount classes, or update one with new labels.

    Example: akn-annotator train roles sentences.csv -o roles.model

    Example: akn-annotator train --update roles-en corrections.csv -o roles.model
    """
    from .. import learning

    task, paths = _task_and_paths(words)
    _check_output(output, [*paths, *(test or ())])
    data = learning.Data(
        paths,
        label_field=label_field,
        language=language,
        taxonomy=taxonomy,
        kind=kind,
        level=level,
        new_class=new_class or (),
        reviewed_only=reviewed_only,
        labelled_by=labelled_by or (),
        licence=licence or (),
    )
    with _working("Training", Settings(spacy=spacy, plugin=plugin or (), patterns=patterns or ())) as resources:
        options: dict[str, Any] = {"parameters": _pairs(parameters), "name": name, "test": test or (), "score": score}
        if update:
            base = learning.find_model(update, resources)
            if task not in (None, base.card.task) or method not in (None, base.card.method):
                raise UsageError(f"{update} is for {base.card.task}, by {base.card.method}; an update keeps both")
            model = learning.update(base, data, resources=resources, **options)
        elif task:
            model = learning.train(task, data, method=method, resources=resources, **options)
        else:
            raise UsageError(f"say what to train: roles or amounts comes before the data, not {words[0]}")
    with _writing(output):
        model.save(output)
    _show_card(model, form)


def evaluate(
    words: Words,
    model: Annotated[
        list[str] | None, typer.Option(metavar="NAME|FILE", help="Test this model; give two to compare them.")
    ] = None,
    method: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Cross-validate this method; give two to compare them.")
    ] = None,
    parameters: Parameters = None,
    folds: Annotated[int, typer.Option(help="For cross-validation.")] = 5,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw confusions and online learning: .png, .svg or .pdf.")
    ] = None,
    label_field: LabelField = None,
    language: Language = None,
    taxonomy: TaxonomyName = None,
    kind: Kind = None,
    level: Level = None,
    new_class: NewClass = None,
    reviewed_only: ReviewedOnly = False,
    spacy: Spacy = None,
    plugin: PluginFiles = None,
    patterns: Patterns = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Measure models on labelled data or, with no model, cross-validate a method by document.

    Example: akn-annotator evaluate roles sentences.csv --plot roles.png

    Example: akn-annotator evaluate test.jsonl --model roles-en --model roles.model
    """
    from .. import learning
    from ..learning.plots import check_plot

    task, paths = _task_and_paths(words)
    if plot:
        check_plot(plot)
        _check_output(plot, paths)
    data = learning.Data(
        paths,
        label_field=label_field,
        language=language,
        taxonomy=taxonomy,
        kind=kind,
        level=level,
        new_class=new_class or (),
        reviewed_only=reviewed_only,
    )
    with _working("Evaluating", Settings(spacy=spacy, plugin=plugin or (), patterns=patterns or ())) as resources:
        evaluation = learning.evaluate(
            data,
            task=task,
            models=model or (),
            methods=method or (),
            parameters=_pairs(parameters),
            folds=folds,
            curve=plot is not None,
            resources=resources,
        )
    if form == Format.JSON:
        show.print_json(evaluation.to_json())
    else:
        show.print_evaluation(evaluation)
    if plot:
        with _writing(plot):
            learning.plot(evaluation, plot)


def explain(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A judgment, plain or annotated.")],
    identifier: Annotated[
        str | None, typer.Option("--id", metavar="EID", help="An amount, a sentence or a paragraph, by its eId.")
    ] = None,
    amount: Annotated[int | None, typer.Option(metavar="N", help="An amount by its number, from 1.")] = None,
    sentence: Annotated[int | None, typer.Option(metavar="N", help="A sentence by its number, from 1.")] = None,
    text: Annotated[
        str | None, typer.Option(metavar="WORDS", help="The amounts, or else sentences, with them.")
    ] = None,
    label: Annotated[str | None, typer.Option(metavar="CLASS", help="Ask about it, in place of the likeliest.")] = None,
    top: Annotated[int, typer.Option(min=1, help="How many cues for the label; half as many against.")] = 8,
    limit: Annotated[int, typer.Option(min=1, help="How many items at most.")] = 10,
    model: Annotated[list[Path] | None, typer.Option(metavar="FILE", help="A model of your own.")] = None,
    taxonomy: Annotated[list[str] | None, typer.Option(metavar="NAME|FILE.ttl", help="For a plain file.")] = None,
    language: Annotated[str | None, typer.Option(metavar="CODE", help="For a plain file.")] = None,
    spacy: Spacy = None,
    plugin: PluginFiles = None,
    patterns: Patterns = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Show the words that decided the label of an amount or a sentence. By default, those of the first amounts.

    Example: akn-annotator explain judgment.xml --text "appeal is dismissed"
    """
    from .. import learning

    settings = Settings(
        model=model or (),
        taxonomy=taxonomy or (),
        language=language,
        spacy=spacy,
        plugin=plugin or (),
        patterns=patterns or (),
    )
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
        settings=settings,
        notes=notes,
    )
    if form == Format.JSON:
        show.print_json({"explanations": [asdict(explanation) for explanation in explanations]})
    else:
        show.print_explanations(explanations)
    _print_notes(notes)


def models(
    model: Annotated[str | None, typer.Argument(metavar="[NAME|FILE]", help="Show this model's card.")] = None,
    methods: Annotated[bool, typer.Option("--methods", help="List the methods and their parameters.")] = False,
    plugin: PluginFiles = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """List the installed models, or show what one was trained on, by whose labels, and how it scored.

    Example: akn-annotator models roles-en
    """
    from .. import learning
    from ..resources import Resources

    resources = Resources(Settings(plugin=plugin or ()))
    resources.plugins.check()
    if methods:
        rows = [{"task": m.task, "method": m.name, "parameters": dict(m.defaults)} for m in resources.methods]
        show.print_json({"methods": rows}) if form == Format.JSON else show.print_methods(rows)
    elif model:
        _show_card(learning.find_model(model, resources), form)
    elif form == Format.JSON:
        show.print_json({"models": [show.card_fields(each) for each in learning.list_models(resources)]})
    else:
        show.print_models(learning.list_models(resources))


def _show_card(model: Model, form: Format) -> None:
    if form == Format.JSON:
        show.print_json(show.card_fields(model))
    else:
        show.print_card(model)


def _task_and_paths(words: Sequence[str]) -> tuple[Task | None, list[Path]]:
    tasks: dict[str, Task] = {"roles": "roles", "amounts": "amounts"}
    task = tasks.get(words[0])
    return task, [Path(word) for word in words[bool(task) :]]


def _pairs(settings: Sequence[str] | None) -> dict[str, str]:
    if wrong := [setting for setting in settings or () if "=" not in setting]:
        raise UsageError(f"--set takes NAME=VALUE, not {wrong[0]}")
    return {name.strip(): value.strip() for name, _, value in (setting.partition("=") for setting in settings or ())}


def _check_output(output: Path, inputs: Iterable[Path]) -> None:
    """Before the work, which may take minutes."""
    if output.is_dir():
        raise UsageError(f"{output} is a folder; name a file in it")
    if output.exists() and any(path.exists() and output.samefile(path) for path in inputs):
        raise UsageError(f"{output} is data that this command reads; name another file")
    folder = next(parent for parent in output.resolve().parents if parent.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise UsageError(f"{output}: cannot be written, since {folder} is not a folder that you may write in")


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UsageError(f"{path}: cannot be written: {error.strerror}") from error


@contextmanager
def _working(activity: str, settings: Settings) -> Iterator[Resources]:
    """Shows on a terminal that the work goes on, and prints its notes when it ends."""
    from ..resources import Resources

    resources = Resources(settings)
    with ExitStack() as stack:
        stack.callback(_print_notes, resources.notes)
        if sys.stderr.isatty():
            from rich.console import Console

            stack.enter_context(Console(stderr=True).status(activity))
        yield resources


def _print_notes(notes: Iterable[str]) -> None:
    for note in notes:
        print(f"note: {printable(note)}", file=sys.stderr)
