"""The second stage: one hidden layer, whose output corrects the first stage's scores."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from akn_annotator import Ints
from akn_annotator.learning import Floats, softmax

_RATE = 0.006
_BATCH = 256
_DROPOUT, _INPUT_DROPOUT = 0.2, 0.25


class _Schedule(NamedTuple):
    decay: float
    """The weight decay, before it is divided by the number of sentences."""
    sentences_a_step: int
    most_steps: int


_LEARNING, _TUNING = _Schedule(15000, 6, 3000), _Schedule(12000, 25, 1000)
_TUNING_RUNS = 3
"""Runs from one start end near each other, so the mean of their weights is a steadier network."""


def pooled(first: Floats, parents: Ints) -> Floats:
    """Pool scores into the labels that the second stage knows. A label added by an update counts as its parent."""
    known = max(parents.tolist()) + 1
    scores = first[:, :known].copy()
    for added in range(known, len(parents)):
        scores[:, parents[added]] = np.logaddexp(scores[:, parents[added]], first[:, added])
    return scores


class Network(NamedTuple):
    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: Floats
    gain: Floats
    """The scalar weight of the skip connection, which passes the first stage's scores straight through."""

    @staticmethod
    def blank(inputs: int, units: int, labels: int, seed: int) -> "Network":
        """Make an untrained network, which returns the first stage's scores unchanged."""
        hidden = np.random.default_rng(seed).normal(0, 0.7 / inputs**0.5, (inputs, units))
        arrays = hidden, np.zeros(units), np.zeros((units, labels)), np.zeros(labels), np.ones(1)
        return Network(*(array.astype(np.float32) for array in arrays))

    @staticmethod
    def from_arrays(arrays: Mapping[str, NDArray[Any]]) -> "Network":
        return Network(*(arrays[f"network_{name}"] for name in Network._fields))

    @staticmethod
    def mean(networks: Iterable["Network"]) -> "Network":
        return Network(*(np.mean(arrays, 0) for arrays in zip(*networks, strict=True)))

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        return {f"network_{name}": array for name, array in self._asdict().items()}

    def scores(self, inputs: Floats, first: Floats) -> Floats:
        active = inputs @ self.hidden
        active += self.hidden_bias
        scores: Floats = np.maximum(active, 0, out=active) @ self.output + self.output_bias + self.gain * first
        return scores

    def learn(self, inputs: Floats, first: Floats, targets: Ints, seed: int) -> "Network":
        """Train with a decay towards the first stage's scores. The less data, the stronger the decay."""
        return self._descend(inputs, first, targets, seed, _LEARNING, (0, 0, 0, 0, 1))

    def tune(self, inputs: Floats, first: Floats, targets: Ints, seed: int) -> "Network":
        """Train a network that has learned from other data, with a decay towards what it was."""
        seeds = range(seed, seed + _TUNING_RUNS)
        return Network.mean([self._descend(inputs, first, targets, each, _TUNING, self) for each in seeds])

    def _descend(
        self, inputs: Floats, first: Floats, targets: Ints, seed: int, schedule: _Schedule, anchor: Iterable[Any]
    ) -> "Network":
        """Train with Adam, decaying each array towards its `anchor`."""
        from threadpoolctl import threadpool_limits

        random = np.random.default_rng(seed)
        truth = np.eye(len(self.output_bias), dtype=np.float32)[targets]
        decay = min(schedule.decay / (len(targets) + 1), 100)
        steps = min(schedule.most_steps, len(targets) // schedule.sentences_a_step)
        # Drawing new masks at each step would take longer than the step.
        kept = random.random((8 * _BATCH, inputs.shape[1])) > _INPUT_DROPOUT
        masks: Floats = np.divide(kept, 1 - _INPUT_DROPOUT, dtype=np.float32)
        learned = Network(*(array.copy() for array in self))
        moments = [(np.zeros_like(array), np.zeros_like(array)) for array in self]
        # Threads would sum in a varying order, so the weights would not be reproducible.
        with threadpool_limits(1):
            for step in range(1, steps):
                rows, at = random.integers(len(targets), size=_BATCH), random.integers(len(masks) - _BATCH)
                gradients = learned._gradients(inputs[rows] * masks[at : at + _BATCH], first[rows], truth[rows], random)
                rate = _RATE * min(step / 30, 1 - step / steps)
                for array, home, gradient, (mean, square) in zip(learned, anchor, gradients, moments, strict=True):
                    mean += 0.1 * (gradient - mean)
                    square += 0.01 * (gradient * gradient - square)
                    array -= rate * (mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-8) + decay * (array - home))
        return learned

    def _gradients(self, inputs: Floats, first: Floats, truth: Floats, random: "np.random.Generator") -> list[Any]:
        """Compute the gradient of the mean log loss with respect to each array."""
        sums = inputs @ self.hidden + self.hidden_bias
        gates = ((sums > 0) & (random.random(sums.shape, np.float32) > _DROPOUT)) / np.float32(1 - _DROPOUT)
        active = sums * gates
        errors = (softmax(active @ self.output + self.output_bias + self.gain * first) - truth) / len(truth)
        back = errors @ self.output.T * gates
        return [inputs.T @ back, back.sum(0), active.T @ errors, errors.sum(0), (errors * first).sum().reshape(1)]
