"""The HTML tags of a judgment's sentences, marks and labels, and the anchors by which links lead to them.

A tag only carries facts, as attributes. The page's scripts word them, and its style sheet shows them.
"""

from collections.abc import Collection, Iterator
from functools import lru_cache
from html import escape
from typing import NamedTuple

from ..corpus.sums import distinct_sums
from ..marks.judgment import Judgment, Label, Mark, Sentence, is_reviewed, reviewer_of
from ..marks.kinds import AMOUNT, SENTENCE
from ..marks.overlaps import depths
from ..text.spans import Spans
from .form import kind_of, value_text


class Layer(NamedTuple):
    """Disjoint stretches of the text, with the HTML that goes before and after each."""

    spans: Spans
    openings: list[str]
    closings: list[str]


def mark_anchor(mark: Mark) -> str:
    return f"m{mark.start}" + f"-{mark.kind}" * (mark.kind != AMOUNT)


def sentence_anchor(index: int) -> str:
    return f"s{index}"


def attributes(**values: object) -> str:
    return "".join(f' data-{name}="{escape(str(value))}"' for name, value in values.items() if value not in (None, ""))


def label_tag(kind: str, task: str, label: Label) -> str:
    """An empty element for the label of a task."""
    facts = attributes(kind=kind, field=task, taxonomy=label.concept.taxonomy, label=label.name, verdict=label.value)
    return f'<span class="label"{facts}{_standing(label.confidence, label.by)}></span>'


def sentence_layer(judgment: Judgment) -> Layer:
    sentences = judgment.sentences
    names = [concept.name if concept else "" for concept in sentences.concepts]
    tags = list(map(_sentence_tag, names, sentences.confidences, sentences.stamps))
    for index in {index for finding in judgment.findings for index in finding.evidence}:
        tags[index] = f'{tags[index].removesuffix(">")} id="{sentence_anchor(index)}">'
    for index in _struck_sentences(judgment):
        tags[index] = f"{tags[index].removesuffix('>')} data-struck>"
    closings = [_closing(each, SENTENCE) for each in sentences] if sentences.labels else ["</span>"] * len(sentences)
    return Layer(sentences.spans, tags, closings)


def mark_layers(judgment: Judgment, kinds: Collection[str]) -> Iterator[Layer]:
    """Yield a layer for each depth of nesting, from the outside in."""
    sums = {
        id(mark): number
        for number, found in enumerate(distinct_sums(judgment))
        for mark in found.mentions
        if len(found.mentions) > 1
    }
    rows = [
        (*span, f'<span class="mark"{attributes(kind=kind)} data-rejected>', "</span>")
        for span, kind in judgment.rejected.items()
    ]
    for mark in judgment.marks:
        kind = kind_of(mark, kinds)
        rows.append((mark.start, mark.end, _mark_tag(mark, kind, sums.get(id(mark))), _closing(mark, kind)))
    rows.sort(key=lambda row: (row[0], -row[1]))
    levels = depths(row[:2] for row in rows)
    for level in sorted(set(levels)):
        own = [row for row, depth in zip(rows, levels, strict=True) if depth == level]
        yield Layer(Spans.of(row[:2] for row in own), [row[2] for row in own], [row[3] for row in own])


def _struck_sentences(judgment: Judgment) -> list[int]:
    """Find the sentences that are struck through whole. Their roles would present them as the court's own words."""
    document, spans = judgment.document, judgment.sentences.spans
    if not len(document.struck):
        return []
    live = document.without_struck_ends(spans).within(spans)
    return [index for index, (first, last) in enumerate(live) if first == last]


@lru_cache(4096)
def _sentence_tag(role: str, confidence: float | None, by: str) -> str:
    return f'<span class="sentence"{attributes(label=role)}{_standing(confidence, by)}>'


def _closing(item: Sentence | Mark, kind: str) -> str:
    """The elements for an item's further labels and for a mark's fields, and the item's end tag."""
    fields = item.properties.items() if isinstance(item, Mark) else ()
    tags = [f'<span class="label"{attributes(kind=kind, field=name, label=text)}></span>' for name, text in fields]
    return "".join([*(label_tag(kind, task, label) for task, label in item.labels.items()), *tags, "</span>"])


def _mark_tag(mark: Mark, kind: str, repeated_sum: int | None) -> str:
    meaning = _meaning(kind, mark.concept.taxonomy, mark.concept.name, mark.currency, mark.unit, mark.best)
    own = attributes(value=value_text(mark.value), sum=repeated_sum)
    return f'<span class="mark" id="{mark_anchor(mark)}"{meaning}{own}{_standing(mark.confidence, mark.by)}>'


@lru_cache(4096)
def _meaning(kind: str, taxonomy: str, label: str, currency: str | None, unit: str | None, best: str | None) -> str:
    return attributes(kind=kind, taxonomy=taxonomy, label=label, currency=currency, unit=unit, best=best)


@lru_cache(4096)
def _standing(confidence: float | None, by: str) -> str:
    """A person's review is `data-reviewed`. A language model's is `data-checked`, with the model's name."""
    model = reviewer_of(by)
    return attributes(confidence=confidence, checked=model) + " data-reviewed" * (is_reviewed(by) and not model)
