"""Reading a user's labelled files into samples with one language and one taxonomy."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from pathlib import Path

from ..engine.resources import Resources
from ..errors import UsageError
from ..files.rows import Origin
from ..files.sweep import Paths
from ..marks.judgment import DENIAL
from ..marks.kinds import ROLE
from ..models.method import Sample
from ..models.model import DataSource, ModelCard
from ..models.tasks import AMOUNTS, DEFAULT_TAXONOMY, Task
from ..taxonomy.tree import Taxonomy
from ..text.language_codes import UNKNOWN, is_code, language_code
from ..text.languages import settle_language
from .labels import OWN_TAXONOMY, Classes, Use, fitting_taxonomy, settle_classes
from .sources import LabelledDocument, read_entries

NOT_STATED = "not stated"


@dataclass(frozen=True)
class Data:
    """Files of labelled data, and how to read them. Each field is the `train` flag of the same name."""

    paths: Paths
    _: KW_ONLY
    label_field: str | None = None
    language: str | None = None
    """The language of documents that name none. Documents in another language are left out."""
    taxonomy: str | Path | None = None
    kind: str | None = None
    """The kind of mark to classify, where it is not "amount" and no taxonomy names it."""
    level: int | None = None
    new_class: Sequence[str] = ()
    reviewed_only: bool = False
    labelled_by: str | Sequence[str] = ()
    """Who labelled the data. Like `licence`, it is one value for all the paths, or one for each."""
    licence: str | Sequence[str] = ()

    @staticmethod
    def of(given: "Data | Paths") -> "Data":
        return given if isinstance(given, Data) else Data(given)


@dataclass(frozen=True, eq=False, kw_only=True)
class Dataset:
    task: Task
    samples: Sequence[Sample]
    """The labelled documents. Each has at least one label, and each label is a class of the taxonomy."""
    language: str
    taxonomy: Taxonomy
    level: int | None
    sources: Sequence[DataSource]
    origin: Origin
    """The file and line of the first label, for messages about the data as a whole."""

    @property
    def labels(self) -> list[str]:
        return sorted({self.task.class_of(label) for sample in self.samples for label in sample.labels if label})

    @property
    def items(self) -> int:
        return sum(label is not None for sample in self.samples for label in sample.labels)

    @property
    def documents(self) -> int:
        return len({sample.key for sample in self.samples})


def read_samples(
    paths: Paths, task: str, *, label_field: str | None = None, resources: Resources | None = None
) -> list[Sample]:
    """Read a sample for each labelled document, with the same checks as `train`."""
    return list(read_dataset(Data(paths, label_field=label_field), task, resources or Resources()).samples)


def read_dataset(data: Data, task_name: str, resources: Resources, card: ModelCard | None = None) -> Dataset:
    """Read and check labelled data. The `card` of a model to test or update supplies what `data` leaves unset."""
    paths = [Path(data.paths)] if isinstance(data.paths, str | Path) else list(map(Path, data.paths))
    if not paths:
        raise UsageError("no data was given; name a JSON Lines, CSV or annotated XML file, or a folder")
    provenance = _for_each(paths, data.labelled_by, "--labelled-by"), _for_each(paths, data.licence, "--licence")
    taxonomy = resources.taxonomy(data.taxonomy) if data.taxonomy else card.taxonomy if card else None
    task = _settled_task(data, resources.task(task_name), taxonomy)
    level = _level(data, card)

    files = [
        read_entries(path, task, resources, label_field=data.label_field, reviewed_only=data.reviewed_only)
        for path in paths
    ]
    language, files = _in_one_language(files, _wanted_language(data, card, resources), resources)
    files = _in_one_taxonomy(files, taxonomy, resources)
    entries = [entry for file in files for entry in file]
    classes = _classes(entries, data, task, taxonomy, resources)
    names = {label: classes.taxonomy.at_level(name, level) if level else name for label, name in classes.names.items()}

    samples, sources = [], []
    names |= {DENIAL + label: DENIAL + name for label, name in names.items() if task.multiple}
    for path, file, labelled_by, licence in zip(paths, files, *provenance, strict=True):
        own = [entry.sample(language, task, resources) for entry in file]
        samples += [replace(sample, labels=[label and names[label] for label in sample.labels]) for sample in own]
        sources += [_source(path, own, labelled_by or _makers(file), licence)] if own else []
    return Dataset(
        task=task,
        samples=samples,
        language=language,
        taxonomy=classes.taxonomy,
        level=level,
        sources=sources,
        origin=entries[0].labels[0][1],
    )


def _for_each(paths: Sequence[Path], given: str | Sequence[str], flag: str) -> list[str]:
    values = [given] if isinstance(given, str) else list(given) or [""]
    if len(values) not in (1, len(paths)):
        raise UsageError(f"{flag} is given {len(values)} times for {len(paths)} inputs; give it once, or once for each")
    return values * (len(paths) // len(values))


def _makers(entries: Sequence[LabelledDocument]) -> str:
    models = sorted({model for entry in entries for model in entry.makers})
    reviewers = sorted({name for entry in entries for name in entry.reviewers})
    said = f"model-labelled by {', '.join(reviewers)}" if reviewers else NOT_STATED
    return f"{said}; annotated by the models {', '.join(models)}" if models else said


def _source(path: Path, samples: Sequence[Sample], labelled_by: str, licence: str) -> DataSource:
    return DataSource(
        name=path.resolve().name,
        labelled_by=labelled_by,
        licence=licence or NOT_STATED,
        documents=len({sample.key for sample in samples}),
        items=sum(label is not None for sample in samples for label in sample.labels),
    )


def _settled_task(data: Data, task: Task, taxonomy: Taxonomy | None) -> Task:
    """Narrow the task `amounts` to the kind of mark that the data or the taxonomy names."""
    kind = data.kind or (taxonomy.kind if taxonomy else task.kind)
    if taxonomy and taxonomy.kind != kind:
        raise UsageError(f"the taxonomy {taxonomy.name} classifies {taxonomy.kind}, not {kind}")
    if kind != task.kind and (task.name != AMOUNTS.name or kind == ROLE):
        raise UsageError(f"the task {task.name} cannot learn classes of the kind {kind}; check --taxonomy and --kind")
    return replace(task, target=kind, kind=kind) if task.name == AMOUNTS.name else task


def _level(data: Data, card: ModelCard | None) -> int | None:
    if data.level is not None and data.level < 1:
        raise UsageError(f"--level counts from 1, the classes just below the root; {data.level} leaves only one class")
    return min(filter(None, [data.level, card.level if card else None]), default=None)


def _wanted_language(data: Data, card: ModelCard | None, resources: Resources) -> str:
    wanted = language_code(data.language or "")
    if not is_code(wanted):
        raise UsageError(f"{data.language!r} is not a language code; give one such as de or deu")
    if card and wanted not in ("", card.language):
        raise UsageError(f"the model {card.name} is for the language {card.language}, not {wanted}; omit --language")
    pipeline = resources.pipeline()
    return card.language if card else wanted or (pipeline.language if pipeline else "")


def _in_one_language(
    files: list[list[LabelledDocument]], wanted: str, resources: Resources
) -> tuple[str, list[list[LabelledDocument]]]:
    if not wanted:
        files = [_with_detected_language(file, resources) for file in files]
    entries = [entry for file in files for entry in file]
    first = next((entry for entry in entries if entry.language), entries[0])
    if not (language := wanted or first.language):
        raise first.origin.error("the language is not given and cannot be told from the text; give --language")
    others = [entry for entry in entries if entry.language not in ("", language)]
    if others and not wanted:
        raise others[0].origin.error(
            f"the language is {others[0].language}, but it is {language} at {first.origin}; "
            "a model has one language, so choose one with --language"
        )
    if len(others) == len(entries):
        raise first.origin.error(f"the language is {first.language}, and no document is in {language}; add some")
    if others:
        resources.note(f"documents left out, as not in {language}: {len(others)}, the first at {others[0].origin}")
    return language, [[entry for entry in file if entry.language in ("", language)] for file in files]


def _with_detected_language(entries: list[LabelledDocument], resources: Resources) -> list[LabelledDocument]:
    """Detect the language from a file's whole text, if none of its documents names one."""
    if any(entry.language for entry in entries):
        return entries
    if (code := settle_language("", " ".join(entry.text for entry in entries), resources.common_words)) == UNKNOWN:
        return entries
    resources.note(f"{entries[0].origin.file}: read as language {code}, as its text is; --language sets another")
    return [replace(entry, language=code) for entry in entries]


def _in_one_taxonomy(
    files: list[list[LabelledDocument]], wanted: Taxonomy | None, resources: Resources
) -> list[list[LabelledDocument]]:
    """Keep only the documents labelled with one taxonomy, since two taxonomies may use the same class name."""
    named = [entry for file in files for entry in file if entry.taxonomy]
    name = wanted.name if wanted else named[0].taxonomy if named else ""
    # An unregistered name may be an earlier name of the wanted taxonomy's file.
    known = any(entry.taxonomy == name for entry in named)
    others = [e for e in named if e.taxonomy != name and (known or e.taxonomy in resources.taxonomy_sources)]
    if not others:
        return files
    if not wanted or len(others) == sum(map(len, files)):
        raise others[0].origin.error(
            f"the labels are of the taxonomy {others[0].taxonomy}, not {name}; "
            "a model has one taxonomy, which --taxonomy chooses"
        )
    resources.note(f"documents left out, as not labelled by {name}: {len(others)}, the first at {others[0].origin}")
    unwanted = {entry.taxonomy for entry in others}
    return [[entry for entry in file if entry.taxonomy not in unwanted] for file in files]


def _classes(
    entries: Sequence[LabelledDocument], data: Data, task: Task, given: Taxonomy | None, resources: Resources
) -> Classes:
    uses: dict[str, Use] = {}
    for entry in entries:
        for label, origin in entry.labels:
            uses.setdefault(task.class_of(label), Use(origin)).items += 1
    named = {entry.taxonomy for entry in entries}
    order = sorted(resources.taxonomies, key=lambda each: (each.name not in named, each.name != DEFAULT_TAXONOMY))
    candidates = (taxonomy for taxonomy in order if taxonomy.kind == task.kind)
    taxonomy = given or fitting_taxonomy(uses, candidates) or Taxonomy.flat(OWN_TAXONOMY, task.kind)
    classes = settle_classes(uses, taxonomy, closed=bool(data.taxonomy), declared=data.new_class)
    if classes.added and len(taxonomy.concepts) > 1:
        resources.note(f"new classes, beside those of the taxonomy {taxonomy.name}: {', '.join(classes.added)}")
    return classes
