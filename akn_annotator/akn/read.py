"""The one reader of annotated XML. It joins fragments back into whole sentences and amounts."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import compress
from typing import NamedTuple
from urllib.parse import unquote

import numpy as np
from lxml.etree import _Element as Element

from ..errors import InputError
from ..files.reading import Source
from ..marks.judgment import REVIEW, Finding, Judgment, Label, Mark, Sentences, review_stamp
from ..marks.kinds import AMOUNT, QUANTITY, SENTENCE, VALUE_ATTRIBUTES
from ..taxonomy.tree import Concept
from ..text.spans import Spans
from .dialects import BY, OURS, local_name
from .parse import Parsed, parse
from .references import probability
from .strip import stamps
from .view import View, view
from .walk import Node
from .write import REJECTED

_OUR = f"{{{OURS}}}"
_OUR_LENGTH = len(_OUR)
_CONTINUES, _CONFIDENCE = f"{_OUR}continues", f"{_OUR}confidence"
_PROBABILITIES = {probability(hundredths / 100): hundredths / 100 for hundredths in range(101)}
_ANY = "\0"
"""Stands for any confidence. No attribute can have this value."""


class _Tag(NamedTuple):
    """What the attributes of one of our `inline` elements say."""

    name: str | None
    concept: Concept | None
    confidence: float | None
    by: str
    evidence: list[str]
    continues: bool
    kind: str
    labels: Mapping[str, Label]


def read(source: Source, *, name: str | None = None, styles: bool = False) -> list[Judgment]:
    """Read the judgments in a file, with any marks of ours that they have. The file is not validated.

    `styles` fills in each document's `styling`.
    """
    parsed = parse(source, name)
    return [read_judgment(parsed, element, styles=styles) for element in parsed.judgments]


def has_reviews(parsed: Parsed) -> bool:
    path = f"//@ann:*[. = '{REVIEW}'] | //ann:finding[@by = '{REVIEW}']"
    return parsed.is_marked and bool(parsed.root.xpath(path, namespaces={"ann": OURS}))


def read_judgment(parsed: Parsed, element: Element, *, styles: bool = False) -> Judgment:
    stamp = next((_our_attributes(found) for found in stamps(parsed, element)), {})
    seen = view(element, parsed, language=stamp.get("language"), tables=True, styles=styles)
    reader = _MarkupReader(parsed, seen)
    try:
        sentences, rejected, evidence = reader.inlines()
        marks, findings = reader.marks(), reader.findings(evidence)
    except KeyError as error:
        cause = f"refersTo {error} has no entry in <references>; strip the file and annotate it again"
        raise InputError(cause, parsed.name, reader.at.sourceline) from error
    except (ValueError, ArithmeticError) as error:
        raise InputError("a value or confidence is not a number", parsed.name, reader.at.sourceline) from error
    return Judgment(seen.document, sentences, marks, rejected, findings, stamp.get("models", "").split())


def read_identifiers(parsed: Parsed, element: Element) -> dict[tuple[str, int], list[str]]:
    """Return the identifiers of each sentence's and mark's fragments, keyed by element name and start offset."""
    seen = view(element, parsed)
    nodes = sorted((n for n in seen.flat.generic + seen.flat.meaningful if n[0].get(BY)), key=lambda node: node[1])
    found: dict[tuple[str, int], list[str]] = {}
    by_link: dict[str, list[str]] = {}
    for (mark, *_), (start, _) in zip(nodes, seen.plain.to_plain(Spans.of(n[1:3] for n in nodes)), strict=True):
        key = SENTENCE if mark.get("name") == SENTENCE else local_name(mark.tag), start
        fragments = by_link.get(mark.get(_CONTINUES, "")) or found.setdefault(key, [])
        fragments.append(mark.get(parsed.dialect.identifier, ""))
        by_link[f"#{fragments[0]}"] = fragments
    return found


class _MarkupReader:
    def __init__(self, parsed: Parsed, seen: View) -> None:
        self.seen, self.dialect = seen, parsed.dialect
        self.at = seen.element
        """The element being read, for errors."""
        entries = self.find("references", f"TLCConcept[@{BY}]")
        self.concepts = {f"#{entry.get(self.dialect.identifier)}": _concept(entry) for entry in entries}
        self.classes = {(concept.kind, concept.name): concept for concept in self.concepts.values()}
        implied = (_concept(entry) for entry in entries if entry.get(f"{_OUR}implied"))
        self.implied = {concept.kind: concept.name for concept in implied}
        """For each task, the label that a mark has if it names none."""

    def find(self, *path: str) -> list[Element]:
        return self.seen.element.findall("/".join(map(self.dialect.tag, ["meta", *path])))

    def inlines(self) -> tuple[Sentences, dict[tuple[int, int], str], dict[str, list[int]]]:
        """The sentences, the rejected spans, and the indexes of the sentences that support each finding."""
        nodes, tags, confidences = self.tags()
        firsts, spans = self.join(nodes, [tag.continues for tag in tags])
        tags, confidences = [tags[index] for index in firsts], [confidences[index] for index in firsts]
        is_sentence = np.array([tag.name == SENTENCE for tag in tags], np.bool_)
        rejected = {
            spans[at]: tags[at].kind for at in np.flatnonzero(~is_sentence).tolist() if tags[at].name == REJECTED
        }
        tags = list(compress(tags, is_sentence.tolist()))
        evidence = defaultdict(list)
        labels, starts = {}, spans.starts[is_sentence]
        for index, tag in enumerate(tags):
            if tag.labels:
                labels[int(starts[index])] = tag.labels
            for link in tag.evidence:
                evidence[link].append(index)
        sentences = Sentences(
            self.seen.document.text,
            Spans(starts, spans.ends[is_sentence]),
            [tag.concept for tag in tags],
            list(compress(confidences, is_sentence.tolist())),
            [tag.by for tag in tags],
            labels,
        )
        return sentences, rejected, evidence

    def tags(self) -> tuple[list[Node], list[_Tag], list[float | None]]:
        """Our `inline` elements, with what each says, and its confidence."""
        # Thousands of sentences differ only in the identifier, which we write first, and the confidence, which is last.
        known: dict[tuple[str, ...], _Tag] = {}
        nodes, tags, confidences = [], [], []
        for node in self.seen.flat.generic:
            values = node[0].values()
            if (confidence := _PROBABILITIES.get(values[-1]) if values else None) is not None:
                values[-1] = _ANY
            if not (tag := known.get(key := tuple(values[1:]))):
                if not (tag := self.tag(node[0])):
                    continue
                names = node[0].keys()
                if names[0] == self.dialect.identifier and (confidence is None or names[-1] == _CONFIDENCE):
                    known[key] = tag
                confidence = None
            nodes.append(node)
            tags.append(tag)
            confidences.append(tag.confidence if confidence is None else confidence)
        return nodes, tags, confidences

    def tag(self, element: Element) -> _Tag | None:
        self.at = element
        if not (by := (facts := _our_attributes(element)).get("by")):
            return None
        link, evidence = element.get("refersTo"), facts.get("evidence", "").split()
        concept, confidence = self.concepts[link] if link else None, _number(facts.get("confidence"))
        by, continues, kind = _stamp(by, facts.get("reviewer")), bool(facts.get("continues")), facts.get("kind", AMOUNT)
        return _Tag(element.get("name"), concept, confidence, by, evidence, continues, kind, self.take_labels(facts))

    def take_labels(self, facts: dict[str, str]) -> dict[str, Label]:
        """Remove the attributes that hold the labels of tasks from `facts`, and return those labels."""
        labels = {}
        for task in [name.removesuffix("-by") for name in facts if name.endswith("-by")]:
            if concept := self.classes.get((task, facts.get(task) or self.implied.get(task, ""))):
                confidence, by = _number(facts.pop(f"{task}-confidence", None)), facts.pop(f"{task}-by")
                by = _stamp(by, facts.pop(f"{task}-reviewer", None))
                labels[task] = Label(concept, confidence, by, is_implied=facts.pop(task, None) is None)
        return labels

    def marks(self) -> list[Mark]:
        nodes = [node for node in self.seen.flat.meaningful if node[0].get(BY)]
        firsts, spans = self.join(nodes, [bool(node[0].get(_CONTINUES)) for node in nodes])
        # Where two marks have the same span, the walk lists the inner one first.
        rows = sorted(zip(firsts, spans, strict=True), key=lambda row: (row[1][0], -row[1][1], -row[0]))
        return [self.mark(nodes[index][0], *span) for index, span in rows]

    def mark(self, element: Element, start: int, end: int) -> Mark:
        self.at = element
        facts, name = _our_attributes(element), local_name(element.tag)
        value = element.get(VALUE_ATTRIBUTES[name]) if name in VALUE_ATTRIBUTES else facts.pop("value", None)
        return Mark(
            start=start,
            end=end,
            text=self.seen.document.text[start:end],
            concept=self.concepts[element.get("refersTo", "")],
            by=_stamp(facts.pop("by"), facts.pop("reviewer", None) if element.get(BY) == REVIEW else None),
            element=name,
            value=Decimal(value) if name == QUANTITY and value is not None else value,
            currency=facts.pop("currency", None),
            unit=facts.pop("unit", None),
            confidence=_number(facts.pop("confidence", None)),
            best=facts.pop("best", None),
            labels=self.take_labels(facts),
            properties=facts,
        )

    def findings(self, evidence: Mapping[str, list[int]]) -> list[Finding]:
        findings = []
        for holder in self.find("analysis", "otherAnalysis"):
            for self.at in holder.iterchildren(f"{_OUR}finding"):
                link, get = self.at.get("refersTo", ""), self.at.get
                details = get("value"), _number(get("confidence")), evidence.get(link, []), get("explanation")
                by = _stamp(get("by", ""), get("reviewer"))
                findings.append(Finding(self.concepts[link], *details, by=by, task=get("task", "")))
        return findings

    def join(self, nodes: Sequence[Node], later: Sequence[bool]) -> tuple[list[int], Spans]:
        """Join fragments into marks. Return each mark's first fragment's index and its whole span, in text order."""
        starts, ends = (np.array([node[column] for node in nodes], np.int64) for column in (1, 2))
        is_first = np.ones(len(nodes), np.bool_)
        identifier = self.dialect.identifier
        leaders: dict[str | None, int] = {}
        searched = 0
        for index in compress(range(len(nodes)), later):
            # The first fragment is nearly always the previous element, so other identifiers are read only on a miss.
            link = nodes[index][0].get(_CONTINUES, "")[1:]
            leaders[nodes[index - 1][0].get(identifier)] = index - 1
            if link not in leaders:
                leaders |= {nodes[at][0].get(identifier): at for at in range(searched, index)}
                searched = index
            if leaders.get(link, -1) >= 0:
                ends[leaders[link]], is_first[index] = ends[index], False
        firsts = np.flatnonzero(is_first)
        firsts = firsts[np.argsort(starts[firsts], kind="stable")]
        return firsts.tolist(), self.seen.plain.to_plain(Spans(starts[firsts], ends[firsts]))


def _our_attributes(element: Element) -> dict[str, str]:
    return {name[_OUR_LENGTH:]: value for name, value in element.items() if _OUR in name}


def _stamp(by: str, reviewer: str | None) -> str:
    return review_stamp(reviewer) if reviewer and by == REVIEW else by


def _concept(entry: Element) -> Concept:
    return _described(tuple(entry.items()))


@lru_cache(1024)
def _described(attributes: tuple[tuple[str, str], ...]) -> Concept:
    """Every judgment describes the same few classes."""
    get = dict(attributes).get
    *ancestors, name = map(unquote, get(f"{_OUR}path", "").split("/"))
    taxonomy, kind = get(f"{_OUR}taxonomy", ""), get(f"{_OUR}kind", "")
    return Concept(get("href", ""), name, taxonomy, kind, tuple(ancestors), {"en": get("showAs", name)})


def _number(text: str | None) -> float | None:
    return None if text is None else float(text)
