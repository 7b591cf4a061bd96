"""What both methods owe to any label set and language."""

import numpy as np
import pytest

from akn_annotator import Document, Metadata, Spans, UsageError
from akn_annotator.learning import Model, Sample

from .lessons import RESOURCES, accuracy, answers, judgments, sample, train, update

COSTS = {"Costs": "Die Kosten der {1} trägt {0} allein."}


@pytest.fixture(scope="module", params=["two-stage", "keywords"])
def model(request):
    return train(request.param, judgments())


def test_the_default_is_two_stage():
    assert [method.name for method in RESOURCES.methods if method.task == "roles"] == ["two-stage", "keywords"]


def test_it_labels_a_new_judgment(model):
    assert accuracy(model, judgments(["Zeller"])) == 1


def test_the_same_data_gives_the_same_bytes(model, tmp_path):
    model.save(tmp_path / "one")
    train(model.card.method, judgments()).save(tmp_path / "two")
    assert (tmp_path / "one").read_bytes() == (tmp_path / "two").read_bytes()
    assert accuracy(Model.load(tmp_path / "one"), judgments(["Zeller"])) == 1


def test_two_sentences_are_enough(model):
    tiny = sample([("Adler zahlte verspätet.", "Event"), ("Ohne Etikett.", None), ("Klage abgewiesen!", "Order")])
    assert accuracy(train(model.card.method, [tiny]), [tiny]) == 1


@pytest.mark.parametrize("texts", [["."], ["a"], ['"'], ["“", "’"], ["判决。"], ["😀 1"], ["word " * 5000], []])
def test_any_text_gets_probabilities(model, texts):
    probabilities = RESOURCES.score(model, sample([(text, None) for text in texts])).probabilities
    assert probabilities.shape == (len(texts), 3)
    assert np.allclose(probabilities.sum(1), 1, atol=1e-5)


def test_a_span_may_start_inside_a_word(model):
    document, _ = Document.from_texts(["Adler zahlte"], Metadata())
    probabilities = RESOURCES.score(model, Sample(document, Spans.of([(1, 3), (8, 12)]))).probabilities
    assert np.allclose(probabilities.sum(1), [1, 1], atol=1e-5)


def test_an_update_adds_a_label_and_keeps_the_others(model):
    before = model.id
    updated = update(model, judgments(["Adler", "Falk"], COSTS))
    assert accuracy(updated, judgments(["Zeller"], COSTS)) == 1
    assert accuracy(updated, judgments(["Zeller"])) == 1
    assert Model(model.card, model.arrays).id == before


def test_an_updated_model_can_be_updated_and_explained(model):
    twice = update(update(model, judgments(["Adler"], COSTS)), judgments(["Graf"], {"Oath": "{} schwört bei {}."}))
    one = sample([("Zeller schwört bei Miete.", None)])
    assert answers(twice, one) == ["Oath"]
    assert dict(RESOURCES.method("roles", model.card.method).explain(twice, one, 0, "Oath"))["schwört"] > 0


def test_an_explanation_credits_the_telling_word(model):
    explain, one = RESOURCES.method("roles", model.card.method).explain, judgments(["Zeller"])[0]
    for_claim, for_event = (dict(explain(model, one, 1, label)) for label in ("Claim", "Event"))
    assert for_claim["rügt"] > abs(for_claim["Miete" if "Miete" in for_claim else "miete"])
    assert for_event["rügt"] < for_claim["rügt"]
    assert "zahlte" not in for_claim


@pytest.mark.parametrize(("method", "parameter"), [("two-stage", "epochs"), ("keywords", "rate")])
def test_a_senseless_parameter_is_refused(method, parameter):
    with pytest.raises(UsageError, match=parameter):
        train(method, judgments(), **{parameter: 0})
