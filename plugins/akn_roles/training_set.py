"""The training set that both stages learn from."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import vstack

from akn_annotator import UsageError
from akn_annotator.learning import Floats, ModelCard, Sample, pile_of

from .features import featurise
from .stored_cues import StoredCues
from .surroundings import survey

_LEAST = {"epochs": 1, "units": 0, "seed": 0}


class TrainingSet:
    """The features and labels of the training sentences. A sentence without a label is only context for others."""

    def __init__(self, samples: Sequence[Sample], card: ModelCard, cues: StoredCues) -> None:
        for name, least in _LEAST.items():
            if card.parameters[name] < least:
                raise UsageError(f"the parameter {name} is {card.parameters[name]}; it must be at least {least}")
        self.samples = [sample for sample in samples if any(sample.labels)]
        self.sizes = [len(sample.spans) for sample in self.samples]
        matrices, self._surroundings = [], []
        for sample in self.samples:
            features, pile = featurise(sample), pile_of([sample])
            matrices.append(features.matrix())
            self._surroundings += survey(pile, features.ranges, cues.inputs(cues.find(features), pile))
        self.matrix = vstack(matrices, format="csr")
        """The sparse features, with a row for every sentence, labelled or not."""
        labels = [label for sample in self.samples for label in sample.labels]
        self.labelled = np.flatnonzero([bool(label) for label in labels])
        columns = {label: column for column, label in enumerate(card.labels)}
        self.targets = np.array([columns[label] for label in labels if label])
        self.truth = np.eye(len(columns), dtype=np.float32)[self.targets]

    def inputs(self, first: Floats) -> Floats:
        """Build the second stage's inputs for the labelled sentences, from the first stage's scores for all."""
        by_document = zip(self._surroundings, np.split(first, np.cumsum(self.sizes)[:-1]), strict=True)
        inputs: Floats = np.concatenate([rows for around, own in by_document for _, rows in around.inputs(own)])
        return inputs[self.labelled]
