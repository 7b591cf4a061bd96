"""The words that decided the label of an amount or a sentence."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import islice
from pathlib import Path

from ..akn.parse import Source, parse
from ..akn.read import read_judgment
from ..akn.strip import is_marked
from ..akn.view import view
from ..akn.write import CONTINUES, SENTENCE
from ..engine import Annotator
from ..errors import InputError, UsageError
from ..judgment import Judgment, Mark, Sentence
from ..records import Probabilities
from ..resources import Resources
from ..settings import Settings
from ..spelling import advice
from ..taxonomy import ROLE
from .fitting import running
from .method import Sample
from .model import Model
from .pipelines import as_trained
from .samples import sample_of_judgment

DEFAULT_LIMIT = 10


@dataclass(frozen=True)
class Cue:
    text: str
    weight: float
    """Positive if it spoke for the label. The scale is the method's own."""


@dataclass(frozen=True, kw_only=True)
class Explanation:
    identifier: str
    target: str
    """"sentence", or the kind of the pattern, such as "amount"."""
    number: int
    """Among the file's sentences, or among its patterns, from 1."""
    text: str
    written: str | None
    """The class in the XML. It may be an ancestor of `label`, or a reviewer's choice."""
    written_by: str
    label: str
    probability: float
    model: str
    cues: Sequence[Cue]
    """The weightiest for the label, then the weightiest against it."""


@dataclass(frozen=True)
class _Item:
    judgment: Judgment
    found: Sentence | Mark
    kind: str
    index: int
    """Among the judgment's items of its kind."""
    number: int
    identifiers: Sequence[str]
    """One for each fragment."""


def explain(
    source: Source,
    *,
    identifier: str | None = None,
    amount: int | None = None,
    sentence: int | None = None,
    text: str | None = None,
    label: str | None = None,
    top: int = 8,
    limit: int = DEFAULT_LIMIT,
    settings: Settings | None = None,
    notes: list[str] | None = None,
) -> list[Explanation]:
    """Explain the chosen items; with no choice, the amounts, or the sentences if there are no amounts.

    A plain judgment is annotated first, in memory. `label` asks about that class in place of the likeliest.
    Remarks, such as how many items `limit` left out, are added to `notes`.
    """
    if sum(choice is not None for choice in (identifier, amount, sentence, text)) > 1:
        raise UsageError("choose by one of --id, --amount, --sentence and --text")
    annotator = Annotator(replace(settings or Settings(), allow_invalid=True))
    resources = annotator.resources
    name, marks, sentences = _read(source, annotator)
    try:
        if identifier is not None:
            chosen = _by_identifier([*marks, *sentences], identifier.removeprefix("#"))
        elif text is not None:
            chosen = _by_text(marks, sentences, text)
        elif amount is not None or sentence is not None:
            chosen = _by_number(*((marks, amount, "amount") if sentence is None else (sentences, sentence, SENTENCE)))
        else:
            chosen = _by_default(marks, sentences)
        found = list(islice(_explanations(chosen, label, top, resources), limit))
    except InputError as error:
        raise InputError(error.cause, name) from error
    if len(chosen) > limit:
        resources.note(f"{limit} of {len(chosen)} are shown; choose one, or raise --limit")
    if notes is not None:
        notes += resources.notes
    return found


def _read(source: Source, annotator: Annotator) -> tuple[str | None, list[_Item], list[_Item]]:
    """The file's name, its patterns and its sentences."""
    parsed = parse(source)
    if not is_marked(parsed):
        parsed = parse(annotator.annotate(source).xml, parsed.name)
    marks: list[_Item] = []
    sentences: list[_Item] = []
    for element in parsed.judgments:
        judgment = read_judgment(parsed, element)
        names: dict[tuple[bool, int], list[str]] = {}
        leaders: dict[str, list[str]] = {}
        for ours, start, _ in sorted(view(element, parsed.dialect, marked=True).ours, key=lambda row: row[1]):
            own = ours.get(parsed.dialect.identifier, "")
            fragments = leaders.get(ours.get(CONTINUES, "")) or names.setdefault(
                (ours.get("name") == SENTENCE, start), []
            )
            fragments.append(own)
            leaders[f"#{own}"] = fragments
        for index, found in enumerate(judgment.sentences):
            sentences.append(_Item(judgment, found, ROLE, index, len(sentences) + 1, names[True, found.start]))
        counts: Counter[str] = Counter()
        for mark in judgment.marks:
            kind = mark.concept.kind
            marks.append(_Item(judgment, mark, kind, counts[kind], len(marks) + 1, names[False, mark.start]))
            counts[kind] += 1
    return parsed.name, marks, sentences


def _by_identifier(items: Sequence[_Item], wanted: str) -> list[_Item]:
    """A publisher's identifier stands for all that are named after it."""
    chosen = [item for item in items if any(f"{own}__".startswith(f"{wanted}__") for own in item.identifiers)]
    if not chosen:
        example = f", which look like {items[0].identifiers[0]}" if items else ""
        raise InputError(f"{wanted} is none of the identifiers of its amounts and sentences{example}")
    return chosen


def _by_text(marks: Sequence[_Item], sentences: Sequence[_Item], words: str) -> list[_Item]:
    def folded(text: str) -> str:
        return " ".join(text.casefold().split())

    for items in (marks, sentences):
        if chosen := [item for item in items if folded(words) in folded(item.found.text)]:
            return chosen
    raise InputError(f"no amount or sentence has the words {words!r}")


def _by_number(items: Sequence[_Item], number: int | None, noun: str) -> list[_Item]:
    if number is None or not 1 <= number <= len(items):
        raise InputError(f"there is no {noun} {number}: it has {len(items)}, counted from 1")
    return [items[number - 1]]


def _by_default(marks: Sequence[_Item], sentences: Sequence[_Item]) -> list[_Item]:
    classified = [item for item in marks if item.found.confidence is not None]
    labelled = [item for item in sentences if item.found.concept]
    if not (chosen := classified or [item for item in labelled if item.found.concept.name != "Title"] or labelled):
        raise InputError("no model has labelled anything in it; is there one for its language? See `models`")
    return chosen


def _explanations(items: Sequence[_Item], wanted: str | None, top: int, resources: Resources) -> Iterator[Explanation]:
    @cache
    def run(judgment: Judgment, kind: str) -> tuple[Model, Sample, Probabilities]:
        model = _model_for(judgment, kind, resources)
        sample = sample_of_judgment(judgment, kind, resources)
        with running(model.card):
            return model, as_trained(sample, model.card, resources), resources.score(model, sample).probabilities

    for item in items:
        model, sample, probabilities = run(item.judgment, item.kind)
        card, row = model.card, probabilities[item.index]
        if (label := wanted or card.labels[int(row.argmax())]) not in card.labels:
            raise UsageError(f"the model {card.name} has no class {label}; {advice(label, card.labels)}")
        with running(card):
            cues = resources.method(card.task, card.method).explain(model, sample, item.index, label)
        yield Explanation(
            identifier=item.identifiers[0],
            target=SENTENCE if item.kind == ROLE else item.kind,
            number=item.number,
            text=item.found.text,
            written=item.found.concept.name if item.found.concept else None,
            written_by=item.found.by,
            label=label,
            probability=round(float(row[list(card.labels).index(label)]), 4),
            model=model.id,
            cues=_weightiest(cues, top),
        )


def _model_for(judgment: Judgment, kind: str, resources: Resources) -> Model:
    """The user's model, or else the very one that wrote the labels: another would explain another decision."""
    language = judgment.document.language
    fitting = [path for path, card in resources.model_files if (card.taxonomy.kind, card.language) == (kind, language)]
    models = [resources.keep(path, partial(Model.load, path)) for path in fitting]
    given = [model for model, path in zip(models, fitting, strict=True) if path in map(Path, resources.settings.model)]
    used = [model for model in models if model.id in judgment.models]
    noun = SENTENCE if kind == ROLE else kind
    if not (given or used):
        if not judgment.models or not (models or any(_labelled_by_model(judgment, kind))):
            raise InputError(f"no model labels a {noun} in the language {language}; give one with --model")
        raise InputError(
            f"it was annotated with {', '.join(judgment.models)}, and no model here is the one for a {noun}; "
            "give its file with --model, or annotate the judgment again"
        )
    model = next((model for model in given if model in used), (given or used)[0])
    if model not in used:
        resources.note(f"the labels in the file were not written by {model.id}, which is explained here")
    return model


def _labelled_by_model(judgment: Judgment, kind: str) -> Iterator[bool]:
    items = judgment.sentences if kind == ROLE else [mark for mark in judgment.marks if mark.concept.kind == kind]
    return (item.confidence is not None for item in items)


def _weightiest(cues: Sequence[tuple[str, float]], top: int) -> list[Cue]:
    ranked = sorted((Cue(text, round(float(weight), 4)) for text, weight in cues), key=lambda cue: -abs(cue.weight))
    return [cue for cue in ranked if cue.weight > 0][:top] + [cue for cue in ranked if cue.weight < 0][: top // 2]
