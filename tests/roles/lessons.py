"""Made-up training data, and ways to hand it to a method."""

from dataclasses import replace
from itertools import product

import numpy as np

from akn_annotator import Document, Metadata, Resources, Taxonomy
from akn_annotator.learning import ModelCard, Sample

RESOURCES = Resources()
NAMES = ["Adler", "Brandt", "Conti", "Dahl", "Engel", "Falk", "Graf", "Huber"]
THINGS = ["Miete", "Kaution", "Lieferung", "Rechnung", "Wohnung", "Maschine"]
WORDINGS = {
    "Event": "{} zahlte die {} verspätet.",
    "Claim": "{} rügt die {} als unwirksam.",
    "Order": "Die Klage von {} wegen der {} wird abgewiesen.",
}


def sample(rows, language="de", key=""):
    """From (text, label) pairs, each a paragraph."""
    spans = [(index, 0, len(text)) for index, (text, _) in enumerate(rows)]
    document, spans = Document.from_texts([text for text, _ in rows], Metadata(language=language), None, spans)
    return Sample(document, spans, labels=[label for _, label in rows], key=key)


def judgments(names=NAMES, wordings=WORDINGS):
    """One for each name."""
    pairs = list(product(THINGS, wordings.items()))
    return [sample([(text.format(name, thing), label) for thing, (label, text) in pairs], key=name) for name in names]


def train(name, samples, language="de", **parameters):
    method, labels = RESOURCES.method("roles", name), _labels(samples)
    card = ModelCard(
        name="test",
        task="roles",
        method=name,
        language=language,
        labels=labels,
        taxonomy=Taxonomy.flat("test", "role", labels),
        parameters={**method.defaults, **parameters},
    )
    return method.train(samples, card)


def update(model, samples):
    labels = list(dict.fromkeys([*model.card.labels, *_labels(samples)]))
    return RESOURCES.method("roles", model.card.method).update(model, samples, replace(model.card, labels=labels))


def answers(model, one):
    return [model.card.labels[column] for column in RESOURCES.score(model, one).probabilities.argmax(1)]


def accuracy(model, samples):
    pairs = [pair for one in samples for pair in zip(answers(model, one), one.labels, strict=True)]
    return np.mean([answer == label for answer, label in pairs if label])


def _labels(samples):
    return sorted({label for one in samples for label in one.labels if label})
