"""The default method: a context-driven network with learned weights."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from akn_annotator import Probabilities, Resources
from akn_annotator.learning import Model, ModelCard, Sample, softmax

from .features import NO_TOKEN, Amounts
from .layers import Layers
from .pooling import SOURCE_OF, SOURCES


class WeightedContext:
    """Learned weights on the words and cues around an amount, pooled over related amounts."""

    name = "weighted-context"
    task = "amounts"

    def __init__(self, resources: Resources) -> None:
        self._resources = resources

    @property
    def defaults(self) -> Mapping[str, Any]:
        return {
            "penalty": 0.7,
            "cue_penalty": 2.0,
            "cues": True,
            "written": "",
            "written_weight": 1.0,
            "court_parts": 0,
            "step": 0.0,
        }

    def train(self, samples: Sequence[Sample], card: ModelCard) -> Model:
        from .training import train

        return train(samples, card, self._resources.language(card.language))

    def update(self, model: Model, samples: Sequence[Sample], card: ModelCard) -> Model:
        from .training import update

        return update(model, samples, card)

    def predict(self, model: Model, sample: Sample) -> Probabilities:
        return self.predict_all(model, [sample])[0]

    def predict_all(self, model: Model, samples: Sequence[Sample]) -> list[Probabilities]:
        layers, nothing = Layers.of(model), np.empty((0, len(model.card.labels)), np.float32)
        found = layers.opinions([sample for sample in samples if len(sample.spans)])
        return [softmax(next(found) @ layers.pooling) if len(sample.spans) else nothing for sample in samples]

    def explain(self, model: Model, sample: Sample, index: int, label: str) -> list[tuple[str, float]]:
        """Return how far each word, and each kind of related amount, lifts the label's score above the labels' mean."""
        layers = Layers.of(model)
        contrast = np.array([each == label for each in model.card.labels]) - 1 / len(model.card.labels)
        found = layers.features(Amounts([sample]), chosen := slice(index, index + 1))
        lifts = layers.linear(found.columns).weights @ contrast * found.values * layers.pooling[0]
        effects: dict[str, float] = defaultdict(float)
        for token, lift in zip(found.tokens.tolist(), lifts.tolist(), strict=True):
            cue = "(the figure and punctuation)" if token == NO_TOKEN else sample.document.tokens.word(token).lower()
            effects[cue] += lift
        effects["(the judgment's subject)"] = float(
            layers.subject_scores(sample, chosen)[0] @ contrast * layers.pooling[0]
        )
        by_source = np.bincount(SOURCE_OF, contrast @ next(layers.opinions([sample]))[index] * layers.pooling)
        _, *others = zip(SOURCES, by_source.tolist(), strict=True)
        effects |= {f"({source})": lift for source, lift in others}
        return sorted(((cue, lift) for cue, lift in effects.items() if lift), key=lambda pair: -abs(pair[1]))
