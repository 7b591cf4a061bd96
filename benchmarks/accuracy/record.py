"""A measurement, and the committed file that holds the last result of each."""

import hashlib
import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from akn_annotator.learning import Model
from benchmarks.outside import ROOT

RECORD = Path(__file__).with_name("figures.json")
LANGUAGES = ("en", "it", "de", "fr", "es", "pt")


class Measurement(NamedTuple):
    name: str
    figures: Callable[[], Mapping[str, float]]
    models: tuple[str, ...] = ()
    """Patterns for the shipped models on which the figures rest, for a measurement that CI does not repeat."""

    def digest(self):
        paths = sorted(path for name in self.models for path in ROOT.glob(f"plugins/**/{name}.model"))
        return hashlib.sha256(" ".join(Model.load(path).id for path in paths).encode()).hexdigest()[:8]

    def take(self):
        figures = {name: round(value, 3) for name, value in self.figures().items()}
        return figures | ({"models": self.digest()} if self.models else {})

    def is_stale(self, record):
        """Whether the record lacks this measurement, or has it from other models."""
        return self.name not in record or (bool(self.models) and record[self.name].get("models") != self.digest())


def read_record():
    return json.loads(RECORD.read_text("utf-8"))


def write_record(record):
    """Each measurement gets one line, so that a diff shows which have moved."""
    lines = (f"{json.dumps(name)}: {json.dumps(figures)}" for name, figures in sorted(record.items()))
    RECORD.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
