"""The measurements of `--slow`: those that train models, mostly to hold out whole courts, or need other libraries."""

import re
import sys
from functools import partial
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from akn_annotator import Resources, Settings
from akn_annotator.learning import train
from benchmarks import awards_by_court, min_confidence, public_roles, sentence_libraries
from benchmarks.outside import DATA, ROOT, MeasurementError, output_of

from .bounds import dev
from .record import LANGUAGES, Measurement


def awards(language):
    count = awards_by_court.measure(DATA, language, Resources())
    figures = {"orders": count["orders"], **awards_by_court.shares(count)}
    for name, group in {"sure": "sure sum", "doubtful": "doubtful"}.items():
        figures |= {name: count[group], f"{name}_right": count[f"{group} right"] / max(count[group], 1)}
    return figures


def classes(name):
    """Cross-validate a model's settings on its real training amounts. Its other data is learnt and never scored."""
    language = "it" if name == "audit-court" else name
    with TemporaryDirectory() as folder:
        output_of("sh", "data/train-amounts.sh", DATA=str(DATA), DERIVE=folder, LANGUAGES=language)
        if name == "audit-court":
            real = [Path(folder, "audit-court-real.jsonl")]
            also = [DATA / "amounts/audit-court.train.jsonl", ROOT / "data/amounts/audit-court-it.jsonl"]
        else:
            kind = "amounts" if name == "it" else "awards"
            real = [DATA / f"{kind}/{name}.train.jsonl", Path(folder, f"labels-{name}.jsonl")]
            also = [Path(folder, f"written-{name}.jsonl"), ROOT / f"data/amounts/general-{name}.jsonl"]
            also += Path(folder).glob("passages-*.jsonl")
        return min_confidence.cross_validate(real, also, class_model(name))[Settings().min_confidence]


def class_model(name):
    return "amounts-audit-court-it" if name == "audit-court" else f"amounts-general-{name}"


def roles(language):
    """Cross-validate on the real, model-labelled training sentences. Other languages start from the English model."""
    paths = [DATA / f"roles/{language}.train.jsonl", *DATA.glob(f"roles/{language}-courts.train.jsonl")]
    with TemporaryDirectory() as folder:
        rows = "".join(path.read_text("utf-8") for path in paths)
        for labels in ROOT.glob(f"data/labels/roles-{language}.jsonl"):
            rows += output_of(sys.executable, "data/with_text.py", labels, DATA)
        # The ADELE project's decisions are for testing only.
        rows = re.sub(r'(?m)^.*"doc": "adele-project/italianVAT/.*\n', "", rows)
        Path(folder, "rows.jsonl").write_text(rows, "utf-8")
        return public_roles.by_court([Path(folder, "rows.jsonl")], "" if language == "en" else "roles-en")


def context_network():
    data, test = DATA / "amounts/en.train.jsonl", dev("amounts", "en")
    return {
        method: train("amounts", data, method=method, test=test).card.scores["accuracy"]
        for method in ("context-network", "weighted-context")
    }


def keywords():
    from benchmarks import keyword_regression  # scikit-learn is slow to import, and only this measurement needs it.

    count, runs = keyword_regression.measure(DATA)
    return {"sentences": count, **{method: float(mean(runs[method])) for method in ("keywords", "two-stage")}}


def libraries(language):
    """The F1 of the best ready-made splitter."""
    scores = {name: f1 for name, (f1, *_) in sentence_libraries.compare(*dev("sentences", language))}
    if len(scores) < len(sentence_libraries.SPLITTERS):
        raise MeasurementError("a splitter is missing: pip install blingfire nupunkt pysbd spacy")
    del scores["ours"]
    return {"best": max(scores.values()), **scores}


def measurements():
    for language in LANGUAGES:
        yield Measurement(f"roles-by-court/{language}", partial(roles, language), (f"roles-{language}",))
        models = f"status-{language}", f"award-{language}"
        yield Measurement(f"awards-by-court/{language}", partial(awards, language), models)
    for name in *LANGUAGES, "audit-court":
        yield Measurement(f"classes-by-court/{name}", partial(classes, name), (class_model(name),))
    yield Measurement("context-network", context_network, ("amounts-general-en",))
    yield Measurement("keywords", keywords, ("roles-en",))
    for language in "en", "it":
        yield Measurement(f"splitters/{language}", partial(libraries, language))
