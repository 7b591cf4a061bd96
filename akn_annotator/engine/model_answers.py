"""Applying a language model's answers. They only choose labels, and give way to whatever a person decided."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from ..marks.anchors import BlockFinder
from ..marks.awards import AWARD, ORDERED, STATUS, TIMES, YES, Award
from ..marks.corrections import Correction
from ..marks.judgment import REVIEW, Judgment, Label, Mark, Sentence, review_stamp
from ..marks.kinds import AMOUNT, SENTENCE
from ..models.tasks import Task
from ..taxonomy.tree import Concept, Taxonomy
from .places import INHERITED, Place
from .resources import Resources
from .revision import chosen_concept, roles_for

_Item = Sentence | Mark | None
Located = tuple[Place, Correction]


def _latest(answers: Iterable[Correction]) -> Correction | None:
    """The answer about one place that holds. A withdrawal takes back the earlier answers of its model."""
    live: list[Correction] = []
    for each in sorted(answers, key=lambda each: (each.round, each.made, each.withdraw)):
        live = [old for old in live if old.reviewer != each.reviewer] if each.withdraw else [*live, each]
    return live[-1] if live else None


def located(answers: Iterable[Correction], finder: BlockFinder, resources: Resources) -> dict[int, list[Located]]:
    """The answers that hold, by the position of their judgment in the file."""
    given: dict[tuple[object, str], list[Correction]] = defaultdict(list)
    for each in answers:
        task = resources.tasks.get(each.field)
        try:
            place = Place.of(each, each.find(finder), resources.kinds)
            given[place, task.subject_of(each.label) if task else ""].append(each)
        except ValueError:
            given[each.place, ""].append(each)
    found: dict[int, list[Located]] = defaultdict(list)
    for (where, _), own in given.items():
        if (answer := _latest(own)) and isinstance(where, Place):
            found[where.spot.position].append((where, answer))
        elif answer:
            _leave_out(answer, "their paragraphs have changed", resources)
    return found


class ModelAnswers:
    """The answers about one judgment."""

    def __init__(self, answers: Iterable[Located], resources: Resources) -> None:
        self._resources = resources
        self._by_field: dict[str, list[Located]] = defaultdict(list)
        for place, answer in answers:
            self._by_field[answer.field].append((place, answer))
        known = {"", TIMES, *(task.name for _, task in resources.active_tasks)}
        for field in self._by_field.keys() - known:
            _leave_out(self._by_field[field][0][1], f"no plugin that is enabled has the task {field}", resources)

    def with_classes(self, judgment: Judgment) -> Judgment:
        """Classify the marks. This comes before a person's corrections, which may build on the class."""
        changed = {}
        for kind in {mark.kind for mark in judgment.marks} if "" in self._by_field else ():
            taxonomy = self._resources.taxonomy_for(kind, judgment.document)
            for mark, answer in self._found(judgment, "", kind):
                if isinstance(mark, Mark) and (concept := self._concept(answer, answer.label, mark.concept, taxonomy)):
                    stamp = review_stamp(answer.reviewer)
                    changed[id(mark)] = replace(mark, concept=concept, by=stamp, confidence=None, best=None)
        return self.with_times(_with_marks(judgment, changed), is_final=False)

    def with_roles(self, judgment: Judgment) -> Judgment:
        """Give roles to the sentences. This comes after a person's corrections, which may have moved their bounds."""
        if not (found := {item.start: answer for item, answer in self._found(judgment, "", SENTENCE) if item}):
            return judgment
        taxonomy, rows = roles_for(judgment.document, self._resources), list(judgment.sentences)
        for index, row in enumerate(rows):
            answer = found.get(row.start) if row.by != REVIEW else None
            if answer and (concept := self._concept(answer, answer.label, row.concept, taxonomy)):
                rows[index] = row._replace(concept=concept, confidence=None, by=review_stamp(answer.reviewer))
        concepts, confidences, stamps = zip(*((row.concept, row.confidence, row.by) for row in rows), strict=True)
        sentences = replace(judgment.sentences, concepts=concepts, confidences=confidences, stamps=stamps)
        return replace(judgment, sentences=sentences)

    def with_labels(self, judgment: Judgment, task: Task, *, is_final: bool) -> Judgment:
        """Add the labels of a task where no person gave one: before the task runs, to guide it, and finally after."""
        if task.name not in self._by_field:
            return judgment
        taxonomy = self._resources.taxonomy_for(task.kind, judgment.document)
        own = [(item, label) for item, name, label in judgment.labels if name == task.name]
        used = {label.concept.name: label.concept for _, label in own}
        settled = {_subject(item, label) for item, label in own if label.by == REVIEW}
        labels = []
        for item, answer in self._found(judgment, task.name, task.target):
            name = task.class_of(answer.label or "")
            if task.applies_to(item) and (concept := self._concept(answer, name, used.get(name), taxonomy)):
                labels.append((item, task.label(answer.label or "", concept, None, review_stamp(answer.reviewer))))
        if task.name == STATUS:  # It saw more of the judgment when it chose the awards.
            awards = {id(item) for item, answer in self._found(judgment, AWARD, AMOUNT) if answer.label == YES}
            labels = [(item, label) for item, label in labels if id(item) not in awards or label.name == ORDERED]
        if task.name == AWARD:
            labels = self._beside_persons(judgment, labels, is_final=is_final)
        return judgment.with_labels(task.name, (pair for pair in labels if _subject(*pair) not in settled))

    def with_times(self, judgment: Judgment, *, is_final: bool) -> Judgment:
        """Say how many persons each pay or receive an award: before a person's corrections, and after the tasks."""
        changed = {}
        for mark, answer in self._found(judgment, TIMES, AMOUNT):
            if not (answer.label and answer.label.isdecimal() and (times := int(answer.label))):
                _leave_out(answer, f"{TIMES} must be 1 or more", self._resources)
            elif isinstance(mark, Mark) and mark.by != REVIEW:
                properties = {**mark.properties, TIMES: str(times)}
                if is_final and (times == 1 or not Award.of(mark)):
                    del properties[TIMES]
                changed[id(mark)] = replace(mark, properties=properties)
        return _with_marks(judgment, changed)

    def _beside_persons(
        self, judgment: Judgment, labels: Sequence[tuple[_Item, Label]], *, is_final: bool
    ) -> list[tuple[_Item, Label]]:
        """Leave out the awards that a person's decisions rule out, so that no sum is counted twice."""
        said = {id(item): label.name for item, label in labels}
        # The labels that the input already had were reconciled when it was written.
        unsaid = YES if all(answer.round == INHERITED for _, answer in self._by_field[AWARD]) else None
        added = {
            (mark.value, mark.currency)
            for mark in judgment.amounts
            if _person_says(mark, AWARD) == YES and said.get(id(mark), unsaid) != YES
        }

        kept: list[tuple[_Item, Label]] = []
        for mark, label in ((item, label) for item, label in labels if isinstance(item, Mark)):
            is_ruled_out = _person_says(mark, STATUS) not in (None, ORDERED) or (mark.value, mark.currency) in added
            if label.name == YES and is_ruled_out:
                continue
            # The task has weighed the award against the person's, which may be its total or a part of it.
            weighed = mark.labels.get(AWARD) if added and is_final and label.name == YES else None
            kept.append((mark, weighed._replace(confidence=None, by=label.by) if weighed else label))
        return kept

    def _found(self, judgment: Judgment, field: str, target: str) -> Iterator[tuple[_Item, Correction]]:
        """Pair the answers about a field of this target with the items that they are about."""
        targets = judgment.targets(target) if field in self._by_field else ()
        for place, answer in self._by_field.get(field, ()):
            about = place.target if place.target != "mark" else place.kind or AMOUNT
            if about != target and (field or about != AMOUNT or target in (SENTENCE, *self._resources.kinds)):
                continue
            if (index := place.index_among(targets, target, judgment)) is not None:
                yield targets[index], answer
            elif about == target and not _is_taken(place, judgment):
                _leave_out(answer, f"the {target} that they are about is no longer marked", self._resources)

    def _concept(self, answer: Correction, name: str | None, old: Concept | None, taxonomy: Taxonomy) -> Concept | None:
        try:
            if answer.taxonomy not in ("", taxonomy.name, old and old.taxonomy):
                raise ValueError(answer.taxonomy)
            return chosen_concept(name or "", old, taxonomy)
        except ValueError:
            _leave_out(answer, f"they are not classes of the taxonomy {taxonomy.name}", self._resources)
            return None


def _with_marks(judgment: Judgment, changed: Mapping[int, Mark]) -> Judgment:
    return replace(judgment, marks=[changed.get(id(mark), mark) for mark in judgment.marks]) if changed else judgment


def _subject(item: _Item, label: Label) -> object:
    return item.start if item else label.concept.name if label.value else None


def _person_says(mark: Mark, task: str) -> str | None:
    label = mark.labels.get(task)
    return label.name if label and label.by == REVIEW else None


def _is_taken(place: Place, judgment: Judgment) -> bool:
    """Whether a person has split such a sentence otherwise; or such a mark is rejected, or is of another kind."""
    if place.target == SENTENCE:
        spans = [(each.start, each.end) for each in judgment.sentences if each.by == REVIEW]
    else:
        spans = [*judgment.rejected, *((mark.start, mark.end) for mark in judgment.marks)]
    low, high = place.span(judgment)
    return any(start < high and low < end for start, end in spans)


def _leave_out(answer: Correction, reason: str, resources: Resources) -> None:
    resources.note(f"some answers of {answer.reviewer} are not applied, since {reason}")
