"""Cross-validate the default amount classifier, at several values of --min-confidence.

    DERIVE=derived sh data/train-amounts.sh
    python benchmarks/min_confidence.py ../shared/data/awards/de.train.jsonl derived/labels-de.jsonl \\
        --model amounts-general-de --also derived/written-de.jsonl data/amounts/general-de.jsonl

Whole courts are held out if the model was trained with `court_parts` and `doc` names them, and otherwise documents.
A class is off branch if it is neither the true one nor above or below it. Level 1 is right if the class and the
true one have the same ancestor just below the root, or are both the root.

A higher threshold gives fewer exact classes and fewer that are off branch. The default is the one that leaves about one
amount in ten off branch.
"""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from akn_amount_classes.training import courts
from akn_amount_classes.weighted import WeightedContext
from akn_annotator import Probabilities, Resources
from akn_annotator.learning import ModelCard, Sample, find_model, folds_by_document, read_samples

THRESHOLDS = (0, 0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8)
FOLDS = 4
FIGURES = ("accuracy", "off_branch", "level1", "confidence", "holds")


def held_out(samples: Sequence[Sample], also: Sequence[Sample], card: ModelCard) -> Iterator[tuple[Probabilities, str]]:
    method = WeightedContext(Resources())
    folds = folds_by_document(courts(samples, card), FOLDS, seed=1)
    everything = [*samples, *also]
    for fold in range(FOLDS):
        held = [sample for sample, own in zip(samples, folds, strict=True) if own == fold]
        unseen = set(courts(held, card))
        pairs = zip(everything, courts(everything, card), strict=True)
        model = method.train([sample for sample, court in pairs if court not in unseen], card)
        for sample in held:
            rows = zip(method.predict(model, sample), sample.labels, strict=True)
            yield from ((row, label) for row, label in rows if label)


def cross_validate(data: Sequence[Path], also: Sequence[Path], model: str) -> dict[float, dict[str, float]]:
    """The figures at each threshold, with the taxonomy and the parameters of a shipped model."""
    card = find_model(model, Resources()).card
    card = replace(card, parameters={**WeightedContext(Resources()).defaults, **card.parameters})
    unscored = read_samples(also, "amounts") if also else []
    rows, labels = zip(*held_out(read_samples(data, "amounts"), unscored, card), strict=True)
    truths = [card.taxonomy.concepts[label].path for label in labels]
    table = {}
    for threshold in THRESHOLDS:
        climbs = card.taxonomy.climb(card.labels, np.array(rows), threshold)
        figures = [
            (
                written.path == truth,
                written.name not in truth and truth[-1] not in written.path,
                written.path[:2] == truth[:2],
                confidence,
                written.name in truth,
            )
            for (written, confidence, _), truth in zip(climbs, truths, strict=True)
        ]
        table[threshold] = {"amounts": len(labels), **dict(zip(FIGURES, np.mean(figures, 0).tolist(), strict=True))}
    return table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", nargs="+", type=Path)
    parser.add_argument("--also", nargs="+", type=Path, help="data to learn and never score; held-out courts stay out")
    parser.add_argument("--model", required=True, help="the shipped model whose taxonomy and parameters to use")
    arguments = parser.parse_args()

    table = cross_validate(arguments.data, arguments.also, arguments.model)
    print(f"{table[0]['amounts']} amounts\n")
    print("| min-confidence | Exact | Off branch | Level 1 | Mean confidence | Holds the true class |")
    print("|---" * 6 + "|")
    for threshold, figures in table.items():
        print(f"| {threshold} |", *(f"{figures[name]:.3f} |" for name in FIGURES))


if __name__ == "__main__":
    main()
