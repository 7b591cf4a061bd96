"""A baseline for `train roles --method majority`: each label is as likely as it was frequent."""

import numpy as np

import akn_annotator as akn
from akn_annotator.learning import Model


class Majority:
    name = "majority"
    task = "roles"

    @property
    def defaults(self):
        return {}

    def train(self, samples, card):
        labels = [label for sample in samples for label in sample.labels]
        return Model(card, {"counts": np.array([labels.count(label) for label in card.labels])})

    def update(self, model, samples, card):
        counts = self.train(samples, card).arrays["counts"]
        counts[: len(model.card.labels)] += model.arrays["counts"]
        return Model(card, {"counts": counts})

    def predict(self, model, sample):
        counts = model.arrays["counts"]
        return np.tile(counts / counts.sum(), (len(sample.spans), 1))

    def explain(self, model, sample, index, label):
        return [("(frequency)", self.predict(model, sample)[index, model.card.labels.index(label)])]


@akn.hookimpl
def register_methods():
    return [Majority()]
