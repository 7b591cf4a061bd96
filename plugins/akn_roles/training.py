"""Training and updating both stages.

The second stage must learn from scores as poor as those of new judgments. So the first stage is fitted several
times, each scoring the sentences that it has not seen, and the model keeps the mean of those fits.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import vstack
from threadpoolctl import threadpool_limits

from akn_annotator import Ints, UsageError
from akn_annotator.learning import Floats, Model, ModelCard, Sample, fit_temperature, folds_by_document

from .families import family_table
from .features import featurise
from .network import Network
from .surroundings import Flags, survey
from .wording import Wording

_FOLDS = 6
_LEAST = {"epochs": 1, "units": 0, "seed": 0}


def train(samples: Sequence[Sample], card: ModelCard) -> Model:
    families = family_table(card.language)
    lessons = _Lessons(samples, card, families, fresh=True)
    counts = np.bincount(lessons.targets, minlength=len(card.labels)) + 0.1
    wording, first, inputs = lessons.teach_wording(Wording.blank(counts / counts.sum()))
    blank = Network.blank(inputs.shape[1], card.parameters["units"], len(card.labels), lessons.seed)
    held_out = first.copy()
    for third in range(3):
        out = lessons.folds % 3 == third
        if not out.all():
            held_out[out] = lessons.teach_network(blank, inputs, first, ~out).scores(inputs[out], first[out])
    network = lessons.teach_network(blank, inputs, first)
    temperature = np.array([fit_temperature(held_out, lessons.targets)], np.float32)
    return Model(card, {**wording.to_arrays(), **network.to_arrays(), "families": families, "temperature": temperature})


def update(model: Model, samples: Sequence[Sample], card: ModelCard) -> Model:
    lessons = _Lessons(samples, card, model.arrays["families"], fresh=False)
    wording, first, inputs = lessons.teach_wording(Wording.from_arrays(model.arrays, len(card.labels)))
    network = lessons.teach_network(Network.from_arrays(model.arrays).widened(len(card.labels)), inputs, first)
    return Model(card, {**model.arrays, **wording.to_arrays(), **network.to_arrays()})


class _Lessons:
    """The labelled sentences, with the unlabelled ones as their neighbours."""

    def __init__(self, samples: Sequence[Sample], card: ModelCard, families: NDArray[np.uint8], *, fresh: bool) -> None:
        for name, least in _LEAST.items():
            if card.parameters[name] < least:
                raise UsageError(f"the parameter {name} is {card.parameters[name]}; it must be at least {least}")
        self.epochs, self.seed, self.fresh = card.parameters["epochs"], card.parameters["seed"], fresh
        samples = [sample for sample in samples if any(sample.labels)]
        matrices, self.surroundings = [], []
        for sample in samples:
            features = featurise(sample)
            matrices.append(features.matrix())
            self.surroundings.append(survey(sample, features, families))
        self.matrix = vstack(matrices, format="csr")
        self.sizes = [len(sample.spans) for sample in samples]
        labels = [label for sample in samples for label in sample.labels]
        self.labelled = np.flatnonzero([bool(label) for label in labels])
        columns = {label: column for column, label in enumerate(card.labels)}
        self.targets = np.array([columns[label] for label in labels if label])
        self.all_folds = _folds(samples, self.labelled, self.seed)
        self.folds = self.all_folds[self.labelled]

    def teach_wording(self, start: Wording) -> tuple[Wording, Floats, Floats]:
        """The first stage; its held-out scores for the labelled sentences; and the second stage's inputs."""
        scores = np.zeros((self.matrix.shape[0], len(start.bias)), np.float32)
        fits = []
        for fold in range(_FOLDS):
            seen, unseen = self.folds != fold, self.all_folds == fold
            matrix = self.matrix[self.labelled[seen]]
            fits.append(start.learn(matrix, self.targets[seen], self.epochs, self.seed + fold, fresh=self.fresh))
            scores[unseen] = fits[-1].scores(self.matrix[unseen])
        by_document = zip(self.surroundings, np.split(scores, np.cumsum(self.sizes)[:-1]), strict=True)
        inputs = np.concatenate([surroundings.inputs(own) for surroundings, own in by_document])
        return Wording.mean(fits), scores[self.labelled], inputs[self.labelled]

    def teach_network(
        self, start: Network, inputs: Floats, first: Floats, rows: Flags | slice = slice(None)
    ) -> Network:
        # Threads would add up in another order, and so give other bytes.
        with threadpool_limits(1):
            return start.learn(inputs[rows], first[rows], self.targets[rows], self.seed, fresh=self.fresh)


def _folds(samples: Sequence[Sample], labelled: Ints, seed: int) -> Ints:
    """A fold for each sentence: by document or, where there are too few, by runs of labelled sentences."""
    keys = [sample.key or str(index) for index, sample in enumerate(samples)]
    sizes = [len(sample.spans) for sample in samples]
    if len(set(keys)) >= _FOLDS:
        return np.repeat(folds_by_document(keys, _FOLDS, seed), sizes)
    run = int(np.clip(len(labelled) // (4 * _FOLDS), 1, 50))
    folds: Ints = labelled.searchsorted(np.arange(sum(sizes))) // run % _FOLDS
    return folds
