"""What can be asked about a judgment: each task with its taxonomy and its items, and how doubtful each item is."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from ...engine.resources import Resources
from ...errors import UsageError, advice
from ...marks.awards import AWARD, OUTCOME, PAYER, PERIOD, TIMES, Order
from ...marks.judgment import REVIEW, Judgment, Label, Mark, Sentence, is_reviewed, reviewer_of
from ...marks.kinds import AMOUNT, JUDGMENT, SENTENCE
from ...models.tasks import AMOUNTS, ROLES, Task
from ...taxonomy.tree import Taxonomy
from ..doubts import AWARDS, SENTENCES, TOTALS, UNLABELLED, Rank, rank_of

Item = Sentence | Mark | None
"""None stands for the judgment itself."""
TERMS = (PAYER, PERIOD)
"""The tasks that are asked with the awards, and never by themselves."""
_GROUPS = {AWARDS: (AWARD, OUTCOME), SENTENCES: (ROLES.name,), **dict.fromkeys((TOTALS, TIMES, *TERMS), (AWARD,))}


@dataclass(frozen=True, eq=False)
class Topic:
    """One task on one judgment."""

    name: str
    """The task's name. The class of a mark other than an amount goes by the mark's kind."""
    task: Task
    taxonomy: Taxonomy
    judgment: Judgment
    target: str

    @property
    def field(self) -> str:
        return "" if self.task.is_built_in else self.name

    @property
    def is_whole(self) -> bool:
        """Whether it is one question about the whole judgment."""
        return self.target == JUDGMENT or self.name == AWARD

    @property
    def choices(self) -> list[str]:
        """The labels that an answer may have. Only a mark's class may stay at the root."""
        return [name for name, each in self.taxonomy.concepts.items() if each.ancestors or self.task is AMOUNTS]

    @cached_property
    def items(self) -> dict[str, Item]:
        """The items that the task labels, by the names that they have in a request."""
        if self.target == JUDGMENT:
            return {"": None}
        if self.target == SENTENCE:
            named: dict[str, Item] = {f"s{at}": each for at, each in enumerate(self.judgment.sentences, 1)}
        else:
            named = {f"m{at}": mark for at, mark in enumerate(self.judgment.marks, 1) if mark.kind == self.target}
        # Whether an amount needs a payer and a period follows from the answer itself.
        return {key: i for key, i in named.items() if i and i.text and (self.name in TERMS or self.task.applies_to(i))}

    def labels(self, item: Item) -> list[Label]:
        """The labels that an item has now. Only a judgment can have several."""
        if item is None:
            found = (each for each in self.judgment.findings if each.task == self.name)
            return [Label(each.concept, each.confidence, each.by, each.value) for each in found]
        if self.task.is_built_in:
            return [Label(item.concept, item.confidence, item.by)] if item.concept else []
        return [item.labels[self.name]] if self.name in item.labels else []

    def doubts(self) -> Iterator[tuple[str, Rank | None, str]]:
        """Yield each question's name, its rank unless it has been reviewed, and the model that reviewed it if any."""
        if self.is_whole:
            labels = [label for item in self.items.values() for label in self.labels(item)]
            model = next(filter(None, (reviewer_of(label.by) for label in labels)), "")
            is_settled = model or (labels and all(label.by == REVIEW for label in labels))
            yield "", None if is_settled else self._rank_of_whole(labels), model
            return
        for key, item in self.items.items():
            label = next(iter(self.labels(item)), None)
            if label and is_reviewed(label.by):
                yield key, None, reviewer_of(label.by)
            elif not label or not (label.concept.ancestors or label.confidence):
                yield key, (UNLABELLED, 0), ""
            elif rank := rank_of(item if self.task is AMOUNTS and isinstance(item, Mark) else label):
                yield key, rank, ""

    def _rank_of_whole(self, labels: Sequence[Label]) -> Rank:
        order = Order.of(self.judgment)
        scored = [order.certainty] if self.name == AWARD and order.certainty else labels
        return min(filter(None, map(rank_of, scored)), default=(UNLABELLED, 0))


def topics_of(judgment: Judgment, resources: Resources, only: Collection[str] = ()) -> dict[str, Topic]:
    """List the judgment's tasks that leave a choice, or only those with these names."""
    kinds = dict.fromkeys(mark.kind for mark in judgment.marks)
    every = [
        (ROLES.name, ROLES, SENTENCE),
        *((AMOUNTS.name if kind == AMOUNT else kind, AMOUNTS, kind) for kind in kinds),
        *((task.name, task, task.target) for _, task in resources.active_tasks),
    ]
    found = {}
    for name, task, target in every:
        if (not only or name in only or (name in TERMS and AWARD in only)) and judgment.targets(target):
            topic = Topic(name, task, _taxonomy(judgment, task, target, resources), judgment, target)
            if topic.items and len(topic.choices) > (not task.multiple):
                found[name] = topic
    return found


def _taxonomy(judgment: Judgment, task: Task, target: str, resources: Resources) -> Taxonomy:
    """Find the taxonomy that the judgment was annotated with, since the XML has no definitions."""
    usual = resources.taxonomy_for(target if task is AMOUNTS else task.kind, judgment.document)
    items = judgment.targets(target) if task.is_built_in else ()
    used = next((item.concept.taxonomy for item in items if item and item.concept), usual.name)
    if used == usual.name:
        return usual
    if used not in resources.taxonomy_sources:
        raise UsageError(f"the files use the taxonomy {used}; give the --taxonomy or --model that annotate was given")
    return resources.taxonomy(used)


def chosen_tasks(only: Collection[str], resources: Resources) -> set[str]:
    """Turn the names that a user gave into those of topics. Raises UsageError for an unknown one."""
    kinds = {*resources.kinds, *(taxonomy.kind for taxonomy in resources.taxonomies if taxonomy.kind != ROLES.kind)}
    known = {ROLES.name, AMOUNTS.name, *(task.name for _, task in resources.active_tasks)}
    known |= kinds - {AMOUNT, *resources.tasks}
    groups = {name: own for name, own in _GROUPS.items() if own[0] in known}
    chosen: set[str] = set()
    for name in (word.strip() for each in only for word in each.split(",")):
        if name not in {*known, *groups}:
            raise UsageError(f"--only {name}: there is no such task; {advice(name, {*known, *groups})}")
        chosen.update(groups.get(name, [name]))
    return chosen
