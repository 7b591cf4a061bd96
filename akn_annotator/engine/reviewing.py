"""Applying reviewers' corrections on top of what the plugins found."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations

from ..marks.anchors import BlockFinder
from ..marks.awards import AWARD, ORDERED, STATUS, YES
from ..marks.corrections import Correction, answers_in, corrections_in
from ..marks.judgment import REVIEW, Judgment, Label, is_reviewed
from ..marks.merging import Merge, explains, revises
from ..models.tasks import Task
from ..text.document import Document
from .model_answers import Located, ModelAnswers, located
from .places import INHERITED, Place
from .resources import Resources
from .revision import Revision, chosen_concept


class Reviewer:
    """Applies to one file first the review marks that it already had, then the corrections that were given."""

    def __init__(
        self,
        documents: Sequence[Document],
        earlier: Sequence[Judgment],
        corrections: Sequence[Correction],
        resources: Resources,
    ) -> None:
        self._earlier, self._resources, self._position = earlier, resources, -1
        self._tasks = {task.name for _, task in resources.active_tasks}
        self._decisions: dict[int, dict[Place, list[Correction]]] = defaultdict(dict)
        """The decisions by judgment position and place. Places are in the order of their latest decision."""
        self.unapplied: list[tuple[Correction, str]] = []
        self._answers: dict[int, list[Located]] = {}
        self._model: ModelAnswers | None = None
        """A language model's answers about the current judgment."""
        if corrections or earlier:
            finder = BlockFinder(documents)
            self._locate(_by_persons(corrections), finder)
            self._inherit(finder)
            inherited = (replace(each, round=INHERITED) for each in answers_in(earlier))
            self._answers = located([*inherited, *(each for each in corrections if each.reviewer)], finder, resources)

    def _locate(self, corrections: Sequence[Correction], finder: BlockFinder) -> None:
        lost, reasons = defaultdict(list), {}
        for correction in sorted(corrections, key=lambda each: each.round):
            try:
                place = Place.of(correction, correction.find(finder), self._resources.kinds)
            except ValueError as error:
                lost[correction.place].append(correction)
                reasons[correction.place] = str(error)
                continue
            own = self._decisions[place.spot.position]
            own[place] = [*own.pop(place, ()), correction]
        for key, decisions in lost.items():
            holders = self._merge(decisions, lambda correction: None).holders.values()
            self.unapplied += [(each, reasons[key]) for each in {id(each): each for each in holders}.values()]

    def _inherit(self, finder: BlockFinder) -> None:
        """Treat a review mark of the input as a decision if a correction affects it or it labels for a task."""
        labelled = {task for judgment in self._earlier for _, task, _ in judgment.labels}
        withdrawn = {place[:5] for own in self._decisions.values() for place in own if _has_withdrawal(own[place])}
        for mark in corrections_in(self._earlier):
            place = Place.of(mark, mark.find(finder), self._resources.kinds)
            own = self._decisions[place.spot.position]
            given = own.get(place, [])
            if (given or mark.field in labelled or place[:5] in withdrawn) and not explains(given, mark):
                own[place] = [replace(mark, origin="a review mark of the input", round=INHERITED), *given]

    def correct_marks(self, judgment: Judgment) -> Judgment:
        """Apply the corrections to a judgment's sentences and marks. Call it once for each judgment, in order."""
        self._position += 1
        answers = self._answers.get(self._position)
        self._model = model = ModelAnswers(answers, self._resources) if answers else None
        return model.with_roles(self._revised(model.with_classes(judgment))) if model else self._revised(judgment)

    def _revised(self, judgment: Judgment) -> Judgment:
        own = self._decisions.get(self._position, {})
        if not (own or self._earlier):
            return judgment
        revision, holders = Revision(judgment, self._resources), {}
        if self._earlier:
            skipped = (place for place in own if place.field not in self._tasks and _has_withdrawal(own[place]))
            revision.restore(self._earlier[self._position], {(p.target, *p.span(judgment)) for p in skipped})
        # Correct marks before fields, since a field's mark must exist first.
        for place in sorted((place for place in own if place.field not in self._tasks), key=lambda p: bool(p.field)):
            block = judgment.document.blocks[place.spot.block] if place.spot.block >= 0 else None
            merge = self._merge(own[place], partial(revision.correct, *(block[:2] if block else (0, 0))))
            holders[place] = list(merge.holders.values())
        self._report_overlaps({place: found[-1] for place, found in holders.items() if found and not place.field})
        return revision.finish()

    def _report_overlaps(self, holders: dict[Place, Correction]) -> None:
        """Report a correction as unapplied if another reviewer later marked the same words with other bounds."""
        by_block: dict[object, list[Correction]] = defaultdict(list)
        for place, holder in holders.items():
            by_block[place.spot, place.target, place.kind] += [] if holder.reject else [holder]
        for old, new in (pair for group in by_block.values() for pair in combinations(group, 2)):
            is_unaware = new.was and new.was.reviewed is False and new.source != old.source
            if is_unaware and old.start < new.end and new.start < old.end:
                self.unapplied.append(
                    (old, f"it conflicts with {new.origin}, which overlaps it and was applied instead")
                )

    def correct_labels(self, judgment: Judgment, task: Task, *, quietly: bool = False) -> Judgment:
        """Apply the corrections to a task's labels, after `correct_marks`. `quietly` reports none that does not fit."""
        judgment = self._relabelled(judgment, task, quietly=quietly)
        if self._model:
            judgment = self._model.with_labels(judgment, task, is_final=not quietly)
        is_decided = self._model or self._decisions.get(self._position)
        return self._with_awards_ordered(judgment) if is_decided and task.name == AWARD else judgment

    def finish(self, judgment: Judgment) -> Judgment:
        """Apply what has to wait until every task has run."""
        return self._model.with_times(judgment, is_final=True) if self._model else judgment

    def _relabelled(self, judgment: Judgment, task: Task, *, quietly: bool) -> Judgment:
        own = self._decisions.get(self._position, {})
        if not (due := [place for place in own if place.field == task.name]):
            return judgment
        targets = judgment.targets(task.target)
        used = [label.concept for _, name, label in judgment.labels if name == task.name]
        taxonomy, labels = self._resources.taxonomy_for(task.kind, judgment.document), []

        def label(index: int | None, correction: Correction) -> None:
            if index is None or not correction.label:
                raise ValueError(f"there is no {task.target} at its place" if correction.label else "it has no label")
            name = task.class_of(correction.label)
            concept = next((each for each in used if each.name == name), None) or chosen_concept(name, None, taxonomy)
            labels.append((targets[index], task.label(correction.label, concept or taxonomy.root, None, REVIEW)))

        by_target: dict[int | Place, list[Correction]] = defaultdict(list)
        for place in due:
            index = place.index_among(targets, task.target, judgment)
            by_target[place if index is None else index] += own[place]
        for key, given in by_target.items():
            index = key if isinstance(key, int) else None
            # Where a task judges each class by itself, a decision is about one class.
            for decisions in _by_class(_without_echoes(given), task):
                merge = (Merge.of if quietly else self._merge)(decisions, partial(label, index))
                if task.where and index is not None and not (quietly or task.applies_to(targets[index])):
                    # The label is written all the same, so that the XML alone can bring it back.
                    reason = f"the {task.name} counts only where {' is '.join(task.where)}; it is kept until then"
                    self.unapplied += [(each, f"{reason}, or until it is withdrawn") for each in merge.holders.values()]
        return judgment.with_labels(task.name, labels)

    def _with_awards_ordered(self, judgment: Judgment) -> Judgment:
        """Give the status Ordered to each amount that a reviewer made an award, unless a person chose its status."""
        changed = []
        for mark in judgment.amounts:
            award, status = mark.labels.get(AWARD), mark.labels.get(STATUS)
            if not (award and status and award.name == YES and is_reviewed(award.by) and status.name != ORDERED):
                continue
            if status.by == REVIEW:
                self._resources.note(f"reviewers made {mark.text} an award with the status {status.name}; change one")
            elif ordered := self._resources.taxonomy_for(STATUS, judgment.document).concepts.get(ORDERED):
                changed.append((mark, Label(ordered, None, status.by)))
        return judgment.with_labels(STATUS, changed)

    def _merge(self, decisions: Sequence[Correction], apply: Callable[[Correction], None]) -> Merge:
        merge = Merge.of(decisions, apply)
        self.unapplied += merge.unapplied
        for note in merge.notes:
            self._resources.note(note)
        return merge


def _by_persons(corrections: Sequence[Correction]) -> list[Correction]:
    """Withdrawing a language model's row also takes back what a person had decided in that very row."""
    decided, own = defaultdict(list), [each for each in corrections if not each.reviewer]
    for each in own:
        decided[each.place].append(each)
    withdrawals = (each for each in corrections if each.reviewer and each.withdraw)
    return [*own, *(each for each in withdrawals if any(revises(each, old) for old in decided.get(each.place, ())))]


def _has_withdrawal(decisions: Sequence[Correction]) -> bool:
    return any(each.withdraw for each in decisions)


def _without_echoes(decisions: Sequence[Correction]) -> list[Correction]:
    """Leave out a review mark of the input that came from these corrections, when its mark had other bounds."""
    given = [each for each in decisions if each.round != INHERITED]
    return [each for each in decisions if each.round != INHERITED or not explains(given, each)]


def _by_class(decisions: Sequence[Correction], task: Task) -> list[list[Correction]]:
    groups = defaultdict(list)
    for each in decisions:
        groups[task.subject_of(each.label)].append(each)
    return list(groups.values())
