import json
from dataclasses import astuple

import numpy as np
import pytest
from sklearn.metrics import precision_recall_fscore_support

from akn_annotator import InputError, Resources, UsageError
from akn_annotator.learning import Data, evaluate, plot, train
from akn_annotator.learning.fitting import Answer
from akn_annotator.learning.metrics import difference, measure
from tests.learning.rows import cases, passages, row
from tests.support import run_cli

GENERAL = Resources().taxonomy("general")


def test_the_figures_agree_with_scikit_learn():
    random = np.random.default_rng(0)
    classes = ["Price", "Tax", "Penalty"]
    truths = random.choice(classes, 200, p=[0.6, 0.3, 0.1])
    said = np.where(random.random(200) < 0.6, truths, random.choice([*classes, "Debt"], 200))
    figures = measure(
        [Answer(str(n % 9), *pair, 0.5) for n, pair in enumerate(zip(truths, said, strict=True))], GENERAL
    )
    theirs = precision_recall_fscore_support(truths, said, labels=classes)
    np.testing.assert_allclose([astuple(figures.classes[name]) for name in classes], np.transpose(theirs), atol=1e-4)
    for name, headline in (("macro", figures.macro_f1), ("weighted", figures.weighted_f1)):
        average = precision_recall_fscore_support(truths, said, labels=classes, average=name)[:3]
        np.testing.assert_allclose(astuple(figures.averages[name])[:3], average, atol=1e-4)
        assert headline.low < headline.value == figures.averages[name].f1 < headline.high


def test_levels_confusions_and_calibration():
    rows = [("Price", "Price", 0.95), ("Price", "Tax", 0.95), ("Price", "Tax", 0.3), ("Tax", "Penalty", 0.1)]
    figures = measure([Answer("a", *each) for each in rows], GENERAL)
    assert figures.levels == {1: 0.75, 2: 0.25}
    assert figures.confusions == [("Price", "Tax", 2), ("Tax", "Penalty", 1)]
    assert figures.calibration_error == pytest.approx((0.9 + 0.3 + 0.1) / 4)
    assert astuple(figures.accuracy) == (0.25, None, None)


def test_the_bootstrap_resamples_documents_and_pairs_the_models():
    def answers(right):
        return [Answer(doc, "Tax", "Tax" if n < right[doc] else "Debt", 1) for doc in right for n in range(100)]

    first, second = answers({"a": 80, "b": 0}), answers({"a": 90, "b": 10})
    assert astuple(measure(first, GENERAL).accuracy) == (0.4, 0, 0.8)
    assert astuple(difference(first, second, GENERAL)["accuracy"]) == (0.1, 0.1, 0.1)


def test_cross_validation_never_answers_for_a_document_that_it_saw(write, resources, counting):
    rows = [row(word, label, doc=word) for word, label in zip("abcdef", ["Fact", "Law"] * 3, strict=True)] * 3
    (outcome,) = evaluate(write(rows), task="roles", folds=3, resources=resources).outcomes
    assert (outcome.figures.items, outcome.figures.accuracy.value) == (18, 0.5)
    assert [len(keys) for keys in counting.trained_on] == [4, 4, 4]


def test_a_caption_is_not_scored(write, resources):
    rows = [*(row("Court", "Title", doc=f"case-{number}") for number in range(6)), *cases(6)]
    assert evaluate(write(rows), task="roles", resources=resources).outcomes[0].figures.items == 12


def test_two_models_side_by_side_with_their_curves(write, resources, tmp_path):
    swapped = train("roles", write(cases(2, "Holding", "Fact"), "swapped.jsonl"), resources=resources)
    sound = train("roles", write(cases(8)), resources=resources)
    evaluation = evaluate(write(cases(8)), models=[swapped, sound], curve=True, resources=resources)
    first, second = evaluation.outcomes
    assert (first.figures.accuracy.value, second.difference["accuracy"].value) == (0, 1)
    assert [(point.learnt, point.accuracy) for point in first.curve[:4]] == [(0, 0), (2, 0), (4, 0.5), (6, 1)]
    assert any("was trained on data.jsonl" in note for note in resources.notes)
    plot(evaluation, tmp_path / "plot.svg")
    picture = (tmp_path / "plot.svg").read_text("utf-8")
    assert (picture.count("<!-- True class -->"), picture.count("<!-- Labels learnt -->")) == (2, 1)


def test_a_deep_model_can_be_measured_at_a_level(write):
    (outcome,) = evaluate(Data(write(passages(2)), level=1), models=["amounts-general-en"]).outcomes
    assert list(outcome.figures.classes) == ["Finance", "Remedy"]


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({}, UsageError, "say what to evaluate"),
        ({"task": "roles"}, InputError, "one document"),
        ({"task": "roles", "folds": 1}, UsageError, "2 folds"),
        ({"models": ["roles-en", "roles-it"]}, UsageError, "differ in task, language or taxonomy"),
        ({"models": ["roles-en"], "parameters": {"seed": "1"}}, UsageError, "keeps the parameters"),
    ],
)
def test_what_cannot_be_evaluated(write, options, error, words):
    with pytest.raises(error, match=words):
        evaluate(write(cases(1)), **options)


def test_the_command_prints_the_same_figures_in_both_forms(write):
    words = "evaluate", write(passages(3)), "--model", "amounts-general-en"
    (outcome,) = json.loads(run_cli(*words, "--format", "json").stdout)["outcomes"]
    table = run_cli(*words).stdout
    assert (outcome["items"], outcome["classes"]["Price"]["support"]) == (9, 3)
    assert "{value:.3f} [{low:.3f}, {high:.3f}]".format(**outcome["accuracy"]) in table
    assert "accuracy at level 2" in table
