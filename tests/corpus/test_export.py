import csv
import json
from decimal import Decimal

import duckdb
import pytest
import rdflib

from akn_annotator import UsageError, read
from akn_annotator.corpus import VOCABULARY, export, judgment_iri, query_sql
from akn_annotator.corpus.schema import TABLES
from tests.corpus.support import annotated, cases, write

ODD = '=1+1 is 100% [red]"odd"[/red] \\ (a.b).'


def csv_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_csv_has_every_table_and_no_formula(folder, tmp_path):
    write(folder, {"minus.xml": annotated("Image EUR -5.50")})
    export(folder, tmp_path / "out", "csv")
    assert {path.stem for path in (tmp_path / "out").iterdir()} == {*TABLES, "citations", "classes"}
    assert f"'{ODD}" in [row["text"] for row in csv_rows(tmp_path / "out/sentences.csv")]
    amounts = [(row["file"], row["value"], row["role"]) for row in csv_rows(tmp_path / "out/amounts.csv")]
    assert {("both.xml", "12000.50", "Holding"), ("minus.xml", "-5.50", "Fact")} <= set(amounts)


def test_one_file_holds_one_table(folder, tmp_path):
    for name, table, column in [("a.csv", None, "euro"), ("parties.csv", None, "name"), ("b.csv", "judgments", "uri")]:
        export(folder, tmp_path / name, table=table)
        assert column in csv_rows(tmp_path / name)[0]


def test_parquet_has_what_the_index_has(folder, tmp_path, database):
    export(folder, tmp_path / "out", "parquet", collection="cases")
    assert len(list((tmp_path / "out").iterdir())) == len(TABLES) + 2
    for table, columns in TABLES.items():
        names = ", ".join(f'"{name}"' for name in columns)
        exported = duckdb.sql(f"SELECT {names} FROM '{tmp_path}/out/{table}.parquet' ORDER BY ALL").fetchall()
        assert exported == query_sql(database, f"SELECT {names} FROM {table} ORDER BY ALL")[1]


def test_json_lines_has_a_line_a_judgment(folder, tmp_path):
    export(folder, tmp_path / "all.jsonl")
    lines = {line["file"]: line for line in map(json.loads, (tmp_path / "all.jsonl").read_bytes().splitlines())}
    assert lines.keys() == cases().keys()
    amount = lines["both.xml"]["amounts"][1]
    assert (amount["value"], "audit-court:Equity" in amount["classes"]) == ("12000.50", True)
    assert lines["general.xml"]["sentences"][1]["text"] == ODD


def test_turtle_links_amounts_to_their_taxonomy(folder, tmp_path):
    export(folder, tmp_path / "all.ttl", collection="cases")
    graph = rdflib.Graph().parse(tmp_path / "all.ttl")
    found = graph.query(f"""PREFIX : <{VOCABULARY}> SELECT ?value WHERE {{
        ?amount :judgment <{judgment_iri("cases/both.xml")}> ; :value ?value ; :role "Holding" ;
            :concept/skos:broader+/skos:notation "Compensation-Damage" }}""")
    assert [row.value.toPython() for row in found] == [Decimal("12000.50")]
    assert (None, rdflib.URIRef(f"{VOCABULARY}text"), rdflib.Literal(ODD)) in graph


def test_docbin_keeps_text_sentences_and_amounts(folder, tmp_path):
    spacy = pytest.importorskip("spacy")
    write(folder, {"glued.xml": annotated("Image EUR 5x and Image EUR 6y"), "empty.xml": annotated("")})
    export(folder, tmp_path / "out" / "corpus-00002.spacy")
    assert not export(folder, tmp_path / "out", "docbin").failed
    [shard] = (tmp_path / "out").iterdir()
    docs = list(spacy.tokens.DocBin().from_disk(shard).get_docs(spacy.blank("en").vocab))
    assert len(docs) == len(cases()) + 2
    for doc in docs:
        [judgment] = read(folder / doc.user_data["file"])
        assert doc.text == judgment.document.text
        assert [(s.text, s.label_) for s in doc.spans["sentences"]] == [(s.text, s.role) for s in judgment.sentences]
        assert [s.text.strip() for s in doc.sents] == [s.text for s in judgment.sentences]
        assert [(e.text, e.label_) for e in doc.ents] == [(m.text, m.concept.name) for m in judgment.marks]


def test_docbin_has_the_strings_that_spacy_would_store(folder, tmp_path, monkeypatch):
    pytest.importorskip("spacy")
    write(folder, {"short.xml": annotated("It isn't Image EUR 5, e.g. isn't is n't. Image EUR 5x")})
    export(folder, tmp_path / "a.spacy", jobs=1)
    monkeypatch.setattr("akn_spacy.docbin._WithoutRepeats", lambda doc: doc)
    export(folder, tmp_path / "b.spacy", jobs=1)
    assert (tmp_path / "a.spacy").read_bytes() == (tmp_path / "b.spacy").read_bytes()


@pytest.mark.parametrize("name", ["a.csv", "a.parquet", "a.jsonl", "a.ttl"])
def test_a_bad_file_fails_alone_and_workers_change_nothing(folder, tmp_path, name):
    export(folder, tmp_path / name, jobs=1)
    before = (tmp_path / name).read_bytes()
    changes = export(write(folder, {"bad.xml": b"%PDF"}), tmp_path / name, jobs=2)
    assert [error.file for error in changes.failed] == [str(folder / "bad.xml")]
    assert (tmp_path / name).read_bytes() == before
    assert export(folder / "bad.xml", tmp_path / name).failed
    assert (tmp_path / name).read_bytes() == before


def test_wrong_usage(folder, tmp_path, database):
    (tmp_path / "empty").mkdir()
    for arguments, message in [
        ((folder, tmp_path / "out"), "give --format"),
        ((folder, tmp_path / "a.csv", "turtle"), "ends in .ttl"),
        ((folder, folder / "both.xml", "jsonl"), "ends in .jsonl"),
        ((database, tmp_path / "a.csv"), "is an index"),
        ((tmp_path / "empty", tmp_path / "a.csv"), "no .xml or .akn files"),
    ]:
        with pytest.raises(UsageError, match=message):
            export(*arguments)
