"""Accuracy against share and tokens, when a language model reviews the dev sets. It prints the manual's table.

    python benchmarks/model_review.py                      score the stored responses
    python benchmarks/model_review.py --requests FOLDER    write the requests, for another model to answer
    python benchmarks/model_review.py --responses FOLDER   score its responses, in files with the same names

Each set is asked at the shares 0.3 and 1. A smaller share takes its answers from the next of those two runs.
Awards are one request for each judgment at any share, so they are asked only at 1.
The stored responses are a model's labels for dev sets: never train on them.
"""

import argparse
import csv
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from akn_annotator import Settings
from akn_annotator.batch import annotate_files
from akn_annotator.review import ModelReview

HERE = Path(__file__).resolve().parent
SHARED = HERE.parents[1] / "shared"
SHARES = (0.1, 0.3, 0.5, 1)
TOTALS = ("found", "trusted", "payer", "outcome")
GENERAL = {"taxonomy": "general"}


class Run(NamedTuple):
    data: str
    task: str
    asked: tuple = (0.3, 1)
    settings: dict = {}  # noqa: RUF012

    @property
    def command(self):
        return self.task if self.task in ("roles", "amounts") else "awards"

    @property
    def figures(self):
        return {"status": ["status"], "awards": TOTALS}.get(self.task, ["accuracy"])


RUNS = [
    *(Run(f"roles/{name}", "roles") for name in ("en", "it")),
    *(Run(f"roles/{name}-courts", "roles", (0.3,)) for name in ("en", "it")),
    Run("roles/public/bva", "roles"),
    *(Run(f"amounts/{name}", "amounts") for name in ("en", "it")),
    *(Run(f"awards/{name}", "amounts", settings=GENERAL) for name in ("en", "it")),
    *(Run(f"awards/{name}", "amounts", (1,), {**GENERAL, "min_confidence": 0}) for name in ("en", "it")),
    *(Run(f"awards/{name}", "status") for name in ("en", "it")),
    *(Run(f"awards/{name}", "awards", (1,)) for name in ("en", "it")),
]


def check(*words):
    env = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    command = [sys.executable, SHARED / "tools" / "check.py", *words]
    printed = subprocess.run(command, env=env, check=True, capture_output=True, text=True).stdout
    return {name: float(figure) for name, figure in re.findall(r"(\w+)=([\d.]+)", printed)}


def keep_share(review, answers, kept):
    """Copy the rows that answer the review's questions, and return its tokens."""

    def place(cells):
        return tuple(
            "" if cells.get(name) is None else str(cells[name]) for name in ("file", "field", "anchor", "start")
        )

    with review._planned(review._answered()) as (plan, _, _):
        asked = {place(blank.cells) for request in plan for blank in request.blanks.values()}
    with answers.open(encoding="utf-8-sig", newline="") as source, kept.open("w", encoding="utf-8", newline="") as copy:
        rows = csv.DictReader(source)
        writer = csv.DictWriter(copy, rows.fieldnames)
        writer.writeheader()
        writer.writerows(row for row in rows if place(row) in asked)
    return plan.tokens_in + plan.tokens_out


def measure(work, options, run):
    data, stem = SHARED / "data" / f"{run.data}.dev.jsonl", f"{run.data.replace('/', '-')}.{run.task}"
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in run.settings.items()]
    check("wrap", data, "-o", work / "plain")
    annotate_files([work / "plain"], annotated := work / "annotated", settings=Settings(**run.settings))
    if options.requests:
        for share in run.asked if "min_confidence" not in run.settings else ():
            review = ModelReview(annotated, model=options.model, only=run.task, share=share)
            review.write_requests(options.requests / f"{stem}.{share}.jsonl")
        return
    for share in run.asked:
        review = ModelReview(annotated, work / f"{share}.csv", model=options.model)
        if dropped := review.read_responses(options.responses / f"{stem}.{share}.jsonl").dropped:
            print(f"{stem} at {share}: dropped {dict(dropped)}", file=sys.stderr)
    columns = [(check(run.command, data, "--", *flags), 0)]
    for share in (share for share in SHARES if share <= max(run.asked)):
        answers = work / f"{min(each for each in run.asked if each >= share)}.csv"
        tokens = keep_share(ModelReview(annotated, only=run.task, share=share), answers, work / "kept.csv")
        found = check(run.command, data, "--", *flags, "--corrections", work / "kept.csv")
        columns.append((found, tokens / len(list(annotated.glob("*.xml")))))
    for figure in run.figures:
        is_first = figure == run.figures[0]
        cells = [f"{own[figure]:.3f}" + f" ({round(n, -1):,.0f})" * bool(n and is_first) for own, n in columns]
        name = figure if run.task == "awards" else run.task + ", no climbing" * ("min_confidence" in run.settings)
        print(f"| {name} | `{run.data}` | {' | '.join(cells + [''] * (1 + len(SHARES) - len(cells)))} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--requests", type=Path)
    parser.add_argument("--responses", type=Path, default=HERE / "model_responses")
    parser.add_argument("--model", default="stand-in")
    parser.add_argument("--task", help="only this task")
    options = parser.parse_args()
    print(f"| Figure | Set | Share 0 | {' | '.join(map(str, SHARES))} |\n{'|---' * (3 + len(SHARES))}|")
    for run in (run for run in RUNS if options.task in (None, run.task)):
        with tempfile.TemporaryDirectory() as folder:
            measure(Path(folder), options, run)
