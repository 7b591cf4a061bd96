"""The default method: score each sentence by its wording, then again in the light of its surroundings."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

import numpy as np

from akn_annotator import Probabilities, Resources
from akn_annotator.learning import Floats, Model, ModelCard, Sample, pile_of, softmax

from .features import features_in_pieces, featurise
from .frame import frame_hints
from .network import Network, pooled
from .stored_cues import StoredCues, stored_cues
from .surroundings import VIEWS, survey
from .wording import WeightTable


class _Parts(NamedTuple):
    table: WeightTable
    cues: StoredCues
    network: Network


class _FirstStage(NamedTuple):
    hints: Floats
    first: Floats
    inputs: Iterator[tuple[slice, Floats]]


class TwoStage:
    name = "two-stage"
    task = "roles"
    defaults: Mapping[str, Any] = MappingProxyType({"epochs": 10, "units": 64, "seed": 0, "base": ""})

    def __init__(self, resources: Resources) -> None:
        self._resources = resources

    def train(self, samples: Sequence[Sample], card: ModelCard) -> Model:
        from .base import Base
        from .training import train

        return train(samples, card, self._resources.language(card.language), Base.named_in(card, self._resources))

    def update(self, model: Model, samples: Sequence[Sample], card: ModelCard) -> Model:
        from .updating import update

        return update(model, samples, card)

    def predict(self, model: Model, sample: Sample) -> Probabilities:
        return self.predict_all(model, [sample])[0]

    def predict_all(self, model: Model, samples: Sequence[Sample]) -> list[Probabilities]:
        stages = _read(model, [sample for sample in samples if len(sample.spans)])
        nothing = np.zeros((0, len(model.card.labels)), np.float32)
        return [_probabilities(model, *next(stages)) if len(sample.spans) else nothing for sample in samples]

    def explain(self, model: Model, sample: Sample, index: int, label: str) -> list[tuple[str, float]]:
        """Credit words with their first-stage weight, and other cues with what the second stage loses without them."""
        hints, first, pieces = next(_read(model, [sample]))
        inputs = np.concatenate([own for _, own in pieces])
        labels = model.card.labels
        contrast = (np.array(labels) == label) - 1 / len(labels)
        cues = defaultdict[str, float](float)
        for name, row, value in featurise(sample).named(sample.document.tokens, index):
            cues[name] += value * float(_parts(model).table.weights(row) @ contrast)
        views = np.repeat(VIEWS, model.arrays["parents"].max() + 1)
        names = np.array(["(form, position and cue words)"] * (inputs.shape[1] - len(views)) + views.tolist())
        whole = _second(model, inputs[[index]], first[[index]])
        for name in filter(None, dict.fromkeys(names.tolist())):
            without = _second(model, inputs[[index]] * (names != name), first[[index]])
            cues[name] = float((whole - without)[0] @ contrast)
        cues["(place and markup)"] = float(hints[index] @ contrast)
        return sorted(((name, weight) for name, weight in cues.items() if weight), key=lambda cue: -abs(cue[1]))


def _parts(model: Model) -> _Parts:
    if "parts" not in model.prepared:
        arrays = model.arrays
        model.prepared["parts"] = _Parts(WeightTable(arrays), stored_cues(arrays), Network.from_arrays(arrays))
    parts: _Parts = model.prepared["parts"]
    return parts


def _read(model: Model, samples: Sequence[Sample]) -> Iterator[_FirstStage]:
    """Read the samples together. Sums of fractions depend on their order, so each sample's are left to itself."""
    (table, cues, _), pile = _parts(model), pile_of(samples)
    ranges = pile.tokens.within(pile.spans)
    pieces = ((table.scores(features), cues.find(features)) for features in features_in_pieces(pile, ranges))
    first, found = map(np.concatenate, zip(*pieces, strict=True))
    for sample, rows, around in zip(samples, pile.rows, survey(pile, ranges, cues.inputs(found, pile)), strict=True):
        hints = frame_hints(sample, ranges.ends[rows] - ranges.starts[rows], model.card.labels)
        yield _FirstStage(hints, first[rows], around.inputs(pooled(first[rows] + hints, model.arrays["parents"])))


def _probabilities(model: Model, hints: Floats, first: Floats, inputs: Iterator[tuple[slice, Floats]]) -> Floats:
    second = np.concatenate([_second(model, own, first[rows]) for rows, own in inputs])
    # NumPy reduces a short last axis slowly, unless the array is stored by column.
    return np.ascontiguousarray(softmax(np.asfortranarray(second + hints)))


def _second(model: Model, inputs: Floats, first: Floats) -> Floats:
    parents = model.arrays["parents"]
    known = pooled(first, parents)
    second = _parts(model).network.scores(inputs, known) / model.arrays["temperature"]
    scores: Floats = (second - known).take(parents, 1) + first
    return scores
