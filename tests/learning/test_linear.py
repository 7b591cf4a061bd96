import subprocess
import sys

import numpy as np
from sklearn.linear_model import LogisticRegression

from akn_annotator.learning import (
    feature_matrix,
    fit_softmax,
    fit_temperature,
    folds_by_document,
    softmax,
    update_softmax,
)


def problem(count=300):
    random = np.random.default_rng(1)
    features = random.poisson(0.3, (count, 20)).astype(np.float32)
    return features, (features[:, :3] + random.normal(0, 0.5, (count, 3))).argmax(1)


def probabilities(linear, features):
    return softmax(features @ linear.weights + linear.bias)


def test_agrees_with_scikit_learn_with_sample_weights():
    features, targets = problem()
    weights = np.where(targets == 0, 3.0, 1.0)
    ours = fit_softmax(features, targets, 3, penalty=2.0, sample_weights=weights)
    theirs = LogisticRegression(C=0.5, tol=1e-8, max_iter=500).fit(features, targets, weights)
    np.testing.assert_allclose(probabilities(ours, features), theirs.predict_proba(features), atol=0.02)
    assert ours.weights.dtype == np.float32


def test_unused_features_keep_no_weight_and_repeats_add_up():
    features = feature_matrix([0, 0, 1], [5, 5, 900], 1, (2, 1024))
    assert features[0, 5] == 2
    assert np.flatnonzero(fit_softmax(features, [0, 1], 2).weights.any(1)).tolist() == [5, 900]


def test_an_update_gains_a_class_and_keeps_the_old_answers():
    features, targets = problem()
    features = np.pad(features, ((0, 0), (0, 1)))
    old = fit_softmax(features, targets, 3)
    news = np.tile(np.eye(21, dtype=np.float32)[20], (10, 1))
    new = update_softmax(old, news, [3] * 10, 4)
    assert probabilities(new, news).argmax(1).tolist() == [3] * 10
    assert (probabilities(new, features).argmax(1) == probabilities(old, features).argmax(1)).mean() > 0.95


def test_the_temperature_undoes_overconfidence():
    random = np.random.default_rng(2)
    scores = random.normal(0, 2, (4000, 3))
    targets = (scores + random.gumbel(size=scores.shape)).argmax(1)
    assert abs(fit_temperature(3 * scores, targets) - 3) < 0.2


def test_folds_keep_a_document_together_and_are_even():
    folds = folds_by_document([f"d{number % 10}" for number in range(30)], 5)
    assert folds[:10].tolist() == folds[10:20].tolist()
    assert np.bincount(folds).tolist() == [6] * 5


def test_inference_does_not_import_scipy():
    code = "import sys; from akn_annotator.learning import softmax, Linear; sys.exit('scipy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
