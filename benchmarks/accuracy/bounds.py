"""The measurements that CI repeats: `check.py` on each set, with the bounds that it must hold, and the model cards."""

from functools import partial

from akn_annotator.learning import read_card
from benchmarks.outside import DATA, ROOT, SHARED, check

from .record import LANGUAGES, Measurement

JUDGMENTS = SHARED / "akn/judgments"

CONVERTING = {
    "uk-docx": "words>=0.99 numbers>=0.98 notes>=0.98 date>=0.92 parties>=0.88 unbroken>=0.97",
    "eu-html": "words>=0.99 numbers>=0.99 date>=1 unbroken>=0.98",
    "it-pdf": "words>=0.98 date>=1 unbroken>=0.98 no_furniture>=1",
    "it-text": "words>=0.99 unbroken>=0.98",
}
SENTENCES = {"en": "f1>=0.985", "it": "f1>=0.985", "es": "f1>=0.98", "pt": "f1>=0.925"}
ROLES = {
    "en": "accuracy>=0.80 macro_f1>=0.76",
    "it": "accuracy>=0.76 macro_f1>=0.76",
    "en-courts": "accuracy>=0.78",
    "it-courts": "accuracy>=0.79",
    "de": "accuracy>=0.78",
    "fr": "accuracy>=0.74",
    "es": "accuracy>=0.76",
    "pt": "accuracy>=0.74",
    "public/bva": "accuracy>=0.85",
}
CITATIONS = {
    "uk+commonwealth": "recall>=0.98 precision>=0.98 identifier>=0.97",
    "us": "recall>=0.97 precision>=0.99 identifier>=0.98",
    "eu": "recall>=0.995 precision>=0.98 identifier>=0.995",
    "eu-law": "recall>=0.94 precision>=0.98 identifier>=0.97",
    "it": "recall>=0.98 precision>=0.99 identifier>=0.985",
}
AWARDS = {
    "en": "status>=0.81 found>=0.76 trusted>=0.80 payer>=0.80 outcome>=0.70",
    "it": "status>=0.78 found>=0.89 trusted>=0.89 payer>=0.85 outcome>=0.85",
    "de+fr+es+pt": "status>=0.70 found>=0.70 trusted>=0.70 payer>=0.70 outcome>=0.80",
}
# Each set has the bounds for the likeliest class, and then those for the default settings.
AMOUNTS_IN_JUDGMENTS = {
    "en": ("recall>=0.975 precision>=0.989 accuracy>=0.70", "off_branch<=0.14"),
    "it": ("recall>=0.99 precision>=0.995 accuracy>=0.69", "off_branch<=0.18"),
    "de": ("recall>=0.97 precision>=0.99 accuracy>=0.75", "off_branch<=0.15"),
    "fr": ("recall>=0.97 precision>=0.95 accuracy>=0.80", "off_branch<=0.15"),
    "es": ("recall>=0.77 precision>=0.87 accuracy>=0.68", "off_branch<=0.16"),
    "pt": ("recall>=0.96 precision>=0.96 accuracy>=0.80", "off_branch<=0.15"),
}
AMOUNTS_IN_PASSAGES = {
    "en": ("recall>=0.98 precision>=0.99 accuracy>=0.63", "off_branch<=0.15 level1>=0.73"),
    "it": ("recall>=0.98 precision>=0.99 accuracy>=0.68", "off_branch<=0.12 level1>=0.86"),
    "audit-court": ("recall>=0.98 precision>=0.99 accuracy>=0.82", "off_branch<=0.06 level1>=0.93"),
}


def dev(folder, names):
    """The dev files of one or more sets, whose names have `+` between them."""
    return [DATA / folder / f"{name}.dev.jsonl" for name in names.split("+")]


def checked(name, command, paths, bounds="", options=()):
    needs = [f"--need={bound}" for bound in bounds.split()]
    return Measurement(name, partial(check, command, *paths, *needs, "--", *options))


def outcome_scores(language):
    """The cross-validation that training recorded on the model's card."""
    scores = read_card(ROOT / f"plugins/akn_languages/{language}/outcome-{language}.model").scores
    sure = {"sure": scores["sure"], "sure_right": scores["sure_and_right"] / scores["sure"]}
    return {"judgments": scores["documents"], "accuracy": scores["accuracy"], **sure}


def measurements():
    yield checked("fidelity", "fidelity", [JUDGMENTS], "sound>=1")
    yield checked("render", "render", [JUDGMENTS], "sound>=1")
    yield checked("cases", "cases", [DATA / "cases.jsonl", DATA / "cases-misread.jsonl"], "sound>=1")
    for name, bounds in CONVERTING.items():
        yield checked(f"convert/{name}", "convert", [SHARED / "native" / name], f"valid>=1 {bounds}")
    for command, sets in {"sentences": SENTENCES, "roles": ROLES, "awards": AWARDS}.items():
        for name, bounds in sets.items():
            yield checked(f"{command}/{name}", command, dev(command, name), bounds)
    for name, bounds in CITATIONS.items():
        bounds += " misnamed<=0.01 provision>=0.95"
        yield checked(f"citations/{name}", "citations", dev("citations", name), bounds)
    for kind, folder, sets in ("amounts", "awards", AMOUNTS_IN_JUDGMENTS), ("passages", "amounts", AMOUNTS_IN_PASSAGES):
        for name, (likeliest, default) in sets.items():
            paths, options = dev(folder, name), ["--taxonomy", name if name == "audit-court" else "general"]
            yield checked(f"{kind}-likeliest/{name}", "amounts", paths, likeliest, [*options, "--min-confidence", "0"])
            yield checked(f"{kind}/{name}", "amounts", paths, default, options)
    for language in LANGUAGES:
        yield Measurement(f"outcomes/{language}", partial(outcome_scores, language))
