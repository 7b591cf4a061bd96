"""Run the hooks over one document, in their order."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import cycle
from typing import Any

from ..files.steps import Steps
from ..marks.judgment import REVIEW, Judgment, Label, Mark, Sentences
from ..marks.kinds import JUDGMENT, QUANTITY, ROLE, SENTENCE
from ..marks.overlaps import choose_pois, keep_whole
from ..marks.patterns import Context, Poi
from ..models.method import Sample
from ..models.scores import Scores
from ..models.tasks import AMOUNTS, Task
from ..taxonomy.tree import Concept
from ..text.document import Document
from ..text.spans import Spans
from .checks import (
    blaming,
    checked_class,
    checked_evidence,
    checked_findings,
    checked_pois,
    checked_properties,
    checked_scores,
    checked_sentences,
)
from .resources import Resources


def mark_up(document: Document, resources: Resources) -> Steps[Judgment]:
    """Find the sentences and the marks. Other labels and findings are added later, after reviewers' corrections.

    Only the splitter sees struck words. The judgment that is returned has them masked.
    """
    models: list[str] = []
    splitter, spans = yield from split_sentences(document, resources)
    if len(document.struck):
        document.forget_tokens()
        spans, document = document.without_struck_ends(spans), document.masked()
    yield
    sentences = yield from label_sentences(document, splitter, spans, resources, models)
    yield
    found = []
    for plugin, answer in resources.plugins.answers(
        "find_patterns", document=document, sentences=sentences, resources=resources
    ):
        with blaming(plugin, "find_patterns"):
            found += [(plugin, poi) for poi in checked_pois(document, answer, resources.kinds)]
        yield
    if len(document.struck):
        found = [(plugin, poi) for plugin, poi in found if not document.struck_in(poi.start, poi.end)]
    found = choose_pois(document, found, resources.kinds, resources.note)
    theirs = [(m.start, m.end) for m in document.markup if m.tag == QUANTITY and m.start < m.end]
    sentences = keep_whole(sentences, [*theirs, *((poi.start, poi.end) for _, poi in found)])

    marks: dict[int, Mark] = {}
    yield
    for kind in dict.fromkeys(poi.kind for _, poi in found):
        chosen = [index for index, (_, poi) in enumerate(found) if poi.kind == kind]
        own = [found[index] for index in chosen]
        classified = yield from _classify(document, sentences, own, resources, models)
        marks.update(zip(chosen, classified, strict=True))
    return Judgment(document, sentences, [marks[index] for index in range(len(found))], models=models)


def assign_labels(judgment: Judgment, task: Task, owner: str, resources: Resources) -> Judgment:
    """Label for a task with the user's model, else the plugins, else a registered model credited to `owner`."""
    document, candidates = judgment.document, judgment.targets(task.target)
    is_on_marks = task.target not in (SENTENCE, JUDGMENT)
    rows = [row for row, each in enumerate(candidates) if task.applies_to(each)] if is_on_marks else None
    if not (targets := candidates if rows is None else [candidates[row] for row in rows]):
        return judgment
    taxonomy = resources.taxonomy_for(task.kind, document)
    model, plugin, answer = resources.model(task.name, document.language, taxonomy), "", None
    if not (model and resources.is_given(model)):
        given = {"task": task, "judgment": judgment, "targets": targets}
        others = {name for name, _ in resources.active_tasks} - {owner}
        plugin, answer = resources.plugins.first("assign_labels", others, **given, resources=resources)
    if answer is None:
        if model is None:
            resources.note(f"no {task.name} labels: there is no model for the language '{document.language}'")
            return judgment
        plugin, answer = owner, resources.score(model, sample_of(judgment, task.target, resources)).only(rows)
    with blaming(plugin, "assign_labels"):
        scores = Scores.of(answer)
        if task.target == JUDGMENT and not len(scores.probabilities):
            return judgment
        taxonomy = scores.taxonomy or taxonomy
        checked_scores(scores, len(targets), taxonomy, independent=task.multiple)
        fields = [checked_properties(each, resources.kinds.get(task.target)) for each in scores.properties]
        evidence = checked_evidence(scores.evidence, len(judgment.sentences))
    chosen = task.choose(scores.labels, scores.probabilities)
    labels = [task.label(name, taxonomy.concepts[task.class_of(name)], chance, plugin) for name, chance in chosen]
    labels = [label._replace(evidence=evidence) for label in labels] if evidence else labels
    if added := {id(target): more for target, more in zip(targets, fields, strict=False) if more}:
        # A reviewer's values take precedence.
        changed = {
            id(m): replace(m, properties={**m.properties, **added[id(m)], **(m.properties if m.by == REVIEW else {})})
            for m in judgment.marks
            if id(m) in added
        }
        judgment = replace(judgment, marks=[changed.get(id(mark), mark) for mark in judgment.marks])
        targets = [changed.get(id(target), target) for target in targets]
    judgment = judgment.with_labels(task.name, zip(cycle(targets), labels))
    return replace(judgment, models=[*judgment.models, scores.model]) if scores.model else judgment


def sample_of(judgment: Judgment, target: str, resources: Resources) -> Sample:
    """Build the input that a model for this target needs from the judgment."""
    earlier: dict[str, Sequence[Label | None]] = {
        each.task: [Label(each.concept, each.confidence, each.by, each.value)]
        for each in judgment.findings
        if each.task
    }
    if target in (SENTENCE, JUDGMENT):
        return Sample(judgment.document, judgment.sentences.spans, sentences=judgment.sentences, earlier=earlier)
    marks = [mark for mark in judgment.marks if mark.kind == target]
    for task in dict.fromkeys(task for mark in marks for task in mark.labels):
        earlier[task] = [mark.labels.get(task) for mark in marks]
    earlier[AMOUNTS.name] = [Label(mark.concept, mark.confidence, mark.by) for mark in marks]
    pois = pois_of(judgment, target)
    contexts = _LazyContexts(judgment.document, pois, resources)
    spans = Spans.of((poi.start, poi.end) for poi in pois)
    return Sample(judgment.document, spans, pois, contexts, sentences=judgment.sentences, earlier=earlier)


class _LazyContexts(Sequence[Context]):
    """Contexts that are built only if a method reads them."""

    def __init__(self, document: Document, pois: Sequence[Poi], resources: Resources) -> None:
        self._document, self._pois, self._resources = document, pois, resources

    @cached_property
    def _built(self) -> list[Context]:
        return build_context(self._document, self._pois, self._resources)

    def __len__(self) -> int:
        return len(self._pois)

    def __getitem__(self, index: Any) -> Any:
        return self._built[index]


def sample_of_pois(document: Document, pois: Sequence[Poi], resources: Resources) -> Sample:
    return Sample(
        document, Spans.of((poi.start, poi.end) for poi in pois), pois, build_context(document, pois, resources)
    )


def pois_of(judgment: Judgment, kind: str) -> list[Poi]:
    marks = (mark for mark in judgment.marks if mark.kind == kind)
    return [
        Poi(*m.core or (m.start, m.end), m.value, m.currency, m.unit, kind, m.element, None, m.properties)
        for m in marks
    ]


def describe(judgment: Judgment, resources: Resources) -> Judgment:
    findings = list(judgment.findings)
    for plugin, answer in resources.plugins.answers("describe_document", judgment=judgment, resources=resources):
        with blaming(plugin, "describe_document"):
            findings += checked_findings(answer, len(judgment.sentences), plugin)
    models = dict.fromkeys([*judgment.models, *(finding.model for finding in findings if finding.model)])
    return replace(judgment, findings=findings, models=list(models))


def split_sentences(document: Document, resources: Resources) -> Steps[tuple[str, Spans]]:
    """Split a document into sentences, and return the name of the plugin that did so with their spans."""
    plugin, answer = yield from resources.plugins.first_later("split_sentences", document=document, resources=resources)
    with blaming(plugin, "split_sentences"):
        return plugin, checked_sentences(document, () if answer is None else answer)


def build_context(document: Document, pois: Sequence[Poi], resources: Resources) -> list[Context]:
    """Ask the plugins for the context of each pattern of interest. If none answers, the contexts are empty."""
    if not pois:
        return []
    plugin, answer = resources.plugins.first("build_context", document=document, pois=pois, resources=resources)
    if answer is None:
        nothing = Spans.of(()).starts
        return [Context(document.tokens, nothing, nothing)] * len(pois)
    with blaming(plugin, "build_context"):
        contexts = list(answer)
        if len(contexts) != len(pois) or not all(isinstance(context, Context) for context in contexts):
            raise ValueError(f"one Context was expected for each of {len(pois)} patterns")
        return contexts


def label_sentences(
    document: Document, splitter: str, spans: Spans, resources: Resources, models: list[str]
) -> Steps[Sentences]:
    """Give the sentences their roles, and add the model that did so to `models`."""
    plugin, answer = "", None
    if len(spans):
        plugin, answer = yield from resources.plugins.first_later(
            "label_sentences", document=document, sentences=spans, resources=resources
        )
    if answer is None:
        return Sentences(document.text, spans, [None] * len(spans), [None] * len(spans), [splitter] * len(spans))
    with blaming(plugin, "label_sentences"):
        scores = Scores.of(answer)
        taxonomy = scores.taxonomy or resources.taxonomy_for(ROLE, document)
        checked_scores(scores, len(spans), taxonomy)
    models += filter(None, [scores.model])
    concepts = [taxonomy.concepts[label] for label in scores.labels]
    return Sentences(
        document.text,
        spans,
        [concepts[column] for column in scores.probabilities.argmax(1).tolist()],
        scores.probabilities.max(1).astype(float).round(2).tolist(),
        [plugin] * len(spans),
    )


def _classify(
    document: Document,
    sentences: Sentences,
    found: Sequence[tuple[str, Poi]],
    resources: Resources,
    models: list[str],
) -> Steps[list[Mark]]:
    """Classify patterns of interest that are all of one kind."""
    pois = [poi.narrowed() for _, poi in found]
    taxonomy = resources.taxonomy_for(pois[0].kind, document)
    # Each verdict is the class to write, its probability and the likeliest class.
    verdicts: Sequence[tuple[Concept, float | None, Concept]] = [(taxonomy.root, None, taxonomy.root)] * len(pois)
    properties: Sequence[Mapping[str, str]] = [{}] * len(pois)
    if not all(poi.label for poi in pois):
        contexts = build_context(document, pois, resources)
        given = {"document": document, "sentences": sentences, "pois": pois, "contexts": contexts}
        plugin, answer = yield from resources.plugins.first_later(
            "classify", **given, taxonomy=taxonomy, resources=resources
        )
        if answer is not None:
            with blaming(plugin, "classify"):
                scores = checked_scores(answer, len(pois), taxonomy)
                fields = [checked_properties(each, resources.kinds.get(taxonomy.kind)) for each in scores.properties]
            models += filter(None, [scores.model])
            verdicts = taxonomy.climb(scores.labels, scores.probabilities, resources.settings.min_confidence)
            properties = fields or properties
    for plugin, label in dict.fromkeys((plugin, poi.label) for plugin, poi in found if poi.label):
        with blaming(plugin, "find_patterns"):
            checked_class(label, taxonomy)
    marks = []
    for (plugin, poi), (concept, confidence, best), more in zip(found, verdicts, properties, strict=True):
        if poi.label:
            concept, confidence = taxonomy.concepts[poi.label], None
        marks.append(
            Mark(
                start=poi.start,
                end=poi.end,
                text=document.text[poi.start : poi.end],
                concept=concept,
                by=plugin,
                element=poi.element,
                value=poi.value,
                currency=poi.currency,
                unit=poi.unit,
                confidence=confidence and round(confidence, 2),
                best=None if poi.label or best is concept else best.name,
                properties={**poi.properties, **more} if more else poi.properties,
                core=poi.core,
            )
        )
    return marks
