"""The parameters that decide how sure the weighted context network is."""

from dataclasses import replace

import numpy as np
import pytest

from akn_amount_classes.pooling import PRIOR, softened
from akn_amount_classes.weighted import WeightedContext
from akn_annotator import UsageError
from tests.amount_classes.passages import card, sample

METHOD = WeightedContext()
LABELS = ["Fine", "Rent"]
BRANCHES = np.array([[1, 1, 0], [1, 1, 0], [0, 0, 1]], np.float32)


def passages(prefix):
    texts = [f"A fine of [£{number}1|Fine] and a rent of [£{number}2|Rent]." for number in range(1, 9)]
    return [replace(sample(text), key=f"{prefix}{number}") for number, text in enumerate(texts)]


def test_softening_moves_probability_only_within_a_branch():
    shares = np.array([[0.72, 0.08, 0.2], [0, 0, 1]], np.float32)
    assert np.allclose(softened(shares, BRANCHES, 0.5), [[0.6, 0.2, 0.2], [0, 0, 1]])
    assert np.allclose(softened(shares, BRANCHES, 1), shares)


@pytest.mark.parametrize(("prefix", "calibrated"), [("real/", True), ("made/", False)])
def test_written_passages_are_learnt_but_do_not_calibrate(prefix, calibrated):
    model = METHOD.train(passages(prefix), card(METHOD, LABELS, written="made/"))
    assert (model.arrays["pooling"] != PRIOR).any() == calibrated
    assert METHOD.predict(model, sample("A rent of [£5].")).argmax() == LABELS.index("Rent")


@pytest.mark.parametrize("sharpness", [0.0, 1.5, float("nan")])
def test_a_sharpness_out_of_range_is_refused(sharpness):
    with pytest.raises(UsageError, match="sharpness"):
        METHOD.train(passages(""), card(METHOD, LABELS, sharpness=sharpness))


def test_a_model_stored_without_these_parameters_still_predicts_and_updates():
    model = METHOD.train(passages(""), card(METHOD, LABELS))
    older = replace(model.card, parameters={"penalty": 0.7, "cue_penalty": 2.0, "cues": True})
    updated = METHOD.update(model, passages("new/"), older)
    assert METHOD.predict(updated, sample("A rent of [£5].")).argmax() == LABELS.index("Rent")
