"""Accuracy against share and tokens, when a language model reviews the dev sets.

    python -m benchmarks.model_review                      score the stored responses
    python -m benchmarks.model_review --requests FOLDER    write the requests, for another model to answer
    python -m benchmarks.model_review --responses FOLDER   score its responses, in files with the same names

Each set is asked at the shares 0.3 and 1. A smaller share takes its answers from the next of those two runs.
Awards are one request for each judgment at any share, so they are asked only at 1.
The stored responses are a model's labels for dev sets: never train on them.
"""

import argparse
import csv
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from akn_annotator import Settings
from akn_annotator.batch import annotate_files
from akn_annotator.review import ModelReview
from benchmarks.outside import DATA, check

HERE = Path(__file__).resolve().parent
RESPONSES = HERE / "model_responses"
MODEL = "stand-in"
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

    @property
    def file(self):
        return DATA / f"{self.data}.dev.jsonl"

    def batch(self, share):
        """The name of the file of requests, and of the file of their responses."""
        return f"{self.data.replace('/', '-')}.{self.task}.{share}.jsonl"

    def score(self, *words):
        flags = [f"--{name.replace('_', '-')}={value}" for name, value in self.settings.items()]
        return check(self.command, self.file, "--", *flags, *words)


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


@contextmanager
def annotated_set(run):
    """A folder with the run's dev set, annotated, in a scratch folder."""
    with tempfile.TemporaryDirectory() as work:
        check("wrap", run.file, "-o", Path(work, "plain"))
        annotate_files([Path(work, "plain")], Path(work, "annotated"), settings=Settings(**run.settings))
        yield Path(work, "annotated")


def write_requests(run, folder, model):
    with annotated_set(run) as annotated:
        for share in run.asked if "min_confidence" not in run.settings else ():
            ModelReview(annotated, model=model, only=run.task, share=share).write_requests(folder / run.batch(share))


def replay(run, shares, responses=RESPONSES, model=MODEL):
    """Yield the figures at each share, with the tokens for one judgment."""
    with annotated_set(run) as annotated:
        work = annotated.parent
        for share in run.asked:
            review = ModelReview(annotated, work / f"{share}.csv", model=model)
            if dropped := review.read_responses(responses / run.batch(share)).dropped:
                print(f"{run.batch(share)}: dropped {dict(dropped)}", file=sys.stderr)
        for share in shares:
            answers = work / f"{min(each for each in run.asked if each >= share)}.csv"
            tokens = keep_share(ModelReview(annotated, only=run.task, share=share), answers, work / "kept.csv")
            yield run.score("--corrections", work / "kept.csv"), tokens / len(list(annotated.glob("*.xml")))


def print_rows(run, responses, model):
    shares = [share for share in SHARES if share <= max(run.asked)]
    columns = [(run.score(), 0), *replay(run, shares, responses, model)]
    for figure in run.figures:
        is_first = figure == run.figures[0]
        cells = [f"{own[figure]:.3f}" + f" ({round(n, -1):,.0f})" * bool(n and is_first) for own, n in columns]
        name = figure if run.task == "awards" else run.task + ", no climbing" * ("min_confidence" in run.settings)
        print(f"| {name} | `{run.data}` | {' | '.join(cells + [''] * (1 + len(SHARES) - len(cells)))} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--requests", type=Path)
    parser.add_argument("--responses", type=Path, default=RESPONSES)
    parser.add_argument("--model", default=MODEL)
    parser.add_argument("--task", help="only this task")
    options = parser.parse_args()
    print(f"| Figure | Set | Share 0 | {' | '.join(map(str, SHARES))} |\n{'|---' * (3 + len(SHARES))}|")
    for run in (run for run in RUNS if options.task in (None, run.task)):
        if options.requests:
            write_requests(run, options.requests, options.model)
        else:
            print_rows(run, options.responses, options.model)
