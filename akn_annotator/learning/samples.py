"""Making samples from drafts, as annotation makes them from judgments."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from ..engine.resources import Resources
from ..engine.stages import label_sentences, mark_up, pois_of, sample_of_pois, split_sentences
from ..files.steps import finish
from ..marks.kinds import AMOUNT, JUDGMENT, SENTENCE
from ..marks.overlaps import keep_whole
from ..marks.patterns import Poi
from ..models.method import Sample
from ..models.tasks import Task
from ..text.document import Document, Metadata, Place
from ..text.spans import Spans
from .drafts import Draft, Item


def sample_of_draft(draft: Draft, task: Task, resources: Resources) -> Sample:
    kind = SENTENCE if task.target == JUDGMENT else task.target
    places = [Place("header" if index < draft.caption else "decision") for index in range(len(draft.texts))]
    given = [(item.paragraph, *(item.span or (0, len(draft.texts[item.paragraph])))) for item in draft.items]
    metadata = Metadata(language=draft.language, country=draft.country)
    document, spans = Document.from_texts(draft.texts, metadata, places, given)
    incomplete = draft.partial or any(item.span is None for item in draft.items)
    found = _found(document, kind, resources) if incomplete else []
    placed = _in_order([_place(item, *span, kind, found) for item, span in zip(draft.items, spans, strict=True)])
    rows: list[tuple[Poi, Item | None]] = list(placed)
    if draft.partial:
        rows += [(poi, None) for poi in found if not any(_overlap(poi, own) for own, _ in placed)]
        rows.sort(key=lambda row: row[0].start)
    pois = [poi for poi, _ in rows]
    spans = Spans.of((poi.start, poi.end) for poi in pois)
    sample = Sample(document, spans) if kind == SENTENCE else sample_of_pois(document, pois, resources)
    items = [item for _, item in rows]
    names = dict.fromkeys(name for item in items if item for name in item.related)
    related = {name: [item.related.get(name) if item else None for item in items] for name in names}
    labels: Sequence[str | None] = draft.verdicts or [item.label if item else None for item in items]
    sample = replace(sample, labels=labels, key=draft.key, caption=draft.caption, related=related)
    return sample if task.is_built_in or task.target == SENTENCE else _as_annotated(sample, task, resources)


def _as_annotated(sample: Sample, task: Task, resources: Resources) -> Sample:
    """Add what a plugin's task can read while annotating: the sentences with their roles, and the marks' fields."""
    document = sample.document
    with resources.without_notes():
        if task.target == JUDGMENT:
            return replace(sample, sentences=finish(label_sentences(document, "", sample.spans, resources, [])))
        judgment = finish(mark_up(document, resources))
    found = pois_of(judgment, task.target)
    nearest = Spans.of((poi.start, poi.end) for poi in found).locate(sample.spans.ends - 1).tolist()
    pois = [
        replace(poi, properties=found[at].properties) if at >= 0 and _overlap(poi, found[at]) else poi
        for poi, at in zip(sample.pois, nearest, strict=True)
    ]
    return replace(sample, pois=pois, sentences=keep_whole(judgment.sentences, sample.spans))


def _found(document: Document, kind: str, resources: Resources) -> list[Poi]:
    """Return the sentences or patterns that annotation would find in the document."""
    if kind == SENTENCE:
        return [Poi(start, end) for start, end in finish(split_sentences(document, resources))[1]]
    with resources.without_notes():  # Notes about a missing model are of no use while training one.
        return pois_of(finish(mark_up(document, resources)), kind)


def _overlap(one: Poi, other: Poi) -> bool:
    return one.start < other.end and other.start < one.end


def _place(item: Item, start: int, end: int, kind: str, found: Sequence[Poi]) -> tuple[Poi, Item]:
    """Make the item's pattern. What the data leaves out is taken from the pattern found at its place."""
    if start >= end:
        raise item.origin.error("the labelled span is blank; check its offsets")
    value = None if kind == AMOUNT and not isinstance(item.value, Decimal) else item.value
    own = Poi(start, end, value, item.currency, item.unit, kind)
    under = [poi for poi in found if _overlap(poi, own)] if kind != SENTENCE else []
    if item.span is None and len(under) != 1:
        raise item.origin.error(
            f"{len(under)} patterns of the kind {kind} were found in the text, where one was expected; "
            'say which is meant, with its words in "amount" or with "start" and "end"'
        )
    if len(under) == 1:
        own = replace(
            under[0],
            value=under[0].value if value is None else value,
            currency=item.currency or under[0].currency,
            unit=item.unit or under[0].unit,
        )
    return own, item


def _in_order(placed: Sequence[tuple[Poi, Item]]) -> list[tuple[Poi, Item]]:
    """Sort the items by offset. An exact duplicate is dropped, and any other overlap is an error."""
    kept: list[tuple[Poi, Item]] = []
    for poi, item in sorted(placed, key=lambda pair: pair[0].start):
        if not kept or not _overlap(poi, kept[-1][0]):
            kept.append((poi, item))
        elif (poi, item.label) != (kept[-1][0], kept[-1][1].label):
            other = kept[-1][1]
            raise item.origin.error(
                f"the span labelled {item.label} overlaps one labelled {other.label} at {other.origin}; keep one"
            )
    return kept
