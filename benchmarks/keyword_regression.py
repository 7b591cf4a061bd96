"""Mok and Mok's protocol on our data: 100 random 70/30 splits of the sentences of three US contract decisions.

    python benchmarks/keyword_regression.py [--data ../shared/data] [--splits 100]

Sentences are split at random, not documents, as in the paper. So every figure here is higher than the same model
would get on a new judgment. The decisions and their labels are not the paper's, and neither are the figures:
on its own 529 sentences it reports 54.8% for its method and 53.2% for scikit-learn.

Each label's regression takes batch steps on the error of its thresholded answer. The weights stay tiny, so the
confidence is near one over the number of labels.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier

from akn_annotator import Resources
from akn_annotator.learning import ModelCard, read_samples
from akn_roles.keywords import keyword_counts

# Appeals in New Mexico that turn on a contract, from roles/en.train.jsonl.
DECISIONS = [f"chinmusique/outcome-prediction/data/manual_annotation/{case}.json" for case in (15768, 15897, 77131)]
SEEN = 0.7
SPLITS = 100


def with_labels(samples, kept):
    """The other sentences stay in their judgments, without labels."""
    flags = iter(kept)
    return [replace(sample, labels=[label if next(flags) else None for label in sample.labels]) for sample in samples]


def accuracies(samples, seen, resources):
    truth = np.array([label for sample in samples for label in sample.labels])
    labels, answers, models = sorted(set(truth[seen])), {}, {}
    for name in ("keywords", "two-stage"):
        method = resources.method("roles", name)
        card = ModelCard(
            name=name,
            task="roles",
            method=name,
            language="en",
            labels=labels,
            taxonomy=resources.taxonomy("roles"),
            parameters=method.defaults,
        )
        models[name] = method.train(with_labels(samples, seen), card)
        scores = np.concatenate([method.predict(models[name], sample) for sample in samples])
        answers[name] = np.array(labels)[scores.argmax(1)]
    arrays = models["keywords"].arrays
    _, counts, _ = keyword_counts(samples, arrays["stop_words"], arrays["keywords"])
    regression = OneVsRestClassifier(LogisticRegression(solver="liblinear", random_state=0))
    answers["scikit-learn, same keywords"] = regression.fit(counts[seen], truth[seen]).predict(counts)
    answers["the commonest role"] = np.full_like(truth, max(labels, key=list(truth[seen]).count))
    return {name: np.mean(given[~seen] == truth[~seen]) for name, given in answers.items()}


def measure(data, splits=SPLITS):
    """The number of sentences, and each method's accuracy on each split."""
    samples = [s for s in read_samples(data / "roles/en.train.jsonl", "roles") if s.key in DECISIONS]
    count, resources, random = sum(len(sample.spans) for sample in samples), Resources(), np.random.default_rng(0)
    runs = [accuracies(samples, random.permutation(count) < SEEN * count, resources) for _ in range(splits)]
    return count, {name: [run[name] for run in runs] for name in runs[0]}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--splits", type=int, default=SPLITS)
    options = parser.parse_args()
    count, runs = measure(options.data, options.splits)
    print(f"{len(DECISIONS)} decisions, {count} sentences, {options.splits} splits\n")
    print("| Method | Mean accuracy | Standard deviation |\n|---|---|---|")
    for name, figures in runs.items():
        print(f"| {name} | {np.mean(figures):.3f} | {np.std(figures):.3f} |")


if __name__ == "__main__":
    main()
