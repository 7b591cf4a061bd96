"""Outcomes, leaving one out: IBP on trade secrets; the linear classifiers and SMILE on PTSD claims.

    python benchmarks/factors_outcomes.py ../shared/data/factors [--parser PIPELINE]

IBP is given the true factors. It differs from the other program where an issue has only the defendant's factors.
Both methods for PTSD claims read only the findings of fact. The linear one ships, since SMILE does worse there on
every representation.
"""

import argparse
import sys
from pathlib import Path

from akn_annotator import UsageError
from akn_annotator.cli import print_rows
from akn_annotator.learning import json_rows
from akn_factors.analyst import Analyst
from akn_factors.domain import load_domain
from akn_factors.files import read_cases
from akn_factors.options import FactorSettings, Representation
from akn_factors.sections import chosen_sentences
from akn_factors.smile import MIN_COSINE, Neighbours, Representer
from akn_factors.tally import leave_one_out, tally


def smile_outcomes(domain, decisions, representer):
    """SMILE needs labelled sentences, so each takes the findings of its decision. It reads the same sections."""
    wholes = [[sentence["text"] for sentence in each.children("sentences")] for each in decisions]
    texts = [[whole[i] for i in chosen_sentences(domain, whole)] for whole in wholes]
    bags = [representer.bags(representer.recast(own, {}, " ".join(own))) for own in texts]
    labels = [
        frozenset(name for name, found in each.fields["findings"].items() if found == "positive") for each in decisions
    ]
    for left_out, decision in enumerate(decisions):
        examples = [(bag, labels[i]) for i, own in enumerate(bags) if i != left_out for bag in own]
        shown = Neighbours(*zip(*examples, strict=True)).classify(
            bags[left_out], MIN_COSINE[representer.representation]
        )
        found = {name: any(name in factors for factors in shown) for name in domain.issues}
        yield decision["outcome"], domain.outcomes[domain.formula.holds(found) if shown else None]


def measure(folder, parser):
    secrets = load_domain("trade-secret")
    for score in leave_one_out(secrets, read_cases(folder / "trade-secret-cases.jsonl", secrets)):
        yield "trade-secret, IBP", score
    claims, data = load_domain("ptsd-claims"), folder / "ptsd-claims.jsonl"
    for score in Analyst.of(domain="ptsd-claims").train_findings(data)[1]:
        yield "ptsd-claims, linear", score
    for representation in Representation:
        try:
            pairs = smile_outcomes(claims, list(json_rows(data)), Representer(claims, representation, parser))
            yield f"ptsd-claims, SMILE on {representation}", tally("outcome", list(pairs))
        except UsageError as error:
            print(f"skipped: {error}", file=sys.stderr)


def main():
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("folder", type=Path)
    arguments.add_argument("--parser", default=FactorSettings.parser)
    given = arguments.parse_args()
    rows = [{"method": method, **score._asdict()} for method, score in measure(given.folder, given.parser)]
    print_rows(list(rows[0]), rows)


if __name__ == "__main__":
    main()
