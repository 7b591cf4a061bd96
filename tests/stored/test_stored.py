"""What users stored with a released version opens whole. The files of a format are never made again."""

import gzip
from decimal import Decimal
from pathlib import Path

import pytest

from akn_annotator import Annotator, Settings, annotate, corpus, read, strip
from akn_annotator.review import read_corrections
from tests.support import canonical

pytestmark = pytest.mark.parametrize("folder", sorted(Path(__file__).parent.glob("format-*")), ids=lambda f: f.name)


def test_annotated_xml_keeps_its_marks_and_reviews(folder):
    [judgment] = read(folder / "annotated.xml")
    assert [sentence.role for sentence in judgment.sentences] == ["Fact", "Fact", "Holding"]
    assert [(a.value, a.concept.name) for a in judgment.amounts] == [(1200, "Debt"), (Decimal("350.50"), "LegalCosts")]
    assert canonical(strip(folder / "annotated.xml")) == canonical((folder / "plain.xml").read_bytes())
    assert annotate(folder / "annotated.xml").amounts[1:] == judgment.amounts[1:]


def test_models_and_corrections_give_what_they_gave(folder):
    annotator = Annotator(Settings(model=sorted(folder.glob("*.model")), min_confidence=0))
    corrections = [row.correction for row in read_corrections(folder / "corrections.csv")]
    result = annotator.annotate(folder / "plain.xml", corrections=corrections)
    [stored] = read(folder / "annotated.xml")
    assert (result.sentences, result.amounts) == (list(stored.sentences), stored.amounts)


def test_an_index_answers(folder, tmp_path):
    (tmp_path / "corpus.duckdb").write_bytes(gzip.decompress((folder / "corpus.duckdb.gz").read_bytes()))
    [found] = corpus.query(tmp_path / "corpus.duckdb", corpus.Conditions(amount=["Costs>350 GBP"], role="Holding"))
    assert [amount["value"] for amount in found["amounts"]] == [Decimal("350.50")]
