"""One court has one name, and a name is found as people type it."""

import pytest

from akn_annotator import UsageError
from akn_annotator.corpus import Conditions, index, query, totals
from akn_annotator.corpus.courts import standard_courts
from tests.corpus.orders import decided
from tests.corpus.support import write
from tests.support import run_cli

BENCH = "High Court (King's or Queen's Bench Division)"


@pytest.mark.parametrize(
    ("written", "country", "name"),
    [
        ("The Court of Appeal of England and Wales (Civil Division)", "gb", "Court of Appeal (Civil Division)"),
        ("COURT OF APPEAL, CRIMINAL DIVISION", "uk", "Court of Appeal (Criminal Division)"),
        ("The Queen’s Bench Division of the High Court", "gb", BENCH),
        ("High Court of Justice (King's Bench Division)", "gb", BENCH),
        ("The Planning Court (King's Bench Division)", "gb", "High Court (Administrative Court)"),
        ("The Business and Property Courts (Commercial Court)", "gb", "High Court (Commercial Court)"),
        ("United Kingdom First-tier Tribunal (Tax)", "gb", "First-tier Tribunal (Tax Chamber)"),
        ("The Supreme Court", "gb", "Supreme Court of the United Kingdom"),
        ("The Supreme Court", "ie", "Supreme Court"),
        ("High Court of Justiciary", "gb", "High Court of Justiciary"),
        ("High Court of Justice in Northern Ireland", "gb", "High Court of Justice in Northern Ireland"),
        ("Court of Appeal in Northern Ireland", "gb", "Court of Appeal in Northern Ireland"),
        ("Corte Suprema di Cassazione", "it", "Corte di cassazione"),
        ("(?)", "", "(?)"),
        ("", "gb", ""),
    ],
)
def test_the_standard_name(written, country, name):
    assert str(standard_courts([(written, country)])[written, country]) == name


def test_spellings_merge_but_countries_do_not():
    written = [("COUR D'APPEL", "fr"), ("Cour d’appel", ""), ("Supreme Court", "ie"), ("Supreme Court", "in")]
    courts = standard_courts(written)
    assert [courts[each].name for each in written] == [*["Cour d’appel"] * 2, "Supreme Court, IE", "Supreme Court, IN"]


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    top = tmp_path_factory.mktemp("courts")
    files = {
        "a.xml": decided("Ordered Debt GBP 1 [award].", court="High Court of Justice", party="Oławska Straße"),
        "b.xml": decided("Ordered Debt GBP 2 [award].", "Doubt: why", court="The Commercial Court", party="O`Dea"),
        "c.xml": decided("Ordered Debt GBP 4 [award].", court="Court of Appeal"),
    }
    index(write(top / "in", files), top / "corpus.duckdb", jobs=1)
    return top / "corpus.duckdb"


def test_totals_have_a_row_for_each_court_or_division(path):
    assert [(row["court"], row["total"]) for row in totals(path, "court")] == [
        ("Court of Appeal", 4),
        ("High Court", 3),
    ]
    lines = run_cli("query", path, "--by", "court", "--by", "division", "--format", "csv").stdout.splitlines()
    assert [line.partition(",general")[0] for line in lines[1:]] == [
        "Court of Appeal,",
        "High Court,Commercial Court",
        "High Court,",
    ]


@pytest.mark.parametrize(
    ("conditions", "files"),
    [
        ({"court": "High Court"}, ["a.xml", "b.xml"]),
        ({"court": "the commercial"}, ["b.xml"]),
        ({"party": "olawska strasse"}, ["a.xml"]),
        ({"party": "OŁAWSKA"}, ["a.xml"]),
        ({"party": "O'Dea"}, ["b.xml"]),
        ({"total": "doubtful"}, ["b.xml"]),
        ({"total": "Sure"}, ["a.xml", "c.xml"]),
    ],
)
def test_conditions_on_names_and_doubt(path, conditions, files):
    assert [found["file"] for found in query(path, Conditions(**conditions))] == files


def test_an_unknown_certainty_is_refused(path):
    with pytest.raises(UsageError, match="--total cannot be '500'; choose from: Doubtful, Sure"):
        query(path, Conditions(total="500"))
