"""The learning method for outcomes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from akn_annotator import Ints, Resources, Scores, UsageError
from akn_annotator.awards import OUTCOME
from akn_annotator.learning import Floats, Model, ModelCard, Sample, fit_temperature, folds_by_document, softmax

from ..layout import layout_of
from .features import SHARED, SORTS, Features, features_of
from .fitting import Case, fit
from .grounds import cues_of, evidence_of
from .lexicon import Lexicon
from .network import Network
from .rulings import Rulings, rulings_of
from .storage import Trained

_FALLBACK, _FALLBACK_ODDS = "Other", 1.5
_FOLDS, _FEWEST_FOLDERS = 4, 20
_NEVER_HELD_OUT = -1
_SURE = 0.8
"""The confidence from which a card's scores count an outcome as sure."""


class _Labelled(NamedTuple):
    """The training judgments of one language."""

    lexicon: Lexicon
    keys: list[str]
    cases: list[Case]
    unread: list[str]
    """The outcomes of the real judgments in which no ruling was found."""


class DecidingSentences:
    """Finds the rulings in a judgment, weighs which of them decide it, and reads the outcome from those."""

    name = "deciding-sentences"
    task = OUTCOME

    def __init__(self, resources: Resources) -> None:
        self._resources = resources

    @property
    def defaults(self) -> Mapping[str, Any]:
        return {"epochs": 30, "written": ""}

    def train(self, samples: Sequence[Sample], card: ModelCard) -> Model:
        return Model(card, self.train_together([(samples, card)])[0].arrays)

    def train_together(self, languages: Sequence[tuple[Sequence[Sample], ModelCard]]) -> list[Model]:
        """Train a model for each language, and put its scores on held-out judgments in its card.

        What the models learn about groups of cues is shared. The cards must have the same labels and parameters.
        """
        first = languages[0][1]
        sets = [
            self._labelled(samples, card, self._resources.from_language(card.language, Lexicon.read))
            for samples, card in languages
        ]
        cases = [case for each in sets for case in each.cases]
        folds = np.concatenate([_folds(each.keys, first) for each in sets])
        owners = np.arange(len(sets)).repeat([len(each.cases) for each in sets])
        scores, outcomes = _held_out_scores(cases, folds, first), np.array([case.outcome for case in cases])
        common = fit_temperature(scores[folds >= 0], outcomes[folds >= 0])
        network = fit(cases, len(first.labels), first.parameters["epochs"])
        models = []
        for number, ((_, card), own) in enumerate(zip(languages, sets, strict=True)):
            held = (folds >= 0) & (owners == number)
            # Each language starts from the common temperature, and stays near it if it has few judgments.
            temperature = common * fit_temperature(scores[held] / common, outcomes[held])
            figures = _figures(softmax(scores[held] / temperature), outcomes[held], own.unread)
            trained = Trained(own.lexicon, _for_language(network, cases, own.cases), temperature)
            models.append(trained.as_model(replace(card, scores=figures)))
        return models

    def update(self, model: Model, samples: Sequence[Sample], card: ModelCard) -> Model:
        old = Trained.of(model)
        start, cases = old.network.with_classes(len(card.labels)), self._labelled(samples, card, old.lexicon).cases
        return old._replace(network=fit(cases, len(card.labels), card.parameters["epochs"], start)).as_model(card)

    def predict(self, model: Model, sample: Sample) -> Scores:
        trained, labels = Trained.of(model), model.card.labels
        if not sample.document.text:
            return Scores(labels, np.zeros((0, len(labels)), np.float32))
        if not (found := self._read(sample, trained.lexicon)):
            odds = np.array([[_FALLBACK_ODDS if label == _FALLBACK else 1 for label in labels]], np.float32)
            return Scores(labels, odds / odds.sum())
        scores, values = trained.network.read(found[1])
        evidence = evidence_of(found[0], values, int(scores.argmax()))
        return Scores(labels, softmax(scores / trained.temperature)[None], evidence=evidence)

    def explain(self, model: Model, sample: Sample, index: int, label: str) -> list[tuple[str, float]]:
        trained = Trained.of(model)
        if not (found := self._read(sample, trained.lexicon)):
            return []
        cues = cues_of(sample.document.tokens, *found, trained.network, model.card.labels.index(label))
        return [(cue, weight / trained.temperature) for cue, weight in cues.items()]

    def _read(self, sample: Sample, lexicon: Lexicon) -> tuple[Rulings, Features] | None:
        if not sample.sentences:
            return None
        rulings = rulings_of(sample.document, layout_of(sample.document, sample.sentences, self._resources), lexicon)
        return (rulings, features_of(rulings, lexicon.language)) if rulings else None

    def _labelled(self, samples: Sequence[Sample], card: ModelCard, lexicon: Lexicon) -> _Labelled:
        if card.parameters["epochs"] < 1:
            raise UsageError("epochs must be 1 or more")
        labelled = _Labelled(lexicon, [], [], [])
        for sample in samples:
            for label in filter(None, sample.labels[:1]):
                if found := self._read(sample, lexicon):
                    labelled.keys.append(sample.key)
                    labelled.cases.append(Case(found[1], card.labels.index(label)))
                elif not _is_written(sample.key, card):
                    labelled.unread.append(label)
        if not labelled.cases:
            raise UsageError(
                f"no judgment in the data has a verdict that the file outcome-cues.txt for {card.language} lists; "
                "give whole judgments, or list their verdicts there and train a new model"
            )
        return labelled


def _is_written(key: str, card: ModelCard) -> bool:
    prefix: str = card.parameters["written"]
    return bool(prefix) and key.startswith(prefix)


def _folds(keys: Sequence[str], card: ModelCard) -> Ints:
    """Give each real judgment a fold. Written ones are clearer, and would make the model overconfident.

    A folder in a judgment's name usually stands for a court, so whole folders are held out if there are many.
    """
    is_real = np.array([not _is_written(key, card) for key in keys])
    real = [key for key in keys if not _is_written(key, card)]
    folders = [key.rpartition("/")[0] or key for key in real]
    folds = np.full(len(keys), _NEVER_HELD_OUT)
    if len(set(real)) > 1:
        folds[is_real] = folds_by_document(folders if len(set(folders)) >= _FEWEST_FOLDERS else real, _FOLDS)
    return folds


def _held_out_scores(cases: Sequence[Case], folds: Ints, card: ModelCard) -> Floats:
    scores = np.zeros((len(cases), len(card.labels)), np.float32)
    for fold in sorted(set(folds.tolist()) - {_NEVER_HELD_OUT}):
        network = fit(
            [cases[at] for at in np.flatnonzero(folds != fold).tolist()], len(card.labels), card.parameters["epochs"]
        )
        for at in np.flatnonzero(folds == fold).tolist():
            scores[at] = network.read(cases[at].features)[0]
    return scores


def _figures(probabilities: Floats, outcomes: Ints, unread: Sequence[str]) -> dict[str, Any]:
    if not len(outcomes):
        return {}
    is_right, count = probabilities.argmax(1) == outcomes, len(outcomes) + len(unread)
    confidences = probabilities.max(1)
    return {
        "measured_on": f"the real training judgments, by {_FOLDS}-fold cross-validation",
        "documents": count,
        "items": count,
        "accuracy": round((int(is_right.sum()) + unread.count(_FALLBACK)) / count, 4),
        "mean_confidence": round(float(confidences.mean()), 4),
        "sure": int((confidences >= _SURE).sum()),
        "sure_and_right": int(is_right[confidences >= _SURE].sum()),
    }


def _for_language(network: Network, cases: Sequence[Case], own: Sequence[Case]) -> Network:
    """Leave out the words that only other languages have."""
    is_shared = np.isin(SORTS, SHARED)
    rulings = [each.rulings[:, is_shared] for each, _ in cases] + [each.rulings for each, _ in own]
    whole = [each.whole[np.isin(each.whole_sorts, SHARED)] for each, _ in cases] + [each.whole for each, _ in own]
    return Network(
        network.rulings.only(np.concatenate(rulings, axis=None)),
        network.whole.only(np.concatenate(whole)),
        network.output,
    )
