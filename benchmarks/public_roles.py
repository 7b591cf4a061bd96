"""The shipped role models on each held-out set, and a model trained on BUILD's own 13 labels.

    python benchmarks/public_roles.py [--data ../shared/data]
    python benchmarks/public_roles.py --by-court FILE... [--base MODEL]

The second form cross-validates the method on training files, in five folds that share no court.
The sentences are the data's own. The calibration error is the mean gap between confidence and accuracy.
BUILD's authors report a weighted F1 of 0.78 for a transformer. That is on a hidden test set, so it does not compare.
"""

import argparse
import json
from collections import Counter
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from akn_annotator.learning import Data, evaluate, train

SETS = {
    "en": "roles-en",
    "en-courts": "roles-en",
    "it": "roles-it",
    "it-courts": "roles-it",
    "de": "roles-de",
    "fr": "roles-fr",
    "es": "roles-es",
    "pt": "roles-pt",
    "public/bva": "roles-en",
    "public/build": "roles-en",
    "public/lawai": "roles-en",
    "public/marro-uk": "roles-en",
    "public/it-vat": "roles-it",
}
FOLDS = 5


def report(name, model, data):
    figures = evaluate(data, models=[model]).outcomes[0].figures
    accuracy = figures.accuracy
    scores = figures.macro_f1.value, figures.weighted_f1.value, figures.calibration_error
    cells = name, figures.items, f"{accuracy.value:.3f} ({accuracy.low:.2f}–{accuracy.high:.2f})"
    print("|", " | ".join([*map(str, cells), *(f"{score:.3f}" for score in scores)]), "|", flush=True)


def court(row):
    """The first five parts of `doc`, which name the court or the collection that a judgment came from."""
    return "/".join(row["doc"].split("/")[:-1][:5])


def by_court(paths, base):
    rows = [json.loads(line) for path in paths for line in path.open(encoding="utf-8")]
    sizes, loads, folds = Counter(), [0] * FOLDS, {}
    for row in rows:
        sizes[court(row)] += len(row["sentences"])
    for name, size in sizes.most_common():
        folds[name] = loads.index(min(loads))
        loads[folds[name]] += size
    answers = []
    with TemporaryDirectory() as scratch:
        seen, unseen = Path(scratch, "seen.jsonl"), Path(scratch, "unseen.jsonl")
        for fold in sorted(set(folds.values())):
            for path, is_held_out in ((seen, False), (unseen, True)):
                lines = (json.dumps(row) + "\n" for row in rows if (folds[court(row)] == fold) == is_held_out)
                path.write_text("".join(lines), "utf-8")
            model = train("roles", seen, parameters={"base": base}, score=False)
            answers += evaluate(unseen, models=[model]).outcomes[0].answers
    accuracy, confidence = mean(a.label == a.truth for a in answers), mean(a.confidence for a in answers)
    return {"courts": len(sizes), "sentences": len(answers), "accuracy": accuracy, "confidence": confidence}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--by-court", type=Path, nargs="+", metavar="FILE")
    parser.add_argument("--base", default="", metavar="MODEL")
    options = parser.parse_args()
    if options.by_court:
        print(*(f"{name}={round(value, 3)}" for name, value in by_court(options.by_court, options.base).items()))
        return
    folder = options.data / "roles"
    print("| Set | Sentences | Accuracy (95% interval) | Macro F1 | Weighted F1 | Calibration error |")
    print("|---" * 6 + "|")
    for name, model in SETS.items():
        report(name, model, Data(paths=[folder / f"{name}.dev.jsonl"], label_field="role"))
    learn, test = (
        Data(paths=[folder / f"public/build.{part}.jsonl"], label_field="label") for part in ("train", "dev")
    )
    report("BUILD's 13 labels", train("roles", learn, score=False), test)


if __name__ == "__main__":
    main()
