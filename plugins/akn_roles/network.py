"""The second stage: one hidden layer, whose output corrects the first stage's scores."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from akn_annotator import Ints
from akn_annotator.learning import Floats, softmax

from .surroundings import VIEWS

_RATE = 0.006
_BATCH = 256
_DROPOUT = 0.2
_MOST_STEPS = 3000


class Network(NamedTuple):
    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: Floats
    gain: Floats
    """One number: how much of the first stage's scores goes straight through."""

    @staticmethod
    def blank(inputs: int, units: int, labels: int, seed: int) -> "Network":
        """It gives the first stage's scores back unchanged."""
        hidden = np.random.default_rng(seed).normal(0, 0.7 / inputs**0.5, (inputs, units))
        arrays = hidden, np.zeros(units), np.zeros((units, labels)), np.zeros(labels), np.ones(1)
        return Network(*(array.astype(np.float32) for array in arrays))

    @staticmethod
    def from_arrays(arrays: Mapping[str, NDArray[Any]]) -> "Network":
        return Network(*(arrays[f"network_{name}"] for name in Network._fields))

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        return {f"network_{name}": array for name, array in self._asdict().items()}

    def widened(self, labels: int) -> "Network":
        """With new labels last, which at first neither affect nor get any correction."""
        known, units = len(self.output_bias), len(self.hidden_bias)
        room = 0, labels - known
        form, views = np.split(self.hidden, [-len(VIEWS) * known])
        views = np.pad(views.reshape(len(VIEWS), known, units), ((0, 0), room, (0, 0)))
        return self._replace(
            hidden=np.concatenate([form, views.reshape(len(VIEWS) * labels, units)]),
            output=np.pad(self.output, ((0, 0), room)),
            output_bias=np.pad(self.output_bias, room),
        )

    def scores(self, inputs: Floats, first: Floats) -> Floats:
        active = inputs @ self.hidden
        active += self.hidden_bias
        scores: Floats = np.maximum(active, 0, out=active) @ self.output + self.output_bias + self.gain * first
        return scores

    def learn(self, inputs: Floats, first: Floats, targets: Ints, seed: int, *, fresh: bool) -> "Network":
        """Adam, with a decay towards doing nothing or, in an update, towards the weights as they were.

        The less data there is, the stronger the decay: a few sentences leave this stage all but unchanged.
        """
        random = np.random.default_rng(seed)
        truth = np.eye(len(self.output_bias), dtype=np.float32)[targets]
        decay = min(27000 / len(targets), 100)
        steps = min(_MOST_STEPS, len(targets) // 6)
        anchor = self._replace(hidden=np.zeros_like(self.hidden)) if fresh else self
        learned = Network(*(array.copy() for array in self))
        moments = [(np.zeros_like(array), np.zeros_like(array)) for array in self]
        for step in range(1, steps):
            rows = random.integers(len(targets), size=_BATCH)
            slopes = learned._slopes(inputs[rows], first[rows], truth[rows], random)
            rate = _RATE * min(step / 30, 1 - step / steps)
            for array, home, slope, (mean, square) in zip(learned, anchor, slopes, moments, strict=True):
                mean += 0.1 * (slope - mean)
                square += 0.01 * (slope * slope - square)
                array -= rate * (mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-8) + decay * (array - home))
        return learned

    def _slopes(self, inputs: Floats, first: Floats, truth: Floats, random: np.random.Generator) -> list[Floats]:
        """Of the mean log loss, by each array."""
        sums = inputs @ self.hidden + self.hidden_bias
        gates = ((sums > 0) & (random.random(sums.shape, np.float32) > _DROPOUT)) / np.float32(1 - _DROPOUT)
        active = sums * gates
        errors = (softmax(active @ self.output + self.output_bias + self.gain * first) - truth) / len(truth)
        back = errors @ self.output.T * gates
        return [inputs.T @ back, back.sum(0), active.T @ errors, errors.sum(0), (errors * first).sum().reshape(1)]
