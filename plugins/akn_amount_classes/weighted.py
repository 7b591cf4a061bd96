"""The default method: a context-driven network with learned weights."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from akn_annotator import Ints, Probabilities, UsageError
from akn_annotator.learning import (
    Floats,
    Linear,
    Model,
    ModelCard,
    Sample,
    Task,
    feature_matrix,
    fit_softmax,
    folds_by_document,
    softmax,
    update_softmax,
)

from .cues import Cues, read_cues
from .features import BITS, CUE_COLUMNS, NO_TOKEN, Features, batches, features
from .pooling import PRIOR, SOURCES, fit_pooling, opinions

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_COLUMNS = CUE_COLUMNS + (1 << BITS)
_STEP = 1 / 256
"""Weights are stored as whole multiples of this."""
_FOLDS = 4
_PLENTY = 500
"""From this many amounts up, a feature seen only once is left out: it is most often a name."""


class WeightedContext:
    name = "weighted-context"
    task: Task = "amounts"

    @property
    def defaults(self) -> Mapping[str, Any]:
        return {"penalty": 1.0, "cue_penalty": 1.0, "cues": True}

    def train(self, samples: Sequence[Sample], card: ModelCard) -> Model:
        cues = read_cues(card.language if card.parameters["cues"] else "")
        data = _TrainingSet.of(samples, card, Cues(cues))
        seen = np.bincount(data.matrix.indices, minlength=_COLUMNS)
        columns = np.flatnonzero(seen >= (2 if len(data.targets) >= _PLENTY else 1))
        data = data._replace(matrix=data.matrix[:, columns])
        penalties = _penalties(card, columns, seen[columns] / len(data.targets))
        linear = data.fit(data.targets >= 0, card, penalties)
        return _model(card, columns, linear, data.firmness(penalties), cues, _pooling(data, card, penalties))

    def update(self, model: Model, samples: Sequence[Sample], card: ModelCard) -> Model:
        arrays, network = model.arrays, _network(model)
        data = _TrainingSet.of(samples, card, network.cues)
        columns = np.union1d(arrays["columns"], data.matrix.indices)
        data = data._replace(matrix=data.matrix[:, columns])
        firmness = _penalties(card, columns, np.zeros(len(columns)))
        firmness[np.searchsorted(columns, arrays["columns"])] = arrays["firmness"]
        old = Linear(network.weights[network.rows[columns]], network.bias)
        labelled = data.targets >= 0
        linear = update_softmax(old, data.matrix[labelled], data.targets[labelled], len(card.labels), penalty=firmness)
        return _model(card, columns, linear, data.firmness(firmness), arrays["cues"], arrays["pooling"])

    def predict(self, model: Model, sample: Sample) -> Probabilities:
        if not len(sample.spans):
            return np.empty((0, len(model.card.labels)), np.float32)
        return softmax(_network(model).opinions(sample) @ model.arrays["pooling"])

    def explain(self, model: Model, sample: Sample, index: int, label: str) -> list[tuple[str, float]]:
        """How far each cue raises the label's score above the mean of all labels."""
        network, pooling, column = _network(model), model.arrays["pooling"], model.card.labels.index(label)
        found = features(sample, slice(index, index + 1), network.cues)
        votes = network.votes(found)
        effects: dict[str, float] = defaultdict(float)
        for token, effect in zip(found.tokens.tolist(), (votes[:, column] - votes.mean(1)).tolist(), strict=True):
            cue = (
                "(the figure and its punctuation)" if token == NO_TOKEN else sample.document.tokens.word(token).lower()
            )
            effects[cue] += effect * float(pooling[0])
        others = network.opinions(sample)[index] * pooling
        for source, effect in list(zip(SOURCES, (others[column] - others.mean(0)).tolist(), strict=True))[1:]:
            effects[f"({source})"] = effect
        return sorted(((cue, effect) for cue, effect in effects.items() if effect), key=lambda pair: -abs(pair[1]))


class _Network:
    """A model's first layer, ready to run."""

    def __init__(self, arrays: Mapping[str, Any]) -> None:
        self.cues = Cues(arrays["cues"])
        self.bias: Floats = arrays["bias"]
        # Row 0 has no weight, and stands for every feature that training never saw.
        self.rows = np.zeros(_COLUMNS, np.int32)
        self.rows[arrays["columns"]] = np.arange(1, len(arrays["columns"]) + 1)
        self.weights = np.zeros((len(arrays["columns"]) + 1, len(self.bias)), np.float32)
        np.multiply(arrays["weights"], np.float32(_STEP), out=self.weights[1:])

    def votes(self, found: Features) -> Floats:
        votes: Floats = self.weights.take(self.rows.take(found.columns), axis=0)
        votes *= found.values[:, None]
        return votes

    def _scores(self, found: Features) -> Floats:
        order = np.argsort(found.rows.astype(np.int16), kind="stable")
        counts = np.bincount(found.rows)
        votes = self.votes(Features(*(array.take(order) for array in found)))
        scores: Floats = np.add.reduceat(votes, np.cumsum(counts) - counts) + self.bias
        return scores

    def opinions(self, sample: Sample) -> Floats:
        scores = [self._scores(features(sample, chosen, self.cues)) for chosen in batches(sample)]
        return opinions(sample.pois, np.concatenate(scores))


def _network(model: Model) -> _Network:
    if "network" not in model.prepared:
        model.prepared["network"] = _Network(model.arrays)
    network: _Network = model.prepared["network"]
    return network


class _TrainingSet(NamedTuple):
    samples: Sequence[Sample]
    matrix: csr_array[np.float32]
    targets: Ints
    """-1 for an amount without a label."""

    @staticmethod
    def of(samples: Sequence[Sample], card: ModelCard, cues: Cues) -> _TrainingSet:
        from scipy.sparse import vstack

        samples = [sample for sample in samples if len(sample.spans)]
        blocks = []
        for sample in samples:
            for chosen in batches(sample):
                found = features(sample, chosen, cues)
                shape = len(sample.pois[chosen]), _COLUMNS
                blocks.append(feature_matrix(found.rows, found.columns, found.values, shape))
        numbers = {label: number for number, label in enumerate(card.labels)}
        targets = [-1 if label is None else numbers[label] for sample in samples for label in sample.labels]
        return _TrainingSet(samples, vstack(blocks, format="csr"), np.array(targets))

    def fit(self, chosen: Any, card: ModelCard, penalties: Floats) -> Linear:
        return fit_softmax(self.matrix[chosen], self.targets[chosen], len(card.labels), penalty=penalties)

    def firmness(self, before: Floats) -> Floats:
        """How hard an update must pull to move each weight: the more evidence there was for it, the harder."""
        firmness: Floats = before + 0.03 * self.matrix[self.targets >= 0].power(2).sum(0)
        return firmness


def _penalties(card: ModelCard, columns: Ints, shares: Any) -> Floats:
    """A word that stands near most amounts says little, so its weights are held down, as by an IDF."""
    for name in ("penalty", "cue_penalty"):
        if not 0 < card.parameters[name] < np.inf:
            raise UsageError(f"the parameter {name} must be above 0, not {card.parameters[name]}")
    rarity = (-np.log(np.maximum(shares, 1e-9)) / 4).clip(0.2, 1)
    penalties = np.where(columns < CUE_COLUMNS, card.parameters["cue_penalty"], card.parameters["penalty"] / rarity**2)
    return penalties.astype(np.float32)


def _pooling(data: _TrainingSet, card: ModelCard, penalties: Floats) -> Floats:
    """Fit the second layer on scores that the first gives to documents that it has not seen."""
    sizes = [len(sample.spans) for sample in data.samples]
    folds = np.repeat(folds_by_document([sample.key for sample in data.samples], _FOLDS), sizes)
    scores = np.zeros((len(folds), len(card.labels)), np.float32)
    fair = np.zeros(len(folds), np.bool_)
    for fold in np.unique(folds):
        held, taught = folds == fold, (folds != fold) & (data.targets >= 0)
        linear = data.fit(taught, card, penalties)
        scores[held] = data.matrix[held] @ linear.weights + linear.bias
        fair |= held & np.isin(data.targets, data.targets[taught])
    if not fair.any():
        return PRIOR
    parts = np.split(scores, np.cumsum(sizes)[:-1])
    held_out = np.concatenate([opinions(sample.pois, part) for sample, part in zip(data.samples, parts, strict=True)])
    return fit_pooling(held_out[fair], data.targets[fair])


def _model(card: ModelCard, columns: Ints, linear: Linear, firmness: Floats, cues: Any, pooling: Floats) -> Model:
    steps = np.rint(linear.weights / _STEP).clip(-(2**15), 2**15 - 1).astype(np.int16)
    kept = np.abs(steps).max(1) > 2
    arrays = {
        "columns": columns[kept].astype(np.uint32),
        "weights": steps[kept],
        "bias": linear.bias.round(3),
        "firmness": firmness[kept].clip(max=6e4).astype(np.float16),
        "cues": cues,
        "pooling": pooling,
    }
    return Model(card, arrays)
