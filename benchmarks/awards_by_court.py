"""Cross-validate statuses and totals with whole courts held out, and show what the doubt about a total is worth.

    python benchmarks/awards_by_court.py ../shared/data en it

The amounts are the data's own, so errors in finding them are not counted. A court is the first five parts of a
judgment's `doc`. Most Italian ones have no more parts than that, so each of those is held out by itself.
"""

import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np

from akn_annotator import Resources
from akn_annotator.learning import folds_by_document, read_card, read_samples
from akn_awards.choosing import Case, Statuses
from akn_awards.doubt import PRIOR, THRESHOLD
from akn_awards.lessons import learnt, verdict
from akn_awards.reading import Reading
from akn_awards.signs import SIGNS
from akn_awards.weights import WRITTEN

ROOT = Path(__file__).parents[1]
FOLDS = 4


def court(sample):
    """The folder of a document's source."""
    return "/".join(sample.key.split("/")[:5])


def our_samples(data, language, resources):
    paths = [*ROOT.glob(f"data/judgments/*-{language}.txt"), *ROOT.glob(f"data/labels/[as]*-{language}.jsonl")]
    with tempfile.TemporaryDirectory() as folder, (Path(folder) / "rows.jsonl").open("w") as rows:
        for path in sorted(paths):
            subprocess.run([sys.executable, ROOT / "data/with_text.py", path, data], stdout=rows, check=True)
        return read_samples(rows.name, "status", resources=resources)


def cases(samples, probabilities, labels, resources):
    for sample, own in zip(samples, probabilities, strict=True):
        if any(awards := sample.related.get("award", ())):
            yield Case(Reading(replace(sample, labels=awards), resources), Statuses.of(own, labels))


def measure(data, language, resources):
    real = read_samples(data / f"awards/{language}.train.jsonl", "status", resources=resources)
    samples = real + our_samples(data, language, resources)
    folds = folds_by_document(list(map(court, samples)), FOLDS)
    method, count = resources.method("status"), Counter()
    card = read_card(resources.language(language).file(f"status-{language}.model"))
    start = {"weights": np.array(list(SIGNS.values()), np.float32), "doubt": PRIOR}
    for fold in range(FOLDS):
        seen = [each for each, own in zip(samples, folds, strict=True) if own != fold or each.key.startswith(WRITTEN)]
        unseen = [each for each, own in zip(real, folds, strict=False) if own == fold]
        model, held_out = method.trained(seen, card)
        penalty = resources.method("award").defaults["penalty"]
        arrays = learnt(start, list(cases(seen, held_out, card.labels, resources)), penalty)
        probabilities = [method.predict(model, each) for each in unseen]
        for sample, own in zip(unseen, probabilities, strict=True):
            for truth, best in zip(sample.labels, own.argmax(1), strict=True):
                count.update(amounts=bool(truth), status=truth == card.labels[best])
        for case in cases(unseen, probabilities, card.labels, resources):
            doubts, is_right = verdict(case, arrays["weights"])
            chance, chances = 1 / (1 + np.exp(-doubts @ arrays["doubt"])), case.chances(arrays["weights"])
            orders = "once" in case.sample.related.get("period", ())
            says = any(chances[each.mention] > 0.5 and not each.is_rate for each in case.sums)
            count.update(orders=int(orders), says=int(says), hits=int(orders and is_right))
            groups = ["doubtful"] if chance < THRESHOLD else ["sure", "sure sum"] if says else ["sure"]
            for group in groups:
                count.update({group: 1, f"{group} right": int(is_right), f"{group} confidence": chance})
    return count


def shares(count):
    """Status, found and trusted, as `check.py awards` defines them."""
    return {
        "status": count["status"] / count["amounts"],
        "found": count["hits"] / count["orders"],
        "trusted": count["hits"] / max(count["says"], 1),
    }


def main(data, *languages):
    resources = Resources()
    for language in languages:
        count = measure(Path(data), language, resources)
        figures = ", ".join(f"{name} {share:.2f}" for name, share in shares(count).items())
        print(f"{language}: {figures}; {count['orders']} judgments order a sum")
        for group in filter(count.get, ("sure", "sure sum", "doubtful")):
            right, confidence = (count[f"{group} {name}"] / count[group] for name in ("right", "confidence"))
            print(f"    {group}: {count[group]} totals, {right:.2f} right, mean confidence {confidence:.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
