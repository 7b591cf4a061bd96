"""A judgment's header gives the index, the exports and the report the facts that its metadata lacks."""

import csv

import pytest

from akn_annotator import annotate, convert, corpus, read
from akn_annotator.corpus.header_facts import FIELDS, HeaderFacts
from akn_annotator.review import write_report
from tests.support import judgment, resources, run_cli

LINES = "IN THE SUPREME COURT OF JAMAICA", "Date: 7 May 2020", "Between:", "ANN OAK", "Claimant", "and", "ELM LTD"
HEADER = "".join(f"<p>{line}</p>" for line in (*LINES, "Defendant", "<docTitle>Approved Judgment</docTitle>"))
BODY = "<p>The claim is for a debt of £900, and it is dismissed.</p>"
BARE = judgment(BODY, header=HEADER, court="", date="9999-01-01").replace(b'author href="#court"', b'author href=""')


def indexed(folder, xml):
    (folder / "in").mkdir()
    (folder / "in/a.xml").write_bytes(xml)
    corpus.index(folder / "in", folder / "index.duckdb", jobs=1)
    assert (folder / "in/a.xml").read_bytes() == xml
    with corpus.open_index(folder / "index.duckdb") as index:
        facts = index.execute("SELECT title, court, date::VARCHAR FROM judgments").fetchone()
        return *facts, index.execute("SELECT name, role FROM parties ORDER BY name").fetchall()


def test_the_header_fills_the_index(tmp_path):
    parties = [("ANN OAK", "Claimant"), ("ELM LTD", "Defendant")]
    assert indexed(tmp_path, BARE) == ("ANN OAK v ELM LTD", "Supreme Court of Jamaica", "2020-05-07", parties)


@pytest.mark.parametrize("name", FIELDS)
def test_a_field_that_is_read_alone_is_what_the_whole_header_gives(name):
    judgments = read(BARE.replace(b'FRBRcountry value="', b'FRBRcountry value="" was="'))
    [whole], [part] = (HeaderFacts(resources().languages, own).complete(judgments) for own in (FIELDS, [name]))
    assert getattr(part.document.metadata, name) == getattr(whole.document.metadata, name)
    assert part.document.metadata.from_header == {name}


def test_the_metadata_outranks_the_header(tmp_path):
    xml = judgment(BODY, header=HEADER.replace("Approved Judgment", "The Oak Case"))
    assert indexed(tmp_path, xml)[:3] == ("The Oak Case", "High Court", "2021-03-04")


def test_a_fact_that_convert_did_not_find_is_unknown(tmp_path):
    xml = convert(b"The claim is for a debt, and it is dismissed.", name="a.txt").xml
    assert b'date="9999-01-01" name="unknown"' in xml
    assert indexed(tmp_path, xml) == (None, None, None, [])


@pytest.fixture
def annotated(tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/a.xml").write_bytes(annotate(BARE).xml)
    return tmp_path / "out"


def test_the_export_the_report_and_show_have_the_same_title(annotated, tmp_path):
    corpus.export(annotated, tmp_path / "tables", "csv", jobs=1)
    with (tmp_path / "tables/judgments.csv").open(encoding="utf-8-sig") as table:
        assert [row["title"] for row in csv.DictReader(table)] == ["ANN OAK v ELM LTD"]
    write_report(annotated, tmp_path / "site", jobs=1)
    assert any("<title>ANN OAK v ELM LTD" in page.read_text("utf-8") for page in (tmp_path / "site").rglob("*.html"))
    assert run_cli("show", annotated / "a.xml").stdout.startswith("ANN OAK v ELM LTD; Supreme Court of Jamaica")
