"""Fitting the weighted context network."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from akn_annotator import Ints, Language, UsageError
from akn_annotator.learning import (
    Floats,
    Linear,
    Model,
    ModelCard,
    Sample,
    feature_matrix,
    fit_softmax,
    folds_by_document,
    update_softmax,
)

from .attention import Mentions, fit_attention
from .features import COLUMNS, CUE_COLUMNS, AmountFeatures, Amounts, attended, batches, features, joined
from .layers import Layers, compact, stored
from .lexicon import AmountLexicon, read_lexicon
from .pooling import PRIOR, first_mentions, fit_pooling, opinions, same_branch
from .subject import subject_features

_FOLDS = 4
_NEVER_HELD = _FOLDS
_BLEND = 0.3
"""The share of a mention's features that training takes from another mention of the same figure."""
_PLENTY = 500
"""From this many training amounts up, a feature seen only once is left out: it is most often a name."""


class _Examples:
    """The features and targets of all amounts in the training set. An unlabelled amount has the target -1."""

    def __init__(self, samples: Sequence[Sample], card: ModelCard, lexicon: AmountLexicon) -> None:
        self.samples = [sample for sample in samples if len(sample.spans)]
        numbers = {label: number for number, label in enumerate(card.labels)}
        self.targets = np.array([numbers[label] if label else -1 for each in self.samples for label in each.labels])
        self.sizes = [len(sample.spans) for sample in self.samples]
        prefix = card.parameters.get("written", "")
        self.is_written = np.array([bool(prefix) and sample.key.startswith(prefix) for sample in self.samples])
        """Whether each sample is a made-up passage."""
        blocks, mentions, firsts, count = [], [], [], 0
        for sample in self.samples:
            firsts.append(first_mentions(sample.pois) + count)
            amounts = Amounts([sample])
            for chosen in batches(len(sample.spans)):
                plain, found = features(amounts, chosen, lexicon)
                size = len(sample.pois[chosen])
                blocks.append(_matrix(joined([*plain, subject_features(sample, chosen, lexicon)]), size))
                mentions.append(found._replace(rows=found.rows + count))
                count += size
        self._firsts = np.concatenate(firsts)
        self._plain = vstack(blocks, format="csr")
        self.mentions = Mentions(*map(np.concatenate, zip(*mentions, strict=True)))

    def matrix(self, attention: Floats) -> csr_array:
        whole: csr_array = self._plain + _matrix(joined(attended(self.mentions, attention)), len(self.targets))
        return whole

    def blended(self, matrix: csr_array) -> csr_array:
        """Blend the features of each figure's mentions, as a bare one owes its label to the words of the others.

        Each mention is blended with the next, in a ring, so that the matrix at most doubles.
        """
        order = self._firsts.argsort(kind="stable")
        firsts = self._firsts.take(order)
        following = np.where(firsts == np.roll(firsts, -1), np.roll(order, -1), firsts)
        mixed: csr_array = matrix * np.float32(1 - _BLEND) + matrix[following[order.argsort()]] * np.float32(_BLEND)
        return mixed


def _matrix(found: AmountFeatures, count: int) -> csr_array:
    return feature_matrix(found.rows, found.columns, found.values, (count, COLUMNS))


def train(samples: Sequence[Sample], card: ModelCard, language: Language) -> Model:
    _check(card)
    cues = read_lexicon(language.file("amount-cues.txt") if card.parameters["cues"] else None)
    examples = _Examples(samples, card, AmountLexicon(cues))
    attention, columns, linear, firmness = _fit(examples, examples.targets >= 0, card)
    if step := card.parameters["step"]:
        linear, firmness = compact(linear, firmness, step)
    arrays = {**cues, "attention": attention, "pooling": _pooling(examples, card)}
    return Model(card, stored(columns, linear, firmness) | arrays)


def update(model: Model, samples: Sequence[Sample], card: ModelCard) -> Model:
    """Update only the classes' weights. Attention and pooling do not depend on the class, and need much data."""
    _check(card)
    layers = Layers.of(model)
    examples = _Examples(samples, card, layers.lexicon)
    labelled = examples.targets >= 0
    matrix = examples.matrix(layers.attention)[labelled]
    columns = np.union1d(model.arrays["columns"], matrix.indices)
    matrix = matrix[:, columns]
    firmness = _penalties(card, columns, np.zeros(len(columns)))
    firmness[np.searchsorted(columns, model.arrays["columns"])] = model.arrays["firmness"]
    old = layers.linear(columns)
    linear = update_softmax(old, matrix, examples.targets[labelled], len(card.labels), penalty=firmness)
    return Model(card, {**model.arrays, **stored(columns, linear, _update_penalties(firmness, matrix))})


def _check(card: ModelCard) -> None:
    for name in ("penalty", "cue_penalty"):
        if not 0 < card.parameters[name] < np.inf:
            raise UsageError(f"the parameter {name} must be above 0, not {card.parameters[name]}")
    for name in ("written_weight", "court_parts", "step"):
        if card.parameters.get(name, 0) < 0:
            raise UsageError(f"the parameter {name} cannot be below 0, as {card.parameters[name]} is")


def courts(samples: Sequence[Sample], card: ModelCard) -> list[str]:
    """Name each sample's court by the first parts of its key. Without `court_parts`, each document is its own."""
    return ["/".join(sample.key.split("/")[: card.parameters["court_parts"] or None]) for sample in samples]


def _fit(examples: _Examples, training: NDArray[np.bool_], card: ModelCard) -> tuple[Floats, Ints, Linear, Floats]:
    """Return the fitted attention, the features that are kept, their weights, and their penalties for updates."""
    attention = fit_attention(examples.mentions, np.where(training, examples.targets, -1), len(card.labels))
    matrix, targets = examples.matrix(attention), examples.targets[training]
    seen = np.bincount(matrix[training].indices, minlength=COLUMNS)
    columns = np.flatnonzero(seen >= (2 if len(targets) >= _PLENTY else 1))
    matrix = examples.blended(matrix[:, columns])[training]
    penalties = _penalties(card, columns, seen[columns] / max(len(targets), _PLENTY))
    weights = np.where(examples.is_written, card.parameters["written_weight"], 1).repeat(examples.sizes)[training]
    linear = fit_softmax(matrix, targets, len(card.labels), penalty=penalties, sample_weights=weights)
    return attention, columns, linear, _update_penalties(penalties, matrix)


def _penalties(card: ModelCard, columns: Ints, shares: NDArray[np.floating[Any]]) -> Floats:
    """Compute each feature's L2 penalty. As with IDF, a word that stands near most amounts is held down more."""
    idf = (-np.log(np.maximum(shares, 1e-9)) / 4).clip(0.2, 1)
    penalties = np.where(columns < CUE_COLUMNS, card.parameters["cue_penalty"], card.parameters["penalty"] / idf**2)
    return np.asarray(penalties, np.float32)


def _update_penalties(firmness: Floats, matrix: csr_array) -> Floats:
    """Raise each feature's penalty for later updates: the more evidence there was for it, the less it moves."""
    return np.asarray(firmness + 0.03 * matrix.power(2).sum(0), np.float32)


def _pooling(examples: _Examples, card: ModelCard) -> Floats:
    """Fit the pooling layer on the other layers' scores for held-out documents, or whole courts.

    Passages written for training are clearer than real ones, and would make the model overconfident.
    """
    samples, targets, sizes, real = examples.samples, examples.targets, examples.sizes, ~examples.is_written
    by_sample = np.full(len(samples), _NEVER_HELD)
    by_sample[real] = folds_by_document(np.array(courts(samples, card))[real].tolist(), _FOLDS)
    folds = np.repeat(by_sample, sizes)
    scores = np.zeros((len(folds), len(card.labels)), np.float32)
    fair = np.zeros(len(folds), np.bool_)
    for fold in np.setdiff1d(folds, _NEVER_HELD):
        held, training = folds == fold, (folds != fold) & (targets >= 0)
        if training.any():
            attention, columns, linear, _ = _fit(examples, training, card)
            scores[held] = examples.matrix(attention)[held][:, columns] @ linear.weights + linear.bias
            fair |= held & np.isin(targets, targets[training])
    if not fair.any():
        return PRIOR
    parts, branches = np.split(scores, np.cumsum(sizes)[:-1]), same_branch(card)
    held_out = np.concatenate(
        [opinions(sample.pois, part, branches) for sample, part in zip(samples, parts, strict=True)]
    )
    return fit_pooling(held_out[fair], targets[fair])
