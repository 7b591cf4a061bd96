"""The measurements that `make accuracy` adds to those of CI. None has a bound."""

import json
from collections import Counter
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from akn_annotator import Converter
from akn_factors.analyst import Analyst
from akn_factors.domain import load_domain
from akn_factors.files import read_cases
from akn_factors.options import FactorSettings
from akn_factors.tally import leave_one_out
from benchmarks import factors_smile, model_review
from benchmarks.outside import DATA, check

from .bounds import JUDGMENTS, checked, dev
from .record import Measurement

PUBLIC_ROLES = {"build": "roles-en", "lawai": "roles-en", "marro-uk": "roles-en", "it-vat": "roles-it"}
REVIEWS = {
    "roles/en": ("roles/en", "roles", "roles-en"),
    "roles/it": ("roles/it", "roles", "roles-it"),
    "roles/public/bva": ("roles/public/bva", "roles", "roles-en"),
    "amounts/en": ("awards/en", "amounts", "amounts-general-en"),
    "awards/en": ("awards/en", "awards", "*-en"),
}
"""For the measurement without a language model: the set and the task of the stored answers, and the fast models."""
SHARES = {"part": 0.3, "all": 1}


def unread_half(language):
    """Sentence boundaries on a set's even lines, whose errors were not read while the rules were written."""
    [path] = dev("sentences", language)
    with TemporaryDirectory() as folder:
        half = Path(folder, path.name)
        half.write_bytes(b"".join(path.read_bytes().splitlines(keepends=True)[1::2]))
        return check("sentences", half)


def facts_found():
    """The share of English plain texts from many courts in which `convert` finds each kind of fact."""
    rows = [json.loads(line) for line in (DATA / "awards/en.train.jsonl").read_bytes().splitlines()]
    converter, found = Converter(), Counter()
    for row in rows:
        found.update({fact.kind for fact in converter.convert(row["text"].encode(), name="judgment.txt").facts})
    return {"files": len(rows), **{kind: found[kind] / len(rows) for kind in ("court", "date", "party")}}


def reviewed(data, task):
    run = next(run for run in model_review.RUNS if (run.data, run.task) == (data, task))
    figures = {}
    for share, (own, tokens) in zip(SHARES, model_review.replay(run, SHARES.values()), strict=True):
        figures |= {f"{name}_{share}": own[name] for name in run.figures} | {f"tokens_{share}": round(tokens / 10) * 10}
    return figures


def counts(name, tally):
    return {name: tally.total, f"{name}_right": tally.right, f"{name}_majority": tally.majority_right}


def winners():
    domain = load_domain("trade-secret")
    courts, program = leave_one_out(domain, read_cases(DATA / "factors/trade-secret-cases.jsonl", domain))
    claims = Analyst.of(domain="ptsd-claims").train_findings(DATA / "factors/ptsd-claims.jsonl")[1]
    outcomes = next(tally for tally in claims if tally.measured == "outcome")
    return counts("courts", courts) | counts("program", program) | counts("claims", outcomes)


def factors_in_text():
    domain, settings = load_domain("trade-secret"), FactorSettings()
    folds, _, held_out = factors_smile.compare(domain, settings.representation, settings.parser)
    judgments, marked, _ = factors_smile.false_alarms(domain, JUDGMENTS)
    scores = {"precision": folds["precision"], "recall": folds["recall"], "held_out_f1": held_out["F1"]}
    return {**scores, "judgments": judgments, "marked": marked}


def measurements():
    for name, model in PUBLIC_ROLES.items():
        yield checked(f"roles/public/{name}", "roles", dev("roles", f"public/{name}"))._replace(models=(model,))
    for language in "en", "it", "pt":
        yield Measurement(f"sentences-unread/{language}", partial(unread_half, language))
    yield Measurement("convert-facts", facts_found)
    for name, (data, task, models) in REVIEWS.items():
        yield Measurement(f"review/{name}", partial(reviewed, data, task), (models,))
    yield Measurement("winners", winners, ("ptsd-claims",))
    yield Measurement("factors", factors_in_text)
