"""The shipped role models on each held-out set, and a model trained on BUILD's own 13 labels.

    python benchmarks/public_roles.py [--data ../shared/data]

The sentences are the data's own. The calibration error is the mean gap between confidence and accuracy.
"""

import argparse
from pathlib import Path

from akn_annotator.learning import Data, evaluate, train

SETS = {
    "en": "roles-en",
    "it": "roles-it",
    "public/bva": "roles-en",
    "public/build": "roles-en",
    "public/lawai": "roles-en",
    "public/marro-uk": "roles-en",
    "public/it-vat": "roles-it",
}


def report(name, model, data):
    figures = evaluate(data, models=[model]).outcomes[0].figures
    accuracy = figures.accuracy
    scores = figures.macro_f1.value, figures.weighted_f1.value, figures.calibration_error
    cells = name, figures.items, f"{accuracy.value:.3f} ({accuracy.low:.2f}–{accuracy.high:.2f})"
    print("|", " | ".join([*map(str, cells), *(f"{score:.3f}" for score in scores)]), "|", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    folder = parser.parse_args().data / "roles"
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
