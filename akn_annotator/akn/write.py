"""Put a judgment's marks into its XML."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from itertools import count

import numpy as np
from lxml import etree
from lxml.etree import _Element as Element

from ..judgment import REVIEW, Judgment, Mark
from ..spans import Spans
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

Template = tuple[str, Element]
"""An element's local name, and an empty specimen of it to copy."""


class Writer:
    """Writes the judgments of one file, which must hold no marks of ours."""

    def __init__(self, parsed: Parsed, *, declared_by_publisher: bool) -> None:
        self._parsed = parsed
        self._dialect = parsed.dialect
        self._identifiers = Identifiers(parsed.root, parsed.dialect)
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

        def template(index: int, first: bool) -> Template:
            mark = items[index][2]
            if mark is None:
                return self._template("inline", {"name": REJECTED, BY: REVIEW})
            return self._template(mark.element, _mark_attributes(mark, references, first))

        blocks = view.flat.blocks
        for index in self._wrap_all(view, Spans.of(item[:2] for item in items), template):
            blocks[index] = remap(blocks[index], self._dialect)

    def _write_sentences(self, view: View, judgment: Judgment, references: References) -> None:
        sentences = judgment.sentences
        evidence: dict[int, str] = {}
        for finding in judgment.findings:
            for index in finding.evidence:
                evidence[index] = f"{evidence.get(index, '')} {references.link(finding.concept)}".lstrip()
        templates: dict[object, Template] = {}

        def template(index: int, first: bool) -> Template:
            concept, confidence = sentences.concepts[index], sentences.confidences[index]
            key = id(concept), confidence, sentences.stamps[index], evidence.get(index)
            if key not in templates:
                attributes = {"name": SENTENCE}
                if concept:
                    role = ROLE_PREFIX + "_".join(concept.name.split())
                    attributes |= {"class": role, "refersTo": references.link(concept)}
                attributes |= ours({"by": key[2], "confidence": probability(confidence), "evidence": key[3]})
                templates[key] = self._template("inline", attributes)
            return templates[key]

        self._wrap_all(view, sentences.spans, template)

    def _template(self, name: str, attributes: dict[str, str]) -> Template:
        attributes = {self._dialect.identifier: "", **attributes}
        namespaces = {self._parsed.root.prefix: self._dialect.namespace, self._prefix: OURS}
        return name, etree.Element(self._dialect.tag(name), attributes, namespaces)

    def _wrap_all(self, view: View, spans: Spans, template: Callable[[int, bool], Template]) -> Sequence[int]:
        """Wrap disjoint spans of the document, and give the indexes of the blocks that changed."""
        if not len(spans):
            return ()
        flat = view.flat
        raw = view.plain.to_raw(spans)
        owners = np.searchsorted([block[1] for block in flat.blocks], raw.starts, side="right") - 1
        firsts = np.flatnonzero(np.diff(owners, prepend=-1))
        changed: list[int] = owners[firsts].tolist()
        bounds = [*firsts.tolist(), len(spans)]
        pieces = list(zip(raw.starts.tolist(), raw.ends.tolist(), count()))
        obstructed = np.searchsorted(flat.barriers, raw.starts) < np.searchsorted(flat.barriers, raw.ends)
        to_cut = set(owners[obstructed].tolist())
        attribute, numbered = self._dialect.identifier, self._identifiers.numbered
        current, leader, anchor = -1, "", ""

        def fragment(mark: int) -> Element:
            nonlocal current, leader
            name, specimen = template(mark, mark != current)
            element: Element = specimen.__copy__()  # type: ignore[attr-defined]
            identifier = numbered(anchor, name)
            element.set(attribute, identifier)
            if mark == current:
                element.set(CONTINUES, f"#{leader}")
            else:
                current, leader = mark, identifier
            return element

        for index, low, high in zip(changed, bounds, bounds[1:], strict=False):
            anchor = flat.anchors[index]
            own = cut_at(flat.barriers, pieces[low:high]) if index in to_cut else pieces[low:high]
            if own:
                wrap(flat.blocks[index], flat.raw, own, fragment, enclose=self._enclose)
        return changed


def _mark_attributes(mark: Mark, references: References, first: bool) -> dict[str, str]:
    attributes = {"class": "_".join(mark.concept.name.split()), "refersTo": references.link(mark.concept)}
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
