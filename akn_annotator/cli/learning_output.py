"""How the learning commands print model cards, evaluations and explanations."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from .output import json_line, print_rows, printable, standard_output

if TYPE_CHECKING:
    from ..learning import Estimate, Evaluation, Explanation, Measurement, Model

_CONFUSIONS = 8
_TEXT_WIDTH = 300
_FIGURES = {"accuracy": "accuracy", "macro_f1": "macro F1", "weighted_f1": "weighted F1"}
_SCORES = ("measured_on", "documents", "items", "accuracy", "accuracy_interval", "macro_f1", "weighted_f1")
"""The scores that a model card lists first."""


def print_json(fields: Mapping[str, object]) -> None:
    with standard_output() as out:
        out.write(json_line(fields))


def _print_lines(*lines: str) -> None:
    with standard_output() as out:
        out.writelines(f"{printable(line)}\n" for line in lines)


def _print_table(rows: Sequence[Mapping[str, object]]) -> None:
    if rows:
        _print_lines("")
        print_rows(list(rows[0]), [{name: _shown(value) for name, value in row.items()} for row in rows])


def _shown(value: object) -> object:
    return Decimal(f"{value:.3f}") if isinstance(value, float) else value


def card_fields(model: Model) -> dict[str, Any]:
    return {"id": model.id, **asdict(model.card), "taxonomy": model.card.taxonomy.name}


def print_models(models: Iterable[Model]) -> None:
    columns = ["name", "task", "language", "taxonomy", "method", "items", "accuracy", "macro_f1"]
    rows = (
        {
            **card_fields(model),
            **{name: _shown(model.card.scores.get(name)) for name in _FIGURES},
            "items": sum(source.items for source in model.card.data),
        }
        for model in models
    )
    print_rows(columns, rows)


def print_methods(rows: Iterable[Mapping[str, Any]]) -> None:
    print_rows(["task", "method", "parameters"], ({**row, "parameters": _settings(row["parameters"])} for row in rows))


def _settings(parameters: Mapping[str, object]) -> str:
    return " ".join(f"{name}={value}" for name, value in sorted(parameters.items()))


def print_card(model: Model) -> None:
    card = model.card
    facts = {
        "Model": model.id,
        "Task": card.task,
        "Language": card.language,
        "Taxonomy": card.taxonomy.name + (f", to level {card.level}" if card.level else ""),
        "Classes": ", ".join(card.labels),
        "Method": f"{card.method} {_settings(card.parameters)}",
        "Lemmas": card.pipeline and f"spaCy {card.pipeline}",
    }
    _print_lines(*(f"{name + ':':<10}{fact}" for name, fact in facts.items() if fact))
    for source in card.data:
        _print_lines(
            f"Data:     {source.name}, {source.items:,} labels in {source.documents:,} documents",
            f"          labelled by: {source.labelled_by}",
            f"          licence: {source.licence}",
        )
    _print_lines(*(f"{'' if at else 'Scores:':<10}{line}" for at, line in enumerate(_score_lines(card.scores))))


def _score_lines(scores: Mapping[str, Any]) -> list[str]:
    """Format scores as lines, the standard ones first. A method or a publisher may add others, even nested."""
    others = sorted(scores.keys() - {*_SCORES}, key=lambda name: (isinstance(scores[name], Mapping), name))
    lines = []
    for name in [*(name for name in _SCORES if name in scores), *others]:
        title, value = name.replace("_", " ").replace("f1", "F1"), scores[name]
        if isinstance(value, Mapping):
            lines += [f"{title}:", *(f"  {line}" for line in _score_lines(value))]
        elif isinstance(value, list):
            lines += [f"{title}: {' to '.join(str(_shown(end)) for end in value)}"] if None not in value else []
        else:
            lines.append(f"{title}: {_shown(value)}")
    return lines or ["not scored"]


def print_evaluation(evaluation: Evaluation) -> None:
    first, *others = outcomes = evaluation.outcomes
    _print_lines(
        f"{first.figures.items:,} items in {first.figures.documents:,} documents "
        f"({evaluation.task}, {evaluation.language}, taxonomy {evaluation.taxonomy}). "
        "In brackets: 95% bootstrap intervals over documents.",
        *(f"{outcome.name}: {outcome.protocol}" for outcome in outcomes),
    )
    # The same model may be given twice, so a repeated name gets an apostrophe.
    names = [
        outcome.name + "'" * [o.name for o in outcomes[:at]].count(outcome.name) for at, outcome in enumerate(outcomes)
    ]
    columns = {name: _headlines(outcome) for name, outcome in zip(names, outcomes, strict=True)}
    for name, outcome in zip(names[1:], others, strict=True):
        gains = {_FIGURES[figure]: _interval(gain, "+") for figure, gain in (outcome.difference or {}).items()}
        columns["difference" if len(others) == 1 else f"{name} - {first.name}"] = gains
    titles = dict.fromkeys(title for column in columns.values() for title in column)
    _print_table(
        [{"figure": title, **{name: column.get(title) for name, column in columns.items()}} for title in titles]
    )
    for outcome in outcomes:
        _print_classes(outcome, named=bool(others))


def _headlines(outcome: Measurement) -> dict[str, str]:
    figures = outcome.figures
    levels = figures.levels if len(figures.levels) > 1 else {}
    return {
        **{title: _interval(getattr(figures, name)) for name, title in _FIGURES.items()},
        **{f"accuracy at level {level}": f"{accuracy:.3f}" for level, accuracy in levels.items()},
        "calibration error": f"{figures.calibration_error:.3f}",
    }


def _interval(estimate: Estimate, sign: str = "") -> str:
    bounds = "" if estimate.low is None else f" [{estimate.low:{sign}.3f}, {estimate.high:{sign}.3f}]"
    return f"{estimate.value:{sign}.3f}{bounds}"


def _print_classes(outcome: Measurement, *, named: bool) -> None:
    figures = outcome.figures
    if named:
        _print_lines("", f"== {outcome.name}")
    scores = [*figures.classes.items(), *((f"({name} average)", score) for name, score in figures.averages.items())]
    _print_table([{"class": name, **asdict(score)} for name, score in scores])
    commonest = figures.confusions[:_CONFUSIONS]
    _print_table([{"true class": truth, "confused with": answer, "items": items} for truth, answer, items in commonest])


def print_explanations(explanations: Sequence[Explanation]) -> None:
    from ..marks.judgment import is_reviewed, reviewer_of

    for at, each in enumerate(explanations):
        text = each.text if len(each.text) <= _TEXT_WIDTH else each.text[:_TEXT_WIDTH] + "…"
        written = "" if each.written == each.label else f"; written as {each.written or 'no class'}"
        by = each.written_by or ""
        reviewed = f", by {reviewer_of(by) or 'a reviewer'}" if is_reviewed(by) else ""
        _print_lines(
            *([""] if at else []),
            f"{each.target} {each.number} ({each.identifier}): {text}",
            f"  {each.label}, probability {each.probability:.2f}, by {each.model}{written}{reviewed}",
            *(f"  {cue.weight:+8.3f}  {cue.text}" for cue in each.cues),
        )
