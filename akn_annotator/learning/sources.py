"""Reading one given file or folder of labelled data, in whichever form it is."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ..akn.read import read
from ..engine.resources import Resources
from ..engine.stages import sample_of
from ..errors import InputError, UsageError
from ..files.inputs import SUFFIXES, find_inputs
from ..files.rows import Origin, Row, json_rows, readings
from ..files.spreadsheet import has_columns, read_rows
from ..marks.corrections import Correction
from ..marks.judgment import Judgment, Label, Mark, is_reviewed, reviewer_of
from ..marks.kinds import AMOUNT, ELEMENTS, JUDGMENT, SENTENCE
from ..models.method import Sample
from ..models.tasks import Task
from ..review.corrections_file import is_corrections_file, read_corrections
from ..text.language_codes import UNKNOWN, language_code
from .drafts import Draft, Item, drafts_of, label_fields
from .samples import sample_of_draft


@dataclass(frozen=True)
class LabelledDocument:
    """One document with at least one label, before its language and taxonomy are settled."""

    source: Draft | Sample
    origin: Origin
    language: str
    """The language's code, or "" if the data names none."""
    taxonomy: str
    labels: Sequence[tuple[str, Origin]]
    makers: Sequence[str] = ()
    """The models that wrote labels in an annotated judgment."""
    reviewers: Collection[str] = ()
    """The language models that chose any of the labels."""

    @property
    def text(self) -> str:
        return " ".join(self.source.texts) if isinstance(self.source, Draft) else self.source.document.text

    def sample(self, language: str, task: Task, resources: Resources) -> Sample:
        if isinstance(self.source, Sample):
            return self.source
        return sample_of_draft(replace(self.source, language=language), task, resources)


def read_entries(
    path: Path, task: Task, resources: Resources, *, label_field: str | None, reviewed_only: bool
) -> list[LabelledDocument]:
    """Read the labelled documents in a file or folder. Raises InputError if there are none."""
    suffix = path.suffix.lower()
    if not path.exists():
        raise UsageError(f"{path}: no such file or folder")
    if path.is_dir() or suffix in (*SUFFIXES, ".zip"):
        entries = list(_annotated(path, task, reviewed_only, resources))
        lack = f"no judgment there has {'a reviewed' if reviewed_only else 'an annotated'} {task.kind} with a class"
    elif suffix != ".jsonl" and is_corrections_file(path):
        entries = _corrected(read_corrections(path, resources.kinds), task, path)
        lack = f"no row corrects or confirms a label for {task.name}" + "; train on the annotated files" * (
            task.target == JUDGMENT
        )
    else:
        tabular = suffix in (".csv", ".tsv") or (suffix == ".txt" and has_columns(path, ["text"]))
        rows = list((_csv_rows if tabular else json_rows)(path))
        if not rows:
            raise InputError("the file is empty: it has no rows of data", path, 1)
        entries = list(map(_entry, drafts_of(rows, task, label_field)))
        wanted = " or ".join(label_fields(task, label_field))
        lack = f"no item has a label in the field {wanted}; name the field with --label-field"
    if not (labelled := [entry for entry in entries if entry.labels]):
        raise InputError(lack, path, entries[0].origin.line if entries else None)
    return labelled


def _csv_rows(path: Path) -> Iterator[Row]:
    """Yield a CSV file's rows. An ambiguous value, such as `1,234`, is dropped and later read from the text."""
    for row in read_rows(path, ["text"], {"sentence": "text", "passage": "text"}):
        values = readings(row["value"])
        yield replace(row, fields={**row.fields, "value": None if values[1:] else values[0]}) if values else row


def _entry(draft: Draft) -> LabelledDocument:
    labels = [(item.label, item.origin) for item in draft.items if item.label]
    labels += [(verdict, draft.origin) for verdict in draft.verdicts]
    return LabelledDocument(draft, draft.origin, draft.language, draft.taxonomy, labels)


def _corrected(corrections: Sequence[Correction], task: Task, path: Path) -> list[LabelledDocument]:
    """Turn corrections into a draft for each paragraph, since a judgment's corrected paragraphs are not adjacent."""
    drafts: dict[object, Draft] = {}
    reviewers: dict[int, set[str]] = defaultdict(set)
    for fix in _standing(corrections):
        origin, target = (
            Origin(str(path), fix.line),
            fix.kind if fix.kind not in ELEMENTS and fix.kind != AMOUNT else "",
        )
        is_for_task = fix.field == ("" if task.is_built_in else task.name) and target in ("", task.target)
        if fix.label and is_for_task and fix.target == (SENTENCE if task.target == SENTENCE else "mark"):
            if not 0 <= fix.start < fix.end <= len(fix.block):
                raise origin.error(f"the offsets {fix.start} to {fix.end} are outside the paragraph; restore them")
            draft = drafts.setdefault(
                (fix.collection, fix.file, fix.block, fix.occurrence, fix.taxonomy),
                Draft(fix.file, origin, language_code(fix.language), fix.country, [fix.block], taxonomy=fix.taxonomy),
            )
            draft.partial = True
            draft.items.append(Item(0, (fix.start, fix.end), fix.label, origin, fix.value, fix.currency))
            reviewers[id(draft)] |= {fix.reviewer} - {""}
    return [replace(_entry(draft), reviewers=reviewers[id(draft)]) for draft in drafts.values()]


def _standing(corrections: Sequence[Correction]) -> list[Correction]:
    """Leave out what was withdrawn. A language model's answer counts only if it is the last word on its place."""
    withdrawn = {(fix.file, fix.place, fix.reviewer) for fix in corrections if fix.withdraw}
    live = [fix for fix in corrections if (fix.file, fix.place, fix.reviewer) not in withdrawn]
    last = {(fix.collection, fix.file, fix.place): fix for fix in sorted(live, key=lambda fix: not fix.reviewer)}
    return [fix for fix in live if not fix.reviewer or last[fix.collection, fix.file, fix.place] is fix]


def _annotated(path: Path, task: Task, reviewed_only: bool, resources: Resources) -> Iterator[LabelledDocument]:
    for file in find_inputs([path]):
        origin = Origin(file.name)
        for number, judgment in enumerate(read(file.read(), name=file.name)):
            found = _labels(judgment, task)
            found = [each if each and (is_reviewed(each.by) or not reviewed_only) else None for each in found]
            if not (named := Counter(label.concept.taxonomy for label in found if label)):
                continue
            sample = sample_of(judgment, task.target, resources)
            sample = replace(
                sample,
                earlier={},
                related={name: [each and each.name for each in own] for name, own in sample.earlier.items()},
                labels=[label.name if label else None for label in found],
                key=f"{path.resolve().name}/{file.relative}#{number}",
            )
            language = "" if judgment.document.language == UNKNOWN else judgment.document.language
            labels = [(label, origin) for label in sample.labels if label]
            makers = () if reviewed_only else judgment.models
            reviewers = {reviewer_of(label.by) for label in found if label} - {""}
            yield LabelledDocument(sample, origin, language, named.most_common(1)[0][0], labels, makers, reviewers)


def _labels(judgment: Judgment, task: Task) -> list[Label | None]:
    """The task's label on each of its targets."""
    if task.target == JUDGMENT:
        return [label for _, name, label in judgment.labels if name == task.name]
    items = list(filter(None, judgment.targets(task.target)))
    if not task.is_built_in:
        return [item.labels.get(task.name) for item in items]
    return [
        Label(i.concept, None, i.by) if i.concept and (not isinstance(i, Mark) or _is_settled(i)) else None
        for i in items
    ]


def _is_settled(mark: Mark) -> bool:
    """Whether a mark's class is a usable label: not a fallback to a broader class, nor an unclassified root."""
    return is_reviewed(mark.by) or (mark.best is None and bool(mark.concept.ancestors or mark.confidence))
