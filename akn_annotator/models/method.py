"""The interface between the learning commands and the methods that plugins register."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from ..marks.judgment import Label, Sentences
from ..marks.patterns import Context, Poi
from ..text.document import Document
from ..text.piles import Pile
from ..text.spans import Spans
from .model import Model, ModelCard
from .scores import Probabilities, Scores


@dataclass(frozen=True, eq=False)
class Sample:
    """One document's sentences or patterns of interest. Training and annotation build it alike."""

    document: Document
    spans: Spans
    """The items to label, in order. For a task on the judgment, its sentences."""
    pois: Sequence[Poi] = ()
    """For a task on marks, the pattern of interest at each span. `contexts` has one for each span too."""
    contexts: Sequence[Context] = ()
    labels: Sequence[str | None] = ()
    """The training label of each span, or the judgment's labels. An item without a label is only context."""
    key: str = ""
    """The document's name. Samples with the same key stay in the same fold."""
    caption: int = 0
    """How many of the first sentences were put in the header because of their label. They are not scored."""
    sentences: Sentences | None = None
    """For a plugin's task on marks or on the judgment: the sentences with their roles."""
    earlier: Mapping[str, Sequence[Label | None]] = field(default_factory=dict)
    """While annotating: the labels that the spans already have, by task. A task on the judgment has one label,
    and the marks' classes are under "amounts"."""
    related: Mapping[str, Sequence[str | None]] = field(default_factory=dict)
    """In training data: the same for all that the data says, such as other tasks' true labels. Never predict by it."""


def pile_of(samples: Sequence[Sample]) -> Pile:
    """Put the samples' documents end to end, with their spans."""
    return Pile.of([sample.document for sample in samples], [sample.spans for sample in samples])


class Method(Protocol):
    """A learning method. The same samples and card must always give the same model."""

    @property
    def name(self) -> str: ...

    @property
    def task(self) -> str:
        """The name of the one task that the method serves, or a `Task.family`."""

    @property
    def defaults(self) -> Mapping[str, Any]:
        """Every parameter that a user may set, with its default."""

    def train(self, samples: Sequence[Sample], card: ModelCard) -> Model:
        """Train a model from scratch. `card` has the labels, and a value for every parameter."""

    def update(self, model: Model, samples: Sequence[Sample], card: ModelCard) -> Model:
        """Train a model further, without its old samples. `card.labels` is the old labels, then any new ones."""

    def predict(self, model: Model, sample: Sample) -> Probabilities | Scores:
        """Return probabilities, with a row for each span and a column for each of the model's labels. Rows sum to 1.

        For a judgment, return one row, or none to abstain. If the task is `multiple`, the columns are independent.
        To give evidence or fields too, return the probabilities in `Scores`.
        """

    def explain(self, model: Model, sample: Sample, index: int, label: str) -> list[tuple[str, float]]:
        """Return the words and other cues for (positive weight) or against the label of one item."""


class Pipeline(Protocol):
    """A language pipeline whose lemmas a model can be trained on. A plugin gives it through `load_pipeline`."""

    name: str
    language: str
    """The code of the pipeline's language; empty if it reads any language."""

    def reads(self, language: str) -> bool: ...

    def lemmatise(self, sample: Sample) -> Sample:
        """Return a copy of the sample in which each word has the hash of its lemma."""
