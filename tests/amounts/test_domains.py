"""The worked examples in examples/domains."""

import json

import pytest

from akn_annotator import read
from tests.amounts.reading import found, said, values
from tests.support import EXAMPLES, run_cli

DOMAINS = EXAMPLES / "domains"
# For each judgment: the value and unit of each mark, and its likeliest class.
MARKS = {
    ("prison-terms", "en"): "120 month StatutoryLimit; 73 day Served; 42 month Immediate; 9 month Suspended",
    ("prison-terms", "it"): "6 month StatutoryLimit; 36 month StatutoryLimit; 40 day Served; 28 month Immediate; "
    "8 month Suspended",
    ("interest-rates", "en"): "7.25 percent-per-year Contractual; 4 percentage-point Contractual; "
    "8 percent Statutory; 3.5 percent-per-year Awarded",
    ("interest-rates", "it"): "6.125 percent-per-year Contractual; 12 percent Statutory; 2.5 percent Awarded",
}


@pytest.mark.parametrize(("domain", "language"), MARKS)
def test_a_domain_is_trained_and_marked_with_no_code(domain, language, tmp_path):
    folder, model = DOMAINS / domain, tmp_path / "own.model"
    taxonomy = ("--taxonomy", folder / f"{domain}.ttl")
    data = folder / "training.jsonl"
    trained = run_cli("train", "amounts", data, *taxonomy, "--language", language, "--no-score", "-o", model)
    assert trained.returncode == 0, trained.stderr
    options = ("--patterns", folder / "patterns.json", *taxonomy, "--model", model, "--min-confidence", 0)
    done = run_cli("annotate", folder / f"judgments/{language}.xml", "-o", tmp_path / "out", *options)
    assert done.returncode == 0, done.stderr

    [judgment] = read(tmp_path / f"out/{language}.xml")
    marks = [mark for mark in judgment.marks if mark.unit]
    measures, classes = zip(*(mark.rsplit(" ", 1) for mark in MARKS[domain, language].split("; ")), strict=True)
    assert tuple(map(said, marks)) == measures
    # Forty sentences make a weak classifier, so one slip is allowed.
    assert sum(mark.concept.name != name for mark, name in zip(marks, classes, strict=True)) <= 1
    assert [mark.concept.taxonomy for mark in judgment.marks if mark.currency] == ["general"]


@pytest.mark.parametrize("domain", ["prison-terms", "interest-rates"])
def test_the_training_file_marks_what_the_patterns_find(domain):
    for line in (DOMAINS / domain / "training.jsonl").read_text("utf-8").splitlines():
        row = json.loads(line)
        pois = [poi for _, poi in found(row["text"], row["language"], patterns=[DOMAINS / domain / "patterns.json"])]
        assert [(p.start, p.end, str(p.value), p.unit) for p in pois] == [
            (item["start"], item["end"], item["value"], item["unit"]) for item in row["amounts"]
        ]


@pytest.mark.parametrize(
    ("domain", "language", "text", "expected"),
    [
        ("prison-terms", "en", "two to three years' imprisonment", "24 month; 36 month"),
        ("prison-terms", "en", "sentenced to two and a half years", "30 month"),
        ("prison-terms", "en", "sentenced to two years and a half", "30 month"),
        ("prison-terms", "en", "4½ years’ custody", "54 month"),
        ("prison-terms", "en", "jailed for one year and one day", "?"),
        ("prison-terms", "en", "He is 40 years old, and the sentence was two years ago.", ""),
        ("prison-terms", "it", "due anni e mezzo di reclusione", "30 month"),
        ("prison-terms", "it", "pena di anni 2 (due) e mesi 6 (sei)", "30 month"),
        ("interest-rates", "en", "interest at 0.125% a month", "0.125 percent-per-month"),
        ("interest-rates", "en", "interest, and VAT at 20%; a 30% interest in the firm", ""),
        ("interest-rates", "it", "oltre interessi e spese generali al 15%", ""),
    ],
)
def test_form(domain, language, text, expected):
    assert values(text, language, patterns=[DOMAINS / domain / "patterns.json"]) == expected
