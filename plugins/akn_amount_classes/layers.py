"""The weighted context network as it is stored and run."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from akn_annotator import Ints
from akn_annotator.learning import Floats, Linear, Model, Sample

from .features import COLUMNS, AmountFeatures, Amounts, attended, batches, features, joined
from .lexicon import AmountLexicon
from .pooling import PRIOR, opinions, same_branch
from .subject import subject, subject_columns

_STEP = 1 / 256
"""The quantisation step: weights are stored as whole multiples of this."""


def compact(linear: Linear, firmness: Floats, step: float) -> tuple[Linear, Floats]:
    """Round the weights to multiples of `step`, and the penalties to half powers of 2, so that they compress well."""
    weights = (np.rint(linear.weights / step) * step).astype(np.float32)
    return Linear(weights, linear.bias), np.exp2(np.rint(2 * np.log2(firmness)) / 2)


def stored(columns: Ints, linear: Linear, firmness: Floats) -> dict[str, NDArray[Any]]:
    """Serialise the layer that scores classes, leaving out the features whose weights are near zero."""
    steps = np.rint(linear.weights / _STEP).clip(1 - 2**15, 2**15 - 1).astype(np.int16)
    kept = np.abs(steps).max(1) > 2
    return {
        "columns": columns[kept].astype(np.uint32),
        "weights": steps[kept],
        "bias": linear.bias.round(3),
        "firmness": firmness[kept].clip(max=np.finfo(np.float16).max).astype(np.float16),
    }


class Layers:
    def __init__(self, model: Model) -> None:
        arrays = model.arrays
        self.branches = same_branch(model.card)
        self.lexicon = AmountLexicon(arrays)
        self.attention: Floats = arrays["attention"]
        # A model from before a source of evidence was added gives it no weight.
        self.pooling: Floats = np.pad(arrays["pooling"], (0, len(PRIOR) - len(arrays["pooling"])))
        self._bias: Floats = arrays["bias"]
        # Row 0 has no weight, and stands for every feature that training never saw.
        self._rows = np.zeros(COLUMNS, np.int32)
        self._rows[arrays["columns"]] = np.arange(1, len(arrays["columns"]) + 1)
        self._weights = np.zeros((len(arrays["columns"]) + 1, len(self._bias)), np.float32)
        np.multiply(arrays["weights"], np.float32(_STEP), out=self._weights[1:])
        self._subject_weights = self.linear(subject_columns(self.lexicon)).weights

    @staticmethod
    def of(model: Model) -> "Layers":
        if "layers" not in model.prepared:
            model.prepared["layers"] = Layers(model)
        layers: Layers = model.prepared["layers"]
        return layers

    def linear(self, columns: NDArray[np.integer[Any]]) -> Linear:
        """Return the linear layer for only these feature columns."""
        return Linear(self._weights.take(self._rows.take(columns), axis=0), self._bias)

    def features(self, amounts: Amounts, chosen: slice) -> AmountFeatures:
        plain, mentions = features(amounts, chosen, self.lexicon)
        return joined([*plain, *attended(mentions, self.attention)])

    def subject_scores(self, sample: Sample, chosen: slice) -> Floats:
        """Return what the judgment's subject adds to the scores, by amount and class."""
        return subject(sample, chosen, self.lexicon) @ self._subject_weights

    def opinions(self, samples: Sequence[Sample]) -> Iterator[Floats]:
        """Yield each sample's scores by amount, class and source of evidence. `pooling` weighs the sources."""
        amounts = Amounts(samples)
        own = np.concatenate([self._scores(self.features(amounts, each)) for each in batches(len(amounts.pois))])
        for sample, rows in zip(samples, amounts.pile.rows, strict=True):
            subjects = [self.subject_scores(sample, each) for each in batches(len(sample.spans))]
            yield opinions(sample.pois, own[rows] + np.concatenate(subjects), self.branches)

    def _scores(self, found: AmountFeatures) -> Floats:
        order = np.argsort(found.rows.astype(np.int16), kind="stable")
        weights, values = self.linear(found.columns.take(order)).weights, found.values.take(order)
        ends = np.cumsum(np.bincount(found.rows)).tolist()
        sums = [values[start:end] @ weights[start:end] for start, end in pairwise([0, *ends])]
        return np.array(sums) + self._bias
