"""The published rule, worked by hand."""

import numpy as np
import pytest

from akn_annotator import hash_words

from .lessons import sample, train

LESSON = [sample([("The rent, the rent of 12 was paid.", "Fact"), ("We affirm.", "Holding")], "en")]


def weights_of(model, *words):
    return model.arrays["weights"][model.arrays["keywords"].searchsorted(hash_words(list(words)))]


def test_keywords_are_words_that_are_no_stop_words():
    model = train("keywords", LESSON, "en")
    assert set(model.arrays["keywords"]) == set(hash_words(["rent", "paid", "affirm"]))


def test_a_language_that_spacy_lacks_keeps_every_word():
    assert len(train("keywords", LESSON, "qq").arrays["keywords"]) == 7


def test_one_round_moves_by_the_thresholded_error():
    """At zero every sigmoid is one half, which says yes: so each regression errs on the other's sentence."""
    model = train("keywords", LESSON, "en", rounds=1)
    assert weights_of(model, "rent", "paid", "affirm") / 0.0001 == pytest.approx(np.array([[0, -2], [0, -1], [-1, 0]]))
    assert model.arrays["bias"] / 0.0001 == pytest.approx([-1, -1])


def test_it_stops_once_the_slopes_are_small():
    """The first round's slopes sum to 2 for Fact and 4 for Holding, over three keywords and the bias."""
    first = train("keywords", LESSON, "en", rounds=1).arrays["bias"]
    bias = train("keywords", LESSON, "en", tolerance=0.5).arrays["bias"]
    assert (bias == first).tolist() == [True, False]
