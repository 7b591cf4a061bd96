import json

import pytest
from lxml import etree

from akn_annotator import InputError, Settings, UsageError, annotate
from akn_annotator.learning import explain, train
from akn_annotator.learning.explanation import Cue, _weightiest
from tests.learning.rows import passages
from tests.support import ANN, judgment, run_cli

PLAIN = judgment(
    '<paragraph eId="para_1"><content><p>The purchase price was £300. It was <i>paid. The appeal</i> is dismissed.</p>'
    '</content></paragraph><paragraph eId="para_10"><content><p>He is fined £40.</p></content></paragraph>'
)


@pytest.mark.parametrize(
    ("choice", "texts"),
    [
        ({}, ["£300", "£40"]),
        ({"limit": 1}, ["£300"]),
        ({"amount": 2}, ["£40"]),
        ({"sentence": 3}, ["The appeal is dismissed."]),
        ({"text": "40"}, ["£40"]),
        ({"text": "APPEAL  is"}, ["The appeal is dismissed."]),
        ({"identifier": "#para_10__quantity_1"}, ["£40"]),
        (
            {"identifier": "para_1"},
            ["£300", "The purchase price was £300.", "It was paid.", "The appeal is dismissed."],
        ),
    ],
)
def test_ways_to_choose(choice, texts):
    assert [each.text for each in explain(PLAIN, **choice)] == texts


def test_a_later_fragment_stands_for_its_sentence():
    xml = annotate(PLAIN).xml
    fragment = etree.fromstring(xml).find(f".//*[@{ANN}continues]")
    (found,) = explain(xml, identifier=fragment.get("eId"))
    assert (f"#{found.identifier}", found.text) == (fragment.get(f"{ANN}continues"), "It was paid.")


def test_the_deciding_words_are_the_same_for_a_plain_and_an_annotated_file():
    result = annotate(PLAIN)
    (found,) = explain(result.xml, amount=2)
    assert [found] == explain(PLAIN, amount=2)
    assert found.label == (result.amounts[1].best or result.amounts[1].concept.name) == "Penalty"
    assert any("fined" in cue.text and cue.weight > 0 for cue in found.cues)
    assert explain(PLAIN, amount=2, label="Price")[0].probability < found.probability


def test_without_amounts_the_body_comes_before_the_header():
    found = explain(judgment("<p>Dismissed.</p>", header="<p>High Court</p>"))
    assert [(each.number, each.text) for each in found] == [(2, "Dismissed."), (1, "High Court")]


def test_labels_are_never_explained_by_another_model_unasked(write, tmp_path):
    model = train("amounts", write(passages(2)), score=False)
    model.save(tmp_path / "own.model")
    settings = Settings(model=tmp_path / "own.model")
    xml = annotate(PLAIN, settings).xml
    with pytest.raises(InputError, match=f"{model.id}.*give its file with --model"):
        explain(xml)
    assert explain(xml, settings=settings)[0].model == model.id


def test_cues_for_come_before_cues_against():
    cues = [("weak", 1.0), ("against", -3.0), ("idle", 0.0), ("strong", 2.0), ("weakest", 0.5)]
    assert _weightiest(cues, 2) == [Cue("strong", 2), Cue("weak", 1), Cue("against", -3)]


@pytest.mark.parametrize(
    ("choice", "error", "words"),
    [
        ({"amount": 0}, InputError, "no amount 0: it has 2"),
        ({"text": "zebra"}, InputError, "zebra"),
        ({"identifier": "para"}, InputError, "theirs look like para_1__quantity_1"),
        ({"label": "Prise"}, UsageError, "did you mean Price"),
        ({"amount": 1, "sentence": 1}, UsageError, "only one"),
    ],
)
def test_wrong_choices(choice, error, words):
    with pytest.raises(error, match=words):
        explain(PLAIN, **choice)


def test_the_command(write):
    path = write(PLAIN, "one.xml")
    (found,) = json.loads(run_cli("explain", path, "--amount", 2, "--format", "json").stdout)["explanations"]
    lines = run_cli("explain", path, "--amount", 2).stdout.splitlines()
    assert lines[0] == "amount 2 (para_10__quantity_1): £40"
    assert [line.split(maxsplit=1)[1] for line in lines[2:]] == [cue["text"] for cue in found["cues"]]
