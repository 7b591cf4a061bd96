"""What the engine hands back: a judgment with its marks, fresh from a run or read from annotated XML."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple, overload

from ..taxonomy.tree import Concept
from ..text.document import Document
from ..text.spans import Spans
from .kinds import AMOUNT, JUDGMENT, QUANTITY, SENTENCE

REVIEW = "review"
"""The value of `by` on a mark that a person reviewed. A language model's has its name too: see `review_stamp`."""
FOUND, NOT_FOUND = "found", "not found"
"""The values of the findings of a task that judges each of its classes separately."""
DENIAL = "not "


def review_stamp(reviewer: str) -> str:
    """Return the value of `by` for what the language model of this name reviewed."""
    return f"{REVIEW}:{reviewer}"


def reviewer_of(by: str) -> str:
    """Return the name of the language model that a value of `by` stands for, or "" if it stands for none."""
    return by[len(REVIEW) + 1 :] if by.startswith(f"{REVIEW}:") else ""


def is_reviewed(by: str) -> bool:
    """Whether a value of `by` stands for a person or a language model, and not for a plugin."""
    return by.partition(":")[0] == REVIEW


class Label(NamedTuple):
    """The answer of one task for one sentence, mark or judgment."""

    concept: Concept
    confidence: float | None
    by: str
    value: str | None = None
    """FOUND or NOT_FOUND, where the task judges each class separately."""
    is_implied: bool = False
    """Whether it is the label that goes without saying, so that the XML has only its confidence and its author."""
    evidence: Sequence[int] = ()
    """For a label of the judgment: the indexes of the sentences that show it."""

    @property
    def name(self) -> str:
        return DENIAL * (self.value == NOT_FOUND) + self.concept.name


class Sentence(NamedTuple):
    start: int
    end: int
    text: str
    concept: Concept | None
    confidence: float | None
    by: str
    labels: Mapping[str, Label] = {}
    """Its labels other than the role, by task."""

    @property
    def role(self) -> str | None:
        return self.concept.name if self.concept else None


@dataclass(frozen=True, eq=False)
class Sentences(Sequence[Sentence]):
    """A sequence of `Sentence`, held in columns since there are thousands to a judgment."""

    text: str
    spans: Spans
    concepts: Sequence[Concept | None]
    confidences: Sequence[float | None]
    stamps: Sequence[str]
    labels: Mapping[int, Mapping[str, Label]] = field(default_factory=dict)
    """The labels other than the role, keyed by the sentence's start offset and then by task."""

    def __len__(self) -> int:
        return len(self.spans)

    def __iter__(self) -> Iterator[Sentence]:
        return iter(self._rows)

    @overload
    def __getitem__(self, index: int) -> Sentence: ...
    @overload
    def __getitem__(self, index: slice) -> list[Sentence]: ...
    def __getitem__(self, index: int | slice) -> Sentence | list[Sentence]:
        return self._rows[index]

    @cached_property
    def _rows(self) -> list[Sentence]:
        columns = zip(self.spans, self.concepts, self.confidences, self.stamps, strict=True)
        return [Sentence(a, b, self.text[a:b], c, p, by, self.labels.get(a, {})) for (a, b), c, p, by in columns]


@dataclass(frozen=True, kw_only=True)
class Mark:
    """A classified pattern of interest, such as an amount."""

    start: int
    end: int
    text: str
    concept: Concept
    by: str
    element: str = QUANTITY
    value: Decimal | str | None = None
    currency: str | None = None
    unit: str | None = None
    confidence: float | None = None
    """The probability of `concept` and its subclasses together, or None if no classifier was asked."""
    best: str | None = None
    """The likeliest class, where it was too unlikely to be written."""
    properties: Mapping[str, str] = field(default_factory=dict)
    """The fields of its kind, and any further properties, as the XML has them."""
    labels: Mapping[str, Label] = field(default_factory=dict)
    """Its labels other than the class, by task."""
    core: tuple[int, int] | None = field(default=None, compare=False, repr=False)
    """The `core` of its pattern of interest. It is not written."""

    @property
    def kind(self) -> str:
        return self.concept.kind

    def with_label(self, task: str, label: Label) -> "Mark":
        """A copy with one more label. It skips `replace`, which is slow enough to show in a judgment full of sums."""
        copy = object.__new__(Mark)
        copy.__dict__.update(self.__dict__, labels={**self.labels, task: label})
        return copy


@dataclass(frozen=True)
class Finding:
    """A statement about a whole judgment, such as a factor or a predicted outcome. It goes in `<analysis>`."""

    concept: Concept
    value: str | None = None
    confidence: float | None = None
    evidence: Sequence[int] = ()
    """Indexes of the sentences that support it."""
    explanation: str | None = None
    model: str | None = None
    """The id of the model that made it, which is recorded in `ann:models`."""
    by: str = ""
    """The plugin's name. The engine fills it in."""
    task: str = ""
    """The task whose label it is, if any."""


@dataclass(frozen=True, eq=False)
class Judgment:
    document: Document
    sentences: Sentences
    marks: Sequence[Mark] = ()
    """In the order of the text. A mark that holds others comes before them."""
    rejected: Mapping[tuple[int, int], str] = field(default_factory=dict)
    """The spans that a reviewer rejected, each with the kind of mark that was rejected there."""
    findings: Sequence[Finding] = ()
    models: Sequence[str] = ()

    @property
    def amounts(self) -> list[Mark]:
        return [mark for mark in self.marks if mark.kind == AMOUNT]

    @property
    def labels(self) -> list[tuple[Sentence | Mark | None, str, Label]]:
        """Every label other than a role or a class, with its target and its task. None is the judgment itself."""
        items: list[Sentence | Mark] = [*(self.sentences if self.sentences.labels else ()), *self.marks]
        return [
            *((item, task, label) for item in items for task, label in item.labels.items()),
            *((None, f.task, Label(f.concept, f.confidence, f.by, f.value)) for f in self.findings if f.task),
        ]

    def targets(self, target: str) -> Sequence[Sentence | Mark | None]:
        """List the items that a task with this target labels. None stands for the judgment itself."""
        if target == JUDGMENT:
            return [None]
        return self.sentences if target == SENTENCE else [mark for mark in self.marks if mark.kind == target]

    def without_struck_marks(self) -> "Judgment":
        """Leave out the marks on struck text that no person made: a publisher's links, or an earlier release's."""
        if not len(self.document.struck):
            return self
        return replace(
            self, marks=[m for m in self.marks if m.by == REVIEW or not self.document.struck_in(m.start, m.end)]
        )

    def with_labels(self, task: str, given: Iterable[tuple[Sentence | Mark | None, Label]]) -> "Judgment":
        """A copy in which these labels take the place of the task's earlier ones on the same targets."""
        findings, of_sentences, of_marks = list(self.findings), dict(self.sentences.labels), {}
        for item, label in given:
            if item is None:
                new = Finding(label.concept, label.value, label.confidence, [*label.evidence], by=label.by, task=task)
                same = (
                    at for at, f in enumerate(findings) if f.task == task and (not f.value or f.concept == new.concept)
                )
                at = next(same, len(findings))
                # A reviewer who confirms a label leaves its evidence standing.
                kept = [f.evidence for f in findings[at : at + 1] if f.concept == new.concept and not new.evidence]
                findings[at : at + 1] = [replace(new, evidence=kept[0]) if kept else new]
            elif isinstance(item, Mark):
                of_marks[id(item)] = item.with_label(task, label)
            else:
                of_sentences[item.start] = {**item.labels, task: label}
        marks = [of_marks.get(id(mark), mark) for mark in self.marks]
        sentences = (
            self.sentences if of_sentences == self.sentences.labels else replace(self.sentences, labels=of_sentences)
        )
        return replace(self, sentences=sentences, marks=marks, findings=findings)
