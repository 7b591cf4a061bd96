"""What users stored with a released version opens whole. The files of a format are never made again."""

import gzip
import shutil
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

import pytest

from akn_annotator import Annotator, Order, Settings, annotate, corpus, read, strip
from akn_annotator.batch import Options, convert_files
from akn_annotator.review import ModelReview, read_corrections, write_report
from tests.safety.project import Project
from tests.support import EXAMPLES, canonical, run_cli

HERE = Path(__file__).parent


def formats_with(name):
    folders = sorted(path.parent for path in HERE.glob(f"format-*/{name}"))
    return pytest.mark.parametrize("folder", folders, ids=lambda folder: folder.name)


def unlabelled(amounts):
    """The amounts without the labels of awards, which format 1 did not have."""
    return [replace(amount, labels={}) for amount in amounts]


@formats_with("annotated.xml")
def test_annotated_xml_keeps_its_marks_and_reviews(folder):
    [judgment] = read(folder / "annotated.xml")
    assert [sentence.role for sentence in judgment.sentences] == ["Fact", "Fact", "Holding"]
    assert [(a.value, a.concept.name) for a in judgment.amounts] == [(1200, "Debt"), (Decimal("350.50"), "LegalCosts")]
    assert canonical(strip(folder / "annotated.xml")) == canonical((folder / "plain.xml").read_bytes())
    assert unlabelled(annotate(folder / "annotated.xml").amounts[1:]) == judgment.amounts[1:]


@formats_with("roles.model")
def test_models_and_corrections_give_what_they_gave(folder):
    annotator = Annotator(Settings(model=sorted(folder.glob("*.model")), min_confidence=0))
    corrections = [row.correction for row in read_corrections(folder / "corrections.csv")]
    result = annotator.annotate(folder / "plain.xml", corrections=corrections)
    [stored] = read(folder / "annotated.xml")
    assert (result.sentences, unlabelled(result.amounts)) == (list(stored.sentences), stored.amounts)


@formats_with("corpus.duckdb.gz")
def test_an_index_answers(folder, tmp_path):
    (tmp_path / "corpus.duckdb").write_bytes(gzip.decompress((folder / "corpus.duckdb.gz").read_bytes()))
    [found] = corpus.query(tmp_path / "corpus.duckdb", corpus.Conditions(amount=["Costs>350 GBP"], role="Holding"))
    assert [amount["value"] for amount in found["amounts"]] == [Decimal("350.50")]


@formats_with("corpus.duckdb.gz")
def test_an_index_totals_as_it_did_and_asks_for_annotation_before_it_speaks_of_awards(folder, tmp_path):
    (path := tmp_path / "corpus.duckdb").write_bytes(gzip.decompress((folder / "corpus.duckdb.gz").read_bytes()))
    for collections in (1, 2):
        for conditions, total in [({}, "1550.50"), ({"role": "Holding"}, "350.50"), ({"amount": ">1 GBP"}, "1550.50")]:
            [row] = corpus.totals(path, "year", corpus.Conditions(**conditions))
            assert (row["total"], row["doubtful"]) == (Decimal(total) * collections, None)
        assert corpus.outliers(path) == []
        for words in (["awards"], ["query", "--status", "Ordered", "--by", "court"], ["query", "--outcome", "Granted"]):
            done = run_cli(words[0], path, *words[1:])
            assert (done.returncode, done.stdout, "run `annotate` again" in done.stderr) == (2, "", True)
        # This migrates the index, and leaves the rows of its first collection in place.
        (tmp_path / "more").mkdir(exist_ok=True)
        shutil.copy(folder / "annotated.xml", tmp_path / "more")
        assert not corpus.index(tmp_path / "more", path).failed


@formats_with("nested.xml")
def test_nested_marks_keep_their_fields_and_labels(folder):
    [judgment] = read(folder / "nested.xml")
    payment, amount = judgment.marks
    assert (payment.kind, payment.properties, amount.value, amount.by) == ("payment", {"days": "14"}, 50, "review")
    assert [(task, label.name) for _, task, label in judgment.labels] == [("precision", "Exact"), ("relief", "Money")]


@formats_with("ptsd-claims.findings")
def test_a_model_of_findings_reads_what_the_shipped_one_does(folder):
    words = "findings", "read", EXAMPLES / "factors/ptsd-decision.xml", "--domain", "ptsd-claims", "--format", "json"
    stored, shipped = run_cli(*words, "--model", folder / "ptsd-claims.findings"), run_cli(*words)
    assert (stored.returncode, stored.stdout) == (0, shipped.stdout)


@pytest.fixture
def project(folder, tmp_path):
    """Sources, outputs, an index and a site, made in another place. 1.xml was corrected to 5000, and then to 50."""
    shutil.unpack_archive(folder / "project.zip", tmp_path)
    return Project(tmp_path)


@formats_with("project.zip")
@pytest.mark.parametrize("name", ["1.xml", "anonymous.xml"])
def test_a_project_that_has_moved_carries_on(project, name):
    source = (project / "in/1.xml").rename(project / "in" / name)
    source.write_bytes(source.read_bytes().replace(b"Quillfeather", b"X"))
    for prune in (False, True, True):
        warnings = project.annotate("first.csv", prune=prune).warnings
        assert project.amounts(name)[0][0] == "50"
    assert warnings == []
    for sink in ("index", "report"):
        project.run(sink, prune=True)
        assert project.held(sink) == sorted([name, "2.xml", "3.xml"])
        assert b"Quillfeather" not in project.bytes_of(sink)


@formats_with("project.zip")
def test_an_index_knows_a_folder_that_was_renamed(project):
    (project / "out").rename(project / "annotated")
    project.run("index", "annotated")
    assert project.held("index") == ["1.xml", "2.xml", "3.xml"]


@formats_with("awards.xml")
def test_awards_keep_their_terms_and_their_models_give_what_they_gave(folder):
    [stored] = read(folder / "awards.xml")
    order = Order.of(stored)
    assert (order.outcome.concept.name, order.totals) == ("Granted", {"GBP": 1800})
    assert [(award.payer, award.times, award.period) for award in order.awards] == [
        ("respondent", 2, None),
        ("respondent", 1, "week"),
    ]
    annotator = Annotator(Settings(model=sorted(folder.glob("awards/*.model"))))
    [again] = annotator.annotate(folder / "awards.xml").judgments
    assert (list(again.sentences), again.amounts, again.findings) == (
        list(stored.sentences),
        stored.amounts,
        stored.findings,
    )


@formats_with("converted.zip")
def test_a_conversion_keeps_its_facts_and_its_record_knows_what_was_mended(folder, tmp_path):
    """The defendant was given by `--metadata`, and somebody has edited mended.xml."""
    shutil.unpack_archive(folder / "converted.zip", tmp_path)
    facts = read(tmp_path / "out/plain.xml")[0].document.metadata
    assert (facts.date, facts.country, facts.parties) == ("", "", (("Elm Ltd", "Defendant"),))
    mended = (tmp_path / "out/mended.xml").read_bytes()
    (tmp_path / "in/plain.txt").write_text("The claim is for a debt of £7.", "utf-8")
    (tmp_path / "in/mended.txt").unlink()
    assert convert_files(tmp_path / "in", tmp_path / "out", options=Options(jobs=1, prune=True)).files["written"] == 1
    assert (tmp_path / "out/mended.xml").read_bytes() == mended


@formats_with("citations.xml")
def test_citations_keep_their_identifiers_and_a_file_of_forms_finds_what_it_found(folder):
    [stored] = read(folder / "citations.xml")
    assert [(mark.concept.name, mark.properties["identifier"]) for mark in stored.marks] == [
        ("Legislation", "BGB~823"),
        ("Case", "BGHZ 901, 7"),
    ]
    assert annotate(folder / "citations.xml", Settings(citation_forms=[folder / "forms.toml"])).marks == stored.marks


@formats_with("answers.csv")
def test_a_language_models_answers_keep_its_name_beside_a_persons_decision(folder, tmp_path):
    plain, model = strip(folder / "answered.xml"), "review:large-model"
    [stored] = read(folder / "answered.xml")
    [again] = Annotator().annotate(plain, corrections=read_corrections(folder / "answers.csv")).judgments
    for each in (stored, again):
        assert [(sentence.role, sentence.by) for sentence in each.sentences] == [
            ("Holding", "review"),
            ("Holding", model),
        ]
        assert (Order.of(each).totals, each.amounts[0].by) == ({"GBP": 2400}, model)
    (tmp_path / "a.xml").write_bytes(annotate(plain).xml)
    tally = ModelReview(tmp_path / "a.xml", tmp_path / "answers.csv").read_responses(folder / "responses.jsonl")
    assert (tally.answered.total(), tally.dropped) == (6, {})


@formats_with("report.zip")
def test_a_reports_pages_stay_in_its_overview(folder, tmp_path):
    shutil.unpack_archive(folder / "report.zip", tmp_path)
    [page] = (tmp_path / "site/judgments").iterdir()
    stored = page.read_bytes()
    assert write_report(HERE / "format-1/annotated.xml", tmp_path / "site", collection="new").judgments == 2
    assert page.read_bytes() == stored
    assert page.name in (tmp_path / "site/akn-report/data.js").read_text("utf-8")
