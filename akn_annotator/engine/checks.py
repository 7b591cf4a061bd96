"""Checks on what plugins return. Whatever passes can be written without harm to the judgment."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from decimal import Decimal
from operator import index
from typing import Any

import numpy as np

from ..errors import PluginError, advice
from ..marks.judgment import Finding
from ..marks.kinds import ELEMENTS, NAME, QUANTITY, RESERVED, MarkKind, as_text, as_type
from ..marks.patterns import Poi
from ..models.scores import Scores
from ..taxonomy.tree import Concept, Taxonomy
from ..text.document import Document
from ..text.spans import Spans

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_CURRENCY = re.compile("[A-Z]{3}")


@contextmanager
def blaming(plugin: str, hook: str) -> Iterator[None]:
    try:
        yield
    except (AttributeError, TypeError, ValueError, OverflowError) as error:
        raise PluginError(f"plugin {plugin} gave a wrong answer to {hook}: {error}") from error


def _require(holds: object, message: str, *details: object) -> None:
    """Raise ValueError unless the condition holds. The message is formatted only on failure."""
    if not holds:
        raise ValueError(message.format(*details))


def _inside_blocks(document: Document, spans: Spans) -> Spans:
    """Trim white space from the spans. Raises ValueError unless each has text and lies inside one block."""
    blocks = document.block_spans
    wrong = (spans.starts < 0) | (spans.ends > len(document.text)) | (spans.starts >= spans.ends)
    if wrong.any():
        raise ValueError(
            f"the span {spans[int(wrong.argmax())]} is out of range: the text has {len(document.text)} characters"
        )
    trimmed = document.trim(spans)
    wrong = (trimmed.starts == trimmed.ends) | (trimmed.ends > blocks.ends[blocks.locate(trimmed.starts)])
    if wrong.any():
        raise ValueError(f"the span {spans[int(wrong.argmax())]} is blank or runs past the end of its block")
    return trimmed


def checked_sentences(document: Document, answer: Any) -> Spans:
    spans = _inside_blocks(document, Spans.of(answer))
    _require((spans.starts[1:] >= spans.ends[:-1]).all(), "the sentences overlap or are out of order")
    return spans


def checked_scores(answer: Any, rows: int, taxonomy: Taxonomy, *, independent: bool = False) -> Scores:
    """Check a plugin's scores. Each row's probabilities must add up to 1 at most, unless they are `independent`."""
    scores = Scores.of(answer)
    values = scores.probabilities
    _require(values.shape == (rows, len(scores.labels)), "{} rows of scores for {} items", len(values), rows)
    sums = values if independent else values @ np.ones(len(scores.labels), values.dtype)
    is_sound = scores.labels and values.min() >= 0 and sums.max() <= 1.001
    _require(is_sound, "each row needs a label, or probabilities from 0 to 1 that add up to 1 at most")
    for label in set(scores.labels) - taxonomy.concepts.keys():
        checked_class(label, taxonomy)
    _require(len(scores.properties) in (0, rows), "{} sets of properties for {} items", len(scores.properties), rows)
    return scores


def checked_class(label: str, taxonomy: Taxonomy) -> Concept:
    if label not in taxonomy.concepts:
        raise ValueError(
            f"{label!r} is not a class of the taxonomy {taxonomy.name}; {advice(str(label), taxonomy.concepts)}"
        )
    return taxonomy.concepts[label]


def checked_pois(document: Document, answer: Any, kinds: Mapping[str, MarkKind]) -> list[Poi]:
    """Check a plugin's patterns of interest. Each gets its kind's element, a trimmed span and text properties."""
    pois: list[Poi] = []
    for poi in answer:
        _require(isinstance(poi, Poi), "a Poi was expected, not {!r}", poi)
        _require(NAME.fullmatch(poi.kind), "the kind {!r} is not a name of letters, digits and hyphens", poi.kind)
        kind = kinds.get(poi.kind)
        if poi.properties or (kind and poi.element == QUANTITY != kind.element):
            element = kind.element if kind and poi.element == QUANTITY else poi.element
            texts = checked_properties(poi.properties, kind)
            if element != poi.element or texts != poi.properties:
                poi = replace(poi, element=element, properties=texts)
        _require(poi.element in ELEMENTS, "{!r} is not one of {}", poi.element, ELEMENTS)
        _require(not (poi.currency and poi.unit), "a quantity has a currency or a unit, not both")
        _require(
            poi.currency is None or _CURRENCY.fullmatch(poi.currency), "{!r} is not an ISO 4217 code", poi.currency
        )
        check_value(poi.element, poi.value)
        _check_texts(poi.unit)
        pois.append(poi)
    if not pois:
        return pois
    spans = _inside_blocks(document, Spans.of((index(poi.start), index(poi.end)) for poi in pois))
    return [
        poi if (start, end) == (poi.start, poi.end) else replace(poi, start=start, end=end)
        for poi, (start, end) in zip(pois, spans, strict=True)
    ]


def check_value(element: str, value: Decimal | str | None) -> None:
    """Raise ValueError unless the element can hold the value."""
    if element == QUANTITY:
        exact = value is None or (isinstance(value, Decimal) and value.is_finite() and abs(value.adjusted()) < 100)
        _require(exact, "a quantity's value is a finite Decimal or None, not {!r}", value)
    elif element == "date":
        _require(date.fromisoformat(str(value)).isoformat() == value, "{!r} is not a date as YYYY-MM-DD", value)
    else:
        _require(value or element != "ref", "a ref needs an address as its value")
        _check_texts(None if value is None else str(value))


def checked_properties(properties: Mapping[str, Any], kind: MarkKind | None) -> dict[str, str]:
    """Check properties and return them as text, without the None values. An undeclared one must be text already."""
    texts = {}
    for name, value in properties.items():
        _require(NAME.fullmatch(name) and name not in RESERVED, "{!r} cannot name a property", name)
        if value is not None:
            texts[name] = as_text(as_type(as_text(value), kind.fields[name])) if kind and name in kind.fields else value
            _check_texts(texts[name])
    return texts


def checked_findings(answer: Any, sentences: int, plugin: str) -> list[Finding]:
    findings: Sequence[Finding] = list(answer)
    for finding in findings:
        _require(isinstance(finding.concept, Concept), "a finding's concept must be a Concept")
        _require(0 <= (finding.confidence or 0) <= 1, "the confidence {} is not between 0 and 1", finding.confidence)
        _check_texts(finding.value, finding.explanation)
    return [replace(each, evidence=checked_evidence(each.evidence, sentences), by=plugin, task="") for each in findings]


def checked_evidence(evidence: Sequence[int], sentences: int) -> list[int]:
    outside = [number for number in map(index, evidence) if not 0 <= number < sentences]
    _require(not outside, "the evidence {} is out of range: there are {} sentences", outside, sentences)
    return list(map(index, evidence))


def _check_texts(*texts: str | None) -> None:
    for text in texts:
        if text is not None and (not isinstance(text, str) or _NOT_XML.search(text)):
            raise ValueError(f"XML cannot hold {text!r}")
