"""A task: a target to label, and the taxonomy of its labels."""

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from pathlib import Path

from ..errors import UsageError
from ..marks.judgment import DENIAL, FOUND, NOT_FOUND, Label, Mark, Sentence
from ..marks.kinds import AMOUNT, JUDGMENT, NAME, RESERVED, ROLE, SENTENCE
from ..taxonomy.tree import Concept, Taxonomy
from .scores import Probabilities

DEFAULT_TAXONOMY = "general"
_FAMILIES = {SENTENCE: "roles", JUDGMENT: "judgments"}
_DEFAULT_METHODS = {"roles": "two-stage", "amounts": "weighted-context", "judgments": "balanced-linear"}


@dataclass(frozen=True)
class Task:
    name: str
    target: str
    """What the task labels: SENTENCE, JUDGMENT, or the name of a kind of mark."""
    taxonomy: Taxonomy | str | Path
    """The taxonomy of the labels: a `Taxonomy`, a registered one's name, or a Turtle file."""
    _: KW_ONLY
    method: str = ""
    """The learning method that `train` uses unless it is given another. The default depends on the target."""
    multiple: bool = False
    """For a judgment: whether the task is multi-label, so that each class is found or not independently."""
    kind: str = ""
    """For a judgment: what the taxonomy says that it classifies, if not the task's name."""
    where: tuple[str, str] | None = None
    """For marks: an earlier task and one of its labels. Only the marks that have that label are targets."""
    implied: str = ""
    """For marks: the label that goes without saying, such as "false". The XML leaves its attribute out.
    Where the scores have no such label, it is chosen if no other is as likely as a half."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "kind", self.kind or self.name)
        object.__setattr__(self, "method", self.method or _DEFAULT_METHODS[self.family])

    @property
    def family(self) -> str:
        """The name under which a method serves every task with such a target: roles, amounts or judgments."""
        return _FAMILIES.get(self.target, "amounts")

    @property
    def is_built_in(self) -> bool:
        """Whether the task's label is a sentence's role or a mark's class, and not an entry in their `labels`."""
        return self.name in (ROLES.name, AMOUNTS.name)

    def choose(self, labels: Sequence[str], probabilities: Probabilities) -> list[tuple[str, float]]:
        """Return each row's likeliest label and its probability; with `multiple`, a verdict on each class."""
        if self.multiple:
            chances = (pair for row in probabilities.tolist() for pair in zip(labels, row, strict=True))
            return [(DENIAL * (chance <= 0.5) + label, max(chance, 1 - chance)) for label, chance in chances]
        likeliest = zip(probabilities.argmax(1).tolist(), probabilities.max(1).tolist(), strict=True)
        if self.implied and self.implied not in labels:
            return [
                (labels[best], chance) if chance >= 0.5 else (self.implied, 1 - chance) for best, chance in likeliest
            ]
        return [(labels[best], chance) for best, chance in likeliest]

    def class_of(self, label: str) -> str:
        return label.removeprefix(DENIAL) if self.multiple else label

    def subject_of(self, label: str | None) -> str:
        """What a decision is about, beside its target: one class, if the task judges each class by itself."""
        return self.class_of(label or "").casefold() if self.multiple else ""

    def label(self, name: str, concept: Concept, confidence: float | None, by: str) -> Label:
        value = (FOUND if self.class_of(name) == name else NOT_FOUND) if self.multiple else None
        return Label(concept, confidence and round(confidence, 2), by, value, concept.name == self.implied)

    def applies_to(self, target: Sentence | Mark | None) -> bool:
        """Whether the task labels an item. It leaves out a mark whose own property has the task's name."""
        if not isinstance(target, Mark):
            return True
        if self.name in target.properties:
            return False
        return not self.where or (
            (label := target.labels.get(self.where[0])) is not None and label.name == self.where[1]
        )

    def with_denials(self, taxonomy: Taxonomy) -> Taxonomy:
        """Return the taxonomy with a class `not X` added beside each class X, if the task is `multiple`."""
        below = [concept for concept in taxonomy.concepts.values() if concept.ancestors and self.multiple]
        denials = {DENIAL + concept.name: replace(concept, name=DENIAL + concept.name) for concept in below}
        return replace(taxonomy, concepts={**taxonomy.concepts, **denials})


ROLES = Task("roles", SENTENCE, "roles", kind=ROLE)
AMOUNTS = Task("amounts", AMOUNT, DEFAULT_TAXONOMY, kind=AMOUNT)
"""The task of classifying marks. It serves every kind of mark, with that kind's taxonomy."""


def checked_tasks(declared: Iterable[Task], taken: Iterable[str]) -> dict[str, Task]:
    """Check the tasks and key them by name, built-in ones first. `taken` has the names of kinds and fields."""
    tasks, names = {ROLES.name: ROLES, AMOUNTS.name: AMOUNTS}, {*RESERVED, "evidence", ROLE, SENTENCE, JUDGMENT, *taken}
    for task in declared:
        if not NAME.fullmatch(task.name) or task.name in names or task.name in tasks:
            raise UsageError(f"{task.name!r} cannot name a task; choose an unused name of letters, digits and hyphens")
        if task.target != JUDGMENT and (task.multiple or task.kind != task.name):
            raise UsageError(f"the task {task.name} cannot have `multiple` or `kind`, which are for a judgment")
        if task.target in (SENTENCE, JUDGMENT) and (task.where or task.implied):
            raise UsageError(f"the task {task.name} cannot have `where` or `implied`, which are for marks")
        tasks[task.name] = task
    return tasks
