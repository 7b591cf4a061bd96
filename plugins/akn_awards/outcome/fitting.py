"""Training the network from judgments' outcomes alone. Nobody marks the deciding sentences."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from akn_annotator import Hashes, Ints
from akn_annotator.learning import Floats, feature_matrix, softmax

from .features import BITS, SORTS, Features
from .network import HIDDEN, Network, Table

_RATES = np.array([0.05, 0.1, 0.08, 0.05, 0.04, 0.045, 0.04, 0.022, 0.03], np.float32)
"""How fast each sort of feature learns. Groups of cues say more than single words do, so they learn faster."""
_OUTPUT_RATE, _DAMPING, _SPREAD = 0.1, 0.01, 0.3
_DROPOUT, _WHOLE_DROPOUT = 0.45, 0.7
_BATCH, _FEWEST_STEPS = 96, 60
_FEWEST, _FEW_CASES = 4, 400
"""A feature is learnt only if this many judgments have it, unless there are few judgments in all."""


class Case(NamedTuple):
    """One labelled judgment."""

    features: Features
    outcome: int


def fit(cases: Sequence[Case], classes: int, epochs: int, old: Network | None = None) -> Network:
    """Train a network by AdaGrad with dropout. Of an `old` one, only the weights of the cases' features change."""
    from threadpoolctl import threadpool_limits

    chance = np.random.default_rng(0)
    fewest = 1 if old or len(cases) < _FEW_CASES else _FEWEST
    rulings, rates = _table([(each.rulings, SORTS) for each, _ in cases], fewest, classes + 1 + HIDDEN)
    whole, whole_rates = _table([(each.whole, each.whole_sorts) for each, _ in cases], fewest, classes)
    if old:
        for table, earlier, own_rates in ((rulings, old.rulings, rates), (whole, old.whole, whole_rates)):
            table.weights[:] = earlier.of(table.features)
            # A few corrections must not overturn what hundreds of judgments have taught.
            own_rates *= np.sqrt(table.counts / (table.counts + earlier.counts_of(table.features)))[:, None]
    else:
        rulings.weights[:, -HIDDEN:] = chance.normal(0, _SPREAD, (len(rates), HIDDEN)) * rates
    output = old.output.copy() if old else chance.normal(0, 0.1, (HIDDEN, classes + 1)).astype(np.float32)
    network = Network(rulings, whole, output)
    # Threads would sum in a varying order, so the weights would not be reproducible.
    with threadpool_limits(1):
        _descend(network, cases, (rates, whole_rates, 0 if old else _OUTPUT_RATE), epochs, chance)
    return Network(old.rulings.overlaid(rulings), old.whole.overlaid(whole), output) if old else network


def _table(cases: Sequence[tuple[Hashes, Ints | Hashes]], fewest: int, width: int) -> tuple[Table, Floats]:
    """Given each case's features and their sorts, return a blank table of those that enough have, and their rates."""
    counts, sorts = np.zeros((2, 1 << BITS), np.int64)
    for features, own_sorts in cases:
        counts[features] += 1
        sorts[features] = own_sorts
    used = (counts[1:] >= fewest).nonzero()[0].astype(np.uint32) + np.uint32(1)
    table = Table(used, np.zeros((len(used), width), np.float32), counts.take(used))
    return table, _RATES.take(sorts.take(used))[:, None]


def _matrix(rows: Sequence[Hashes], used: Hashes) -> Any:
    """Return a sparse matrix with a column for each used feature."""
    columns = np.full(1 << BITS, -1, np.int32)
    columns[used] = np.arange(len(used))
    cells = columns.take(np.concatenate(rows))
    owners = np.arange(len(rows), dtype=np.int32).repeat([len(row) for row in rows])
    return feature_matrix(owners[cells >= 0], cells[cells >= 0], 1, (len(rows), len(used)))


def _descend(
    network: Network, cases: Sequence[Case], rates: Sequence[Floats | float], epochs: int, chance: "np.random.Generator"
) -> None:
    rulings = _matrix([row for case in cases for row in case.features.rulings], network.rulings.features)
    wholes = _matrix([case.features.whole for case in cases], network.whole.features)
    sizes: Ints = np.array([len(case.features.rulings) for case in cases])
    ends, outcomes, classes = sizes.cumsum(), np.array([case.outcome for case in cases]), network.classes
    parts = max(len(cases) // _BATCH, 1)
    batches = [
        batch
        for _ in range(max(epochs, _FEWEST_STEPS // parts))
        for batch in np.array_split(chance.permutation(len(cases)), parts)
    ]
    parameters = network.rulings.weights, network.whole.weights, network.output
    squares = [np.zeros_like(each) for each in parameters]
    for step, batch in enumerate(batches):
        own = sizes.take(batch)
        rows = rulings[np.arange(own.sum()) + (ends.take(batch) - own.cumsum()).repeat(own)]
        whole = wholes[batch]
        for matrix, dropout in ((rows, _DROPOUT), (whole, _WHOLE_DROPOUT)):
            matrix.data *= (chance.random(matrix.nnz, np.float32) > dropout) / np.float32(1 - dropout)
        values = network.forward(rows @ network.rulings.weights, own)
        errors = softmax(values.pooled + whole @ network.whole.weights)
        errors[np.arange(len(batch)), outcomes.take(batch)] -= 1
        errors /= len(batch)
        slopes = network.backward(values, errors)
        gradients = rows.T @ slopes, whole.T @ errors, values.hidden.T @ slopes[:, : classes + 1]
        for weights, gradient, square, rate in zip(parameters, gradients, squares, rates, strict=True):
            square += gradient * gradient
            weights -= gradient / (np.sqrt(square) + _DAMPING) * (rate * (1 - step / len(batches)))
