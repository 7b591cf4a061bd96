import json

import pytest

from akn_annotator import InputError, PluginError, Settings, UsageError, annotate
from akn_annotator.learning import Data, explain, find_model, train, update
from tests.learning.rows import cases, passage, passages, row
from tests.support import judgment, run_cli

BODY = judgment("<p>She bought an oven</p><p>Appeal dismissed</p><p>He is fined £40 for the offence.</p>")


def annotated(model, tmp_path):
    model.save(tmp_path / "own.model")
    return annotate(BODY, Settings(model=tmp_path / "own.model"))


def test_the_card_says_what_was_learnt_and_how_it_scored_on_unseen_documents(write, resources, counting):
    paths = [write(cases(10), "a.jsonl"), write([row("So ordered", "Holding")], "b.jsonl")]
    card = train("roles", Data(paths, labelled_by=["a model", "another"]), resources=resources).card
    assert [(s.name, s.labelled_by, s.licence, s.documents, s.items) for s in card.data] == [
        ("a.jsonl", "a model", "not stated", 10, 20),
        ("b.jsonl", "another", "not stated", 1, 1),
    ]
    # The one sentence whose words no other document has can be right only if it was seen.
    assert (card.scores["items"], card.scores["accuracy"]) == (21, round(20 / 21, 4))
    assert sorted(map(len, counting.trained_on)) == [8, 9, 9, 9, 9, 11]


def test_scores_come_from_test_files_or_are_left_out(write, resources):
    data, test = write(cases(2)), write(cases(1, "Holding", "Fact"), "test.jsonl")
    assert train("roles", data, resources=resources).card.scores == {}
    assert "not scored" in resources.notes[0]
    scores = train("roles", data, test=[test], resources=resources).card.scores
    assert scores["accuracy"] == 0
    assert scores["measured_on"] == "test.jsonl (documents that are also in the training data: 1)"


def test_own_labels_reach_the_xml(write, tmp_path):
    result = annotated(train("roles", write(cases(6, "The story", "Order")), score=False), tmp_path)
    assert [sentence.role for sentence in result.sentences[:2]] == ["The story", "Order"]


def test_an_own_taxonomy_travels_in_the_model(write, tmp_path):
    turtle = """@prefix : <urn:example:sums#> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
        <urn:example:sums> a skos:ConceptScheme ; <urn:akn-annotator:vocabulary#classifies> "amount" .
        :Sum a skos:Concept ; skos:prefLabel "Sum"@en ; skos:inScheme <urn:example:sums> ."""
    for name, parent in {"Ordered": "Sum", "Penalty": "Ordered", "Compensation": "Ordered", "Price": "Sum"}.items():
        turtle += f':{name} a skos:Concept ; skos:prefLabel "{name}"@en ; skos:broader :{parent} .\n'
    taxonomy = write(turtle, "sums.ttl")
    model = train("amounts", Data(write(passages()), taxonomy=taxonomy, level=1), score=False)
    taxonomy.unlink()
    assert annotated(model, tmp_path).amounts[0].concept.iri == "urn:example:sums#Ordered"
    assert update(model, write(passages(1))).card.labels == ["Ordered", "Price"]


def test_an_update_gains_a_class_without_the_old_data(write, resources):
    old = train("roles", write(cases(), "old.jsonl"), resources=resources)
    new = update(old, write([row(f"I dissent {n}", "Dissent") for n in range(3)], "new.jsonl"), resources=resources)
    assert new.card.labels == ["Fact", "Holding", "Dissent"]
    assert [source.name for source in new.card.data] == ["old.jsonl", "new.jsonl"]
    assert new.card.scores == {"before_update": {**old.card.scores, "model": old.id}}
    assert new.arrays["counts"].sum(0).tolist() == [24, 12, 9]


def test_an_update_of_a_shipped_model_moves_its_answer(write, tmp_path):
    rows = [passage(f"He is fined £{n}0 for the offence.", (f"£{n}0", "Tax")) for n in range(1, 10)]
    update("amounts-general-en", write(rows), score=False).save(tmp_path / "new.model")
    (before,), (after,) = (explain(BODY, label="Tax", settings=Settings(model=m)) for m in ([], tmp_path / "new.model"))
    assert after.probability > before.probability + 0.05


def test_an_update_refuses_another_language_or_level(write):
    with pytest.raises(InputError, match=":1: the language is en, and no document is in it"):
        update("roles-it", write(cases()))
    with pytest.raises(UsageError, match="keeps the level"):
        update("amounts-general-en", Data(write(passages()), level=1))


def test_one_class_only(write):
    with pytest.raises(InputError, match=r"data\.jsonl:1: only one class, Fact"):
        train("roles", write(cases(3, "Fact", "Fact")))


def test_parameters_are_read_by_their_type(write, resources):
    given = {"sharpness": "2", "rounds": "3", "loud": "Yes"}
    card = train("roles", write(cases(1)), parameters=given, resources=resources).card
    assert card.parameters == {"sharpness": 2.0, "rounds": 3, "loud": True}


@pytest.mark.parametrize(
    ("parameters", "error", "words"),
    [
        ({"ronds": "1"}, UsageError, "did you mean rounds"),
        ({"rounds": "1.5"}, UsageError, "whole number"),
        ({"sharpness": "nan"}, UsageError, "a number"),
        ({"rounds": "0"}, PluginError, "the method counting failed"),
    ],
)
def test_wrong_parameters(write, resources, parameters, error, words):
    with pytest.raises(error, match=words):
        train("roles", write(cases(1)), parameters=parameters, resources=resources)


def test_an_unknown_model_gets_the_nearest_name():
    with pytest.raises(UsageError, match="did you mean roles-en"):
        find_model("role-en")


def test_the_command_writes_the_same_bytes_and_models_shows_them(write, tmp_path):
    data = write(passages(3))
    for name in "ab":
        done = run_cli("train", "amounts", data, "-o", tmp_path / name, "--licence", "CC0", "--test", data)
        assert done.returncode == 0, done.stderr
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    assert "licence: CC0" in done.stdout
    assert run_cli("models", tmp_path / "a").stdout == done.stdout
    listed = json.loads(run_cli("models", "--format", "json").stdout)["models"]
    assert {"roles-en", "amounts-general-it"} <= {card["name"] for card in listed}


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ("roles data.jsonl -o data.jsonl", 2, "is data that this command reads"),
        ("role data.jsonl -o m", 2, "roles or amounts"),
        ("amounts data.jsonl --update roles-en -o m", 2, "an update keeps both"),
        ("roles data.jsonl -o m", 1, "data.jsonl:1: only one class"),
    ],
)
def test_a_refused_command_writes_nothing(write, tmp_path, words, status, message):
    before = (data := write(cases(1, "Fact", "Fact"))).read_bytes()
    done = run_cli("train", *words.split(), cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (status, "", 1)
    assert message in done.stderr
    assert (list(tmp_path.iterdir()), data.read_bytes()) == ([data], before)
