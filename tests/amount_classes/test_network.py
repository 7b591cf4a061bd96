"""The published method's arithmetic, against figures worked out from its definition."""

from math import log

import numpy as np
import pytest

from akn_amount_classes.network import AGGREGATIONS, ContextNetwork, Neurons, outputs
from tests.amount_classes.passages import card, sample

# The first neuron has seen word 0 three times and word 1 four times. Word 1 is also in the second, of three.
EXPECTED = {
    "tfidf-smooth": 3 * log(3 / 2) + 4 * log(3 / 3),
    "tfidf": 3 * log(3 / 1) + 4 * log(3 / 2),
    "tfidf-smooth-plus-1": 3 * (log(3 / 2) + 1) + 4 * (log(3 / 3) + 1),
    "tfidf-plus-1": 3 * (log(3 / 1) + 1) + 4 * (log(3 / 2) + 1),
    "norm-1": 7,
    "norm-2": 5,
    "norm-3": (27 + 64) ** (1 / 3),
    "norm-4": (81 + 256) ** (1 / 4),
    "max": 4,
}


@pytest.mark.parametrize("aggregation", AGGREGATIONS)
def test_each_aggregation(aggregation):
    neurons = Neurons(words=4, classes=4)
    for target, words in enumerate([[0, 0, 0, 1, 1, 1, 1], [1], [2]]):
        neurons.learn(np.array(words), target)
    found = outputs(neurons.counts[[0, 1, 3]], neurons.samples > 0, aggregation)
    assert found[[0, 2, 3]].tolist() == [pytest.approx(EXPECTED[aggregation]), 0, -np.inf]


@pytest.mark.parametrize("aggregation", AGGREGATIONS)
def test_learning_online_ends_where_learning_offline_does(aggregation):
    method = ContextNetwork()
    samples = [sample("a fine of [£5|Fine]"), sample("rent of [£6|Rent] a week"), sample("fine, [£7|Fine]")]
    both = card(method, ["Fine", "Rent"], aggregation=aggregation)
    online = method.train(samples[:1], card(method, ["Fine"], aggregation=aggregation))
    for each in samples[1:]:
        online = method.update(online, [each], both)
    offline = method.train(samples, both)
    assert all((online.arrays[name] == offline.arrays[name]).all() for name in ("words", "counts"))
    assert method.predict(online, sample("[£9] with unknown words")).tolist() == [[0.5, 0.5]]
