"""Put a judgment's marks into its XML."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from decimal import Decimal
from itertools import count, pairwise
from typing import NamedTuple

import numpy as np
from lxml import etree
from lxml.etree import _Element as Element

from ..judgment import REVIEW, Judgment, Mark
from ..spans import Spans
from ..taxonomy import Concept
from .dialects import BY, OURS
from .identifiers import Identifiers
from .parse import Parsed
from .references import References, ours, probability
from .view import View
from .walk import remap
from .wrap import cut_at, wrap

SENTENCE, REJECTED = "sentence", "rejected"
ROLE_PREFIX = "role-"
VALUE_ATTRIBUTES = {"quantity": "normalized", "date": "date"}
CONTINUES = f"{{{OURS}}}continues"

_OUR = f"{{{OURS}}}"
_ESCAPES = str.maketrans({sign: f"&#{ord(sign)};" for sign in '<&"\t\n\r'})
_NEEDS_ESCAPES = re.compile('[<&"\t\n\r]')


class _Layer(NamedTuple):
    """Disjoint marks in the order of the text, in parallel columns."""

    spans: Spans
    names: Sequence[str]
    attributes: Sequence[str]
    """Spelt as in a start tag."""
    later_attributes: Sequence[str]
    """Those of any fragment after the first."""


class Writer:
    """Writes the judgments of one file, which must hold no marks of ours."""

    def __init__(self, parsed: Parsed, *, declared_by_publisher: bool) -> None:
        self._parsed = parsed
        self._dialect = parsed.dialect
        self._identifiers = Identifiers(parsed)
        self._declared_by_publisher = declared_by_publisher
        self._prefix = parsed.our_prefix or _declare(parsed)
        # When lxml moves an element, it may swap one prefix of a namespace for another.
        declarations = {(prefix, uri) for prefix, uri in parsed.declarations if uri != OURS}
        self._enclose = len({uri for _, uri in declarations}) == len(declarations)

    def write(self, view: View, judgment: Judgment) -> None:
        references = References(self._parsed, view.element, self._identifiers)
        self._write_marks(view, judgment, references)
        self._write_sentences(view, judgment, references)
        language = judgment.document.language
        facts = {
            "models": " ".join(judgment.models) or None,
            "language": None if language == view.declared_language else language,
            "namespace": "declared" if self._declared_by_publisher else None,
        }
        references.write(judgment.findings, facts)

    def _write_marks(self, view: View, judgment: Judgment, references: References) -> None:
        items: list[tuple[int, int, Mark | None]] = [(mark.start, mark.end, mark) for mark in judgment.marks]
        items += [(start, end, None) for start, end in judgment.rejected]
        items.sort(key=lambda item: item[0])

        rejected = {"name": REJECTED, BY: REVIEW}
        first, later = (
            [self._spell(_mark_attributes(mark, references, first) if mark else rejected) for *_, mark in items]
            for first in (True, False)
        )
        names = [mark.element if mark else "inline" for *_, mark in items]
        blocks = view.flat.blocks
        for index in self._wrap_all(view, _Layer(Spans.of(item[:2] for item in items), names, first, later)):
            blocks[index] = remap(blocks[index], self._dialect)

    def _write_sentences(self, view: View, judgment: Judgment, references: References) -> None:
        sentences = judgment.sentences
        roles = {}
        for key, concept in {id(concept): concept for concept in sentences.concepts}.items():
            role = {"class": ROLE_PREFIX + _class(concept), "refersTo": references.link(concept)} if concept else {}
            roles[key] = self._spell({"name": SENTENCE, **role})
        stamps = {stamp: self._spell({BY: stamp}) for stamp in set(sentences.stamps)}
        confidences = {value: _confidence(self._prefix, value) for value in set(sentences.confidences)}
        attributes = [
            f"{roles[id(concept)]}{stamps[stamp]}{confidences[confidence]}"
            for concept, stamp, confidence in zip(
                sentences.concepts, sentences.stamps, sentences.confidences, strict=True
            )
        ]
        evidence = defaultdict(list)
        for finding in judgment.findings:
            for index in finding.evidence:
                evidence[index].append(references.link(finding.concept))
        for index, links in evidence.items():
            attributes[index] += self._spell(ours({"evidence": " ".join(links)}))
        self._wrap_all(view, _Layer(sentences.spans, ["inline"] * len(sentences), attributes, attributes))

    def _spell(self, attributes: Mapping[str, str]) -> str:
        return "".join(
            f' {name.replace(_OUR, f"{self._prefix}:")}="{value.translate(_ESCAPES)}"'
            for name, value in attributes.items()
        )

    def _elements(self, names: Sequence[str], identifiers: Sequence[str], attributes: Sequence[str]) -> list[Element]:
        """Empty elements of ours. The parser makes a batch of them three times as fast as `SubElement`."""
        if _NEEDS_ESCAPES.search("".join(identifiers)):
            identifiers = [identifier.translate(_ESCAPES) for identifier in identifiers]
        key = self._dialect.identifier
        tags = "".join([f'<{n} {key}="{i}"{a}/>' for n, i, a in zip(names, identifiers, attributes, strict=True)])
        batch = f'<batch xmlns="{self._dialect.namespace}" xmlns:{self._prefix}="{OURS}">{tags}</batch>'
        return list(etree.fromstring(batch.encode()))

    def _wrap_all(self, view: View, layer: _Layer) -> Sequence[int]:
        """Give the indexes of the blocks that changed."""
        if not len(layer.spans):
            return ()
        flat = view.flat
        raw = view.plain.to_raw(layer.spans)
        owners = np.searchsorted(flat.starts, raw.starts, side="right") - 1
        anchors = flat.anchors
        stems = [f"{anchors[owner]}__{name}_" for owner, name in zip(owners.tolist(), layer.names, strict=True)]
        identifiers = self._identifiers.numbered(stems)
        elements = self._elements(layer.names, identifiers, layer.attributes)
        current = -1

        def fragment(mark: int) -> Element:
            nonlocal current
            if mark != current:
                current = mark
                return elements[mark]
            attributes = layer.later_attributes[mark] + self._spell({CONTINUES: f"#{identifiers[mark]}"})
            return self._elements([layer.names[mark]], self._identifiers.numbered([stems[mark]]), [attributes])[0]

        pieces = list(zip(raw.starts.tolist(), raw.ends.tolist(), count()))
        obstructed = np.searchsorted(flat.barriers, raw.starts) < np.searchsorted(flat.barriers, raw.ends)
        to_cut = set(owners[obstructed].tolist())
        firsts = np.flatnonzero(np.diff(owners, prepend=-1))
        changed: list[int] = owners[firsts].tolist()
        for index, (low, high) in zip(changed, pairwise([*firsts.tolist(), len(pieces)]), strict=True):
            own = cut_at(flat.barriers, pieces[low:high]) if index in to_cut else pieces[low:high]
            wrap(flat.blocks[index], flat.raw, own, fragment, self._enclose)
        return changed


def _confidence(prefix: str, value: float | None) -> str:
    return "" if value is None else f' {prefix}:confidence="{probability(value)}"'


def _class(concept: Concept) -> str:
    return "_".join(concept.name.split())


def _mark_attributes(mark: Mark, references: References, first: bool) -> dict[str, str]:
    attributes = {"class": _class(mark.concept), "refersTo": references.link(mark.concept)}
    if mark.element == "entity":
        attributes["name"] = mark.concept.kind
    # The schema wants a date on every fragment; any other value stands once, so that no total counts it twice.
    if mark.value is not None and (first or mark.element == "date"):
        value = f"{mark.value:f}" if isinstance(mark.value, Decimal) else mark.value
        attributes[VALUE_ATTRIBUTES.get(mark.element, f"{{{OURS}}}value")] = value
    if not first:
        return attributes | {BY: mark.by}
    details = {"currency": mark.currency, "unit": mark.unit, "by": mark.by}
    return attributes | ours(
        {**details, "confidence": probability(mark.confidence), "best": mark.best, **mark.properties}
    )


def _declare(parsed: Parsed) -> str:
    """Declare our namespace on the root, with a prefix that the publisher uses nowhere."""
    used = {prefix for prefix, _ in parsed.declarations}
    prefix = next(name for number in count(1) if (name := "ann" + (str(number) if number > 1 else "")) not in used)
    # lxml cannot add a declaration as such, but leaves behind the one that an attribute needed.
    etree.register_namespace(prefix, OURS)
    parsed.root.set(BY, "")
    del parsed.root.attrib[BY]
    return prefix
