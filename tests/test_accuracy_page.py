"""The rewriting of measured figures into the manual. `.ci/figures` takes the measurements themselves."""

import pytest

from benchmarks.accuracy.pages import differences, rewritten
from benchmarks.accuracy.record import Measurement, read_record
from benchmarks.accuracy.tables import page_tables, readme_tables
from benchmarks.outside import MeasurementError
from tests.support import ROOT

RECORD = {"roles/en": {"accuracy": 0.802, "sentences": 5641}}
TABLES = {"roles": [["Set", "en", "it"], ["Accuracy", "0.80", ""]]}
PLACE = "<!-- roles -->\nan old table\n<!-- /roles -->\n"


def test_only_the_marked_figures_and_tables_change():
    text = f"At 0.3, 0.11<!--roles/en:accuracy--> of 1,000<!--roles/en:sentences-->.\n{PLACE}The end.\n"
    once = rewritten(text, TABLES, RECORD)
    assert once == (
        "At 0.3, 0.80<!--roles/en:accuracy--> of 5,641<!--roles/en:sentences-->.\n"
        "<!-- roles -->\n\n| Set | en | it |\n|---|---|---|\n| Accuracy | 0.80 | |\n\n<!-- /roles -->\nThe end.\n"
    )
    assert rewritten(once, TABLES, RECORD) == once


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("No table.\n", "should mark"),
        (PLACE * 2, "should mark"),
        (f"{PLACE}0.1<!--roles/en:recall-->", "no recorded figure"),
        (f"{PLACE}0.1 <!--roles/en:accuracy-->", "follow its number"),
    ],
)
def test_a_page_whose_figures_could_go_stale_is_refused(text, message):
    with pytest.raises(MeasurementError, match=message):
        rewritten(text, TABLES, RECORD)


@pytest.mark.parametrize(
    ("written", "differs"),
    [
        ("0.80 and 0.999 of 94", False),
        ("0.79 and 1.000 of 94", False),
        ("0.78 and 0.999 of 94", True),
        ("0.80 and 0.997 of 94", True),
        ("0.80 and 0.999 of 95", True),
        ("0.80 of 94", True),
        ("0.80 and 0.999 of 94\nA further row", True),
    ],
)
def test_only_the_last_digit_of_a_decimal_may_differ(written, differs):
    assert bool(differences(written, "0.80 and 0.999 of 94")) == differs


def test_a_result_is_stale_once_its_models_differ():
    english, italian = (Measurement("roles", dict, (model,)) for model in ("roles-en", "roles-it"))
    record = {"roles": english.take()}
    assert not english.is_stale(record)
    assert italian.is_stale(record)
    assert english.is_stale({})


def test_the_page_has_the_recorded_figures():
    record, page = read_record(), (ROOT / "docs/accuracy.md").read_text("utf-8")
    assert rewritten(page, page_tables(record), record) == page


def test_the_readme_table_has_whole_rows():
    assert {len(row) for row in readme_tables(read_record())["accuracy"]} == {7}
