"""Compare SMILE's three representations on model-written sentences, and count false alarms on real judgments.

    python benchmarks/factors_smile.py [--parser PIPELINE] [--judgments FOLDER]

The judgments must have nothing to do with trade secrets. The held-out sentences are in the manner of a judge's
narrative, and chose no setting. `roles` is the default: `words` has a lower recall, and `propositions` is worse on both
precision and recall.
"""

import argparse
import sys
from itertools import groupby
from pathlib import Path

from akn_annotator import Annotator, Settings, UsageError
from akn_annotator.cli import print_rows
from akn_annotator.learning import folds_by_document
from akn_factors.domain import ABSTAIN, load_domain
from akn_factors.files import read_examples
from akn_factors.options import FactorSettings, Representation
from akn_factors.smile import MIN_COSINE, Neighbours, Representer, Smile

HELD_OUT = Path(__file__).parents[1] / "examples/factors/held-out-sentences.jsonl"
FOLDS = 10


def scores(test, representation, pairs):
    """`pairs` are the true and the found factors of each sentence or case."""
    hits = sum(len(true & found) for true, found in pairs)
    wanted, given = (sum(map(len, column)) for column in zip(*pairs, strict=True))
    negatives = [found for true, found in pairs if not true]
    return {
        "test (model-written)": test,
        "representation": representation,
        "precision": round(hits / max(given, 1), 2),
        "recall": round(hits / wanted, 2),
        "F1": round(2 * hits / (wanted + given), 2),
        "negatives marked": f"{sum(map(bool, negatives))}/{len(negatives)}" if negatives else None,
    }


def cross_validate(representer, examples):
    bags = representer.examples(examples)
    folds = folds_by_document([example.text for example in examples], FOLDS)
    for fold in range(FOLDS):
        train, test = (folds != fold).nonzero()[0], (folds == fold).nonzero()[0]
        neighbours = Neighbours([bags[i] for i in train], [examples[i].factors for i in train])
        found = neighbours.classify([bags[i] for i in test], MIN_COSINE[representer.representation])
        yield from zip((examples[i].factors for i in test), found, strict=True)


def held_out_cases(smile, examples):
    """For each case, a pair for each sentence."""
    for _, group in groupby(examples, lambda example: example.case):
        case = list(group)
        texts = [example.text for example in case]
        found = smile.find(texts, case[0].names, " ".join(texts))
        yield [(example.factors, factors) for example, factors in zip(case, found, strict=True)]


def compare(domain, representation, parser):
    examples = read_examples(FactorSettings().file("sentences"), domain)
    representer = Representer(domain, representation, parser)
    cases = list(held_out_cases(Smile(representer, examples), read_examples(HELD_OUT, domain)))
    whole = [tuple(frozenset().union(*column) for column in zip(*case, strict=True)) for case in cases]
    return [
        scores("cross-validation", representation, list(cross_validate(representer, examples))),
        scores("held-out cases", representation, whole),
        scores("held-out sentences", representation, [pair for case in cases for pair in case]),
    ]


def false_alarms(domain, folder):
    """The number of English judgments, of those that get a factor, and of those that get a winner."""
    annotator = Annotator(Settings(enable=["factors"], allow_invalid=True))
    read = marked = predicted = 0
    for path in sorted(folder.rglob("*.xml")):
        for judgment in annotator.annotate(path).judgments:
            values = {finding.concept.name: finding.value for finding in judgment.findings}
            if factors := domain.in_order(values):
                print(f"{path}: {' '.join(factors)}", file=sys.stderr)
            read += bool(values)
            marked += bool(factors)
            predicted += values.get(domain.taxonomy.root.name, ABSTAIN) != ABSTAIN
    return read, marked, predicted


def main():
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--parser", default=FactorSettings.parser)
    arguments.add_argument("--judgments", type=Path)
    given = arguments.parse_args()
    domain, rows = load_domain("trade-secret"), []
    for representation in Representation:
        try:
            rows += compare(domain, representation, given.parser)
        except UsageError as error:
            print(f"skipped: {error}", file=sys.stderr)
    print_rows(list(rows[0]), sorted(rows, key=lambda row: row["test (model-written)"]))
    if given.judgments:
        read, marked, predicted = false_alarms(domain, given.judgments)
        print(f"\nOf {read} judgments in English, {marked} got a factor and {predicted} a winner.")


if __name__ == "__main__":
    main()
