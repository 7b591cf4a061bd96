"""The whole grid of the published context network: 9 aggregations, online and offline, 6 levels, 20 shuffles.

    python benchmarks/context_network.py ../shared/data/amounts/audit-court.*.jsonl

Online, the samples come in a shuffled order and each is predicted, then learnt. Offline, the network learns a
shuffled 70% of the documents and predicts the rest. At each level, deeper labels count as their ancestor.

The method is that of Decker, Palmirani and others. Our copy of the paper lacks its IDF formulas, so those four are our
reading. The method names only a winner, so its confidence is ours too: a softmax over the outputs, calibrated on
held-out documents. The paper's 584 real amounts are not available, so no figure here compares with its own.

`tfidf` is the default. `tfidf-smooth` does as well or better with many classes, but fails with few: a word that all
neurons hold gets a negative weight, so the rarest class nearly always wins.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from akn_amount_classes.network import AGGREGATIONS, Neurons, context_words, outputs
from akn_annotator import Ints, Resources
from akn_annotator.learning import Sample, read_samples

TRAINING_SHARE = 0.7


def word_table(samples: Sequence[Sample]) -> tuple[Ints, Ints, list[str]]:
    """For each labelled amount: its words, numbered from 1 and padded with 0; its document; its label."""
    items = [
        (words, number, label)
        for number, sample in enumerate(samples)
        for words, label in zip(context_words(sample), sample.labels, strict=True)
        if label
    ]
    contexts, documents, labels = zip(*items, strict=True)
    dictionary = np.unique(np.concatenate(contexts))
    table = np.zeros((len(items), max(map(len, contexts))), np.int64)
    for row, words in zip(table, contexts, strict=True):
        row[: len(words)] = np.searchsorted(dictionary, words) + 1
    return table, np.array(documents), list(labels)


def accuracies(counts: NDArray[np.int32], exists: NDArray[np.bool_], targets: Ints) -> list[float]:
    """What a neuron has counted does not depend on the aggregation, so one run serves all nine."""
    winners = (outputs(counts, exists, aggregation).argmax(1) for aggregation in AGGREGATIONS)
    return [float(np.mean((winner == targets) & exists.any(-1))) for winner in winners]


def online(words: Ints, targets: Ints, order: Ints) -> list[float]:
    neurons = Neurons(words.max() + 1, targets.max() + 1)
    counts, exists = [], []
    for row, target in zip(words[order], targets[order].tolist(), strict=True):
        counts.append(neurons.counts[row])
        exists.append(neurons.samples > 0)
        neurons.learn(row[row > 0], target)
    return accuracies(np.array(counts), np.array(exists), targets[order])


def offline(words: Ints, targets: Ints, taught: NDArray[np.bool_]) -> list[float]:
    neurons = Neurons(words.max() + 1, targets.max() + 1)
    for target in np.unique(targets[taught]).tolist():
        rows = words[taught & (targets == target)]
        neurons.learn(rows[rows > 0], target)
    return accuracies(neurons.counts[words[~taught]], neurons.samples > 0, targets[~taught])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", nargs="+", type=Path)
    parser.add_argument("--taxonomy", default="audit-court")
    parser.add_argument("--shuffles", type=int, default=20)
    arguments = parser.parse_args()

    taxonomy = Resources().taxonomy(arguments.taxonomy)
    words, documents, labels = word_table(read_samples(arguments.data, "amounts"))
    print(f"Accuracy in percent on {len(labels)} amounts, mean of {arguments.shuffles} shuffles\n")
    print("| Mode | Level | Classes |", " | ".join(AGGREGATIONS), "|")
    print("|---" * (3 + len(AGGREGATIONS)) + "|")
    count = documents.max() + 1
    for mode in ("online", "offline"):
        for level in range(max(len(concept.path) for concept in taxonomy.concepts.values())):
            classes, targets = np.unique([taxonomy.at_level(label, level) for label in labels], return_inverse=True)
            runs = [
                online(words, targets, random.permutation(len(labels)))
                if mode == "online"
                else offline(words, targets, random.permutation(count)[documents] < TRAINING_SHARE * count)
                for random in map(np.random.default_rng, range(arguments.shuffles))
            ]
            print(f"| {mode} | {level} | {len(classes)} |", *(f"{100 * mean:.1f} |" for mean in np.mean(runs, axis=0)))


if __name__ == "__main__":
    main()
