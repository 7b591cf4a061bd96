"""Put a judgment's marks into its XML."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import count, pairwise
from typing import NamedTuple

import numpy as np
from lxml.etree import _Element as Element

from ..marks.judgment import REVIEW, Judgment, Label, Mark, reviewer_of
from ..marks.kinds import AMOUNT, SENTENCE, VALUE_ATTRIBUTES, as_text
from ..marks.overlaps import depths
from ..taxonomy.tree import Concept
from ..text.document import Place
from ..text.spans import Spans, run_starts
from .dialects import BY, OURS
from .elements import Attributes, Elements
from .identifiers import Identifiers
from .parse import Parsed
from .references import FORMAT, References, probability, stamp_attributes
from .rendering import SPACE, is_in_header, keep_blanks, keep_if_blank, may_move_in_header
from .view import View
from .walk import remap
from .wrap import MayMove, Wrapper, cut_at

REJECTED = "rejected"
ROLE_PREFIX = "role-"


class _Layer(NamedTuple):
    """Disjoint marks in the order of the text, in parallel columns."""

    spans: Spans
    names: Sequence[str]
    serialised: Sequence[str]
    serialise_later: Callable[[int], str]
    """Serialises the attributes for a mark's second and later fragments."""


class Writer:
    """Writes the judgments of one file, which must hold no marks of ours."""

    def __init__(self, parsed: Parsed, *, declared_by_publisher: bool) -> None:
        self._parsed = parsed
        self._identifiers = Identifiers(parsed)
        self._elements = Elements(parsed)
        self._declared_by_publisher = declared_by_publisher
        # When lxml moves an element, it may swap one prefix of a namespace for another.
        declarations = {(prefix, uri) for prefix, uri in parsed.declarations if uri != OURS}
        self._enclose = len({uri for _, uri in declarations}) == len(declarations)
        self._changed: list[Element] = []
        """The current judgment's elements whose blank text may need protection."""
        self._later: list[Element] = []
        """The second and later fragments of its marks."""

    def write(self, view: View, judgment: Judgment) -> None:
        references = References(self._parsed, view.element, self._identifiers, self._elements)
        nested = self._write_marks(view, judgment, references)
        self._write_sentences(view, judgment, references)
        keep_blanks(self._changed, self._parsed.dialect, self._spacer)
        keep_if_blank(self._later)
        self._changed, self._later = [], []
        language = judgment.document.language
        # A file is in the earliest format that can hold it, so that as many readers as possible open it.
        is_plain = not (nested or judgment.labels or any(mark.element == "ref" for mark in judgment.marks))
        is_plain = is_plain and not any(map(reviewer_of, {*judgment.sentences.stamps, *(m.by for m in judgment.marks)}))
        facts = {
            "ann:format": "1" if is_plain else str(FORMAT),
            "ann:models": " ".join(judgment.models) or None,
            "ann:language": None if language == view.declared_language else language,
            "ann:namespace": "declared" if self._declared_by_publisher else None,
        }
        references.write(judgment.findings, facts)

    def _write_marks(self, view: View, judgment: Judgment, references: References) -> bool:
        """Write the innermost marks first. True if any mark holds another."""
        items: list[tuple[int, int, Mark | str]] = [(*span, kind) for span, kind in judgment.rejected.items()]
        items += [(mark.start, mark.end, mark) for mark in judgment.marks]
        if not items:
            return False
        items.sort(key=lambda item: (item[0], -item[1]))
        levels = depths(item[:2] for item in items)
        for level in range(max(levels), -1, -1):
            layer = [item for item, depth in zip(items, levels, strict=True) if depth == level]

            def serialise(index: int, first: bool = False, layer: list[tuple[int, int, Mark | str]] = layer) -> str:
                return self._elements.serialise(_mark_attributes(layer[index][2], references, first))

            names = [mark.element if isinstance(mark, Mark) else "inline" for *_, mark in layer]
            serialised = [serialise(index, first=True) for index in range(len(layer))]
            changed = self._wrap_all(view, _Layer(Spans.of(item[:2] for item in layer), names, serialised, serialise))
            remap(view.flat, changed, self._parsed.dialect)
        return any(levels)

    def _write_sentences(self, view: View, judgment: Judgment, references: References) -> None:
        sentences, serialise = judgment.sentences, self._elements.serialise
        keys = list(map(id, sentences.concepts))
        roles = {
            key: serialise(_sentence_attributes(concept, references))
            for key, concept in dict(zip(keys, sentences.concepts, strict=True)).items()
        }
        stamps = {stamp: serialise(stamp_attributes(stamp)) for stamp in set(sentences.stamps)}
        confidences = self._elements.serialise_each("ann:confidence", map(probability, sentences.confidences))
        columns = map(roles.__getitem__, keys), map(stamps.__getitem__, sentences.stamps), confidences
        serialised = list(map("".join, zip(*columns, strict=True)))
        for index, sentence in enumerate(sentences if sentences.labels else ()):
            serialised[index] += serialise(_label_attributes(sentence.labels, references))
        evidence = defaultdict(list)
        for finding in judgment.findings:
            for index in finding.evidence:
                evidence[index].append(references.link(finding.concept))
        for index, links in evidence.items():
            serialised[index] += serialise({"ann:evidence": " ".join(links)})
        self._wrap_all(view, _Layer(sentences.spans, ["inline"] * len(sentences), serialised, serialised.__getitem__))

    def _wrap_all(self, view: View, layer: _Layer) -> Sequence[int]:
        """Write one layer of marks, and return the indexes of the blocks that changed."""
        if not len(layer.spans):
            return ()
        flat, anchors = view.flat, view.flat.anchors
        if " " in "".join(anchors):  # only in an invalid judgment, to which we must add no error
            anchors = [anchor.replace(" ", "_") for anchor in anchors]
        raw = view.plain.to_raw(layer.spans)
        owners = flat.starts.searchsorted(raw.starts, "right") - 1
        stems = [f"{anchors[owner]}__{name}_" for owner, name in zip(owners.tolist(), layer.names, strict=True)]
        identifiers = self._identifiers.numbered(stems)

        def later(mark: int) -> Element:
            serialised = layer.serialise_later(mark) + self._elements.serialise(
                {"ann:continues": f"#{identifiers[mark]}"}
            )
            identifier = self._identifiers.numbered([stems[mark]])
            self._later += self._elements.make([layer.names[mark]], identifier, [serialised])
            return self._later[-1]

        wrapper = Wrapper(flat.raw, self._elements.make(layer.names, identifiers, layer.serialised), later)
        pieces = list(zip(raw.starts.tolist(), raw.ends.tolist(), count()))
        barriers = np.array(flat.barriers, np.int64)
        to_cut = set(owners[barriers.searchsorted(raw.starts) < barriers.searchsorted(raw.ends)].tolist())
        firsts = run_starts(owners, step=0)
        changed: list[int] = owners[firsts].tolist()
        for index, (low, high) in zip(changed, pairwise([*firsts.tolist(), len(pieces)]), strict=True):
            own = cut_at(flat.barriers, pieces[low:high]) if index in to_cut else pieces[low:high]
            block = flat.blocks[index]
            wrapper.wrap(block, own, self._may_move(block[0], flat.places[index]) if block[3] else None)
        self._changed += wrapper.changed
        return changed

    def _may_move(self, block: Element, place: Place) -> MayMove | None:
        if not self._enclose:
            return lambda child: False
        may_be_header = place.part in ("header", "attachments")
        return may_move_in_header if may_be_header and is_in_header(block, self._parsed.dialect) else None

    def _spacer(self, mark: Element) -> Element:
        stem = f"{mark.get(self._parsed.dialect.identifier, '').rpartition('__')[0]}__{SPACE}_"
        serialised = self._elements.serialise({"name": SPACE, "ann:by": mark.get(BY), "xml:space": "preserve"})
        return self._elements.make(["inline"], self._identifiers.numbered([stem]), [serialised])[0]


def _class(concept: Concept) -> str:
    return "_".join(concept.name.split())


def _sentence_attributes(role: Concept | None, references: References) -> Attributes:
    if role is None:
        return {"name": SENTENCE}
    return {"name": SENTENCE, "class": ROLE_PREFIX + _class(role), "refersTo": references.link(role)}


def _mark_attributes(mark: Mark | str, references: References, first: bool) -> Attributes:
    """Return the attributes of a mark's fragment. A string in place of a mark is the kind of a rejected mark."""
    if isinstance(mark, str):
        return {"name": REJECTED, "ann:by": REVIEW, "ann:kind": None if mark == AMOUNT else mark}
    attributes: dict[str, str | None] = {"class": _class(mark.concept), "refersTo": references.link(mark.concept)}
    if mark.element == "entity":
        attributes["name"] = mark.concept.kind
    # The schema needs a date or href on every fragment. Other values go on the first only, so that they count once.
    if first or mark.element in ("date", "ref"):
        value = None if mark.value is None else as_text(mark.value)
        attributes[VALUE_ATTRIBUTES.get(mark.element, "ann:value")] = value
    if not first:
        return {**attributes, **stamp_attributes(mark.by)}
    attributes |= {"ann:currency": mark.currency, "ann:unit": mark.unit, **stamp_attributes(mark.by)}
    attributes |= {"ann:confidence": probability(mark.confidence), "ann:best": mark.best}
    attributes |= {f"ann:{name}": value for name, value in mark.properties.items()}
    return attributes | _label_attributes(mark.labels, references) if mark.labels else attributes


def _label_attributes(labels: Mapping[str, Label], references: References) -> dict[str, str | None]:
    attributes: dict[str, str | None] = {}
    for task, (concept, confidence, by, _, is_implied, _) in labels.items():
        # The entry tells a reader that the attribute is a label, and of which taxonomy.
        references.link(concept, is_implied=is_implied)
        attributes |= {
            f"ann:{task}": None if is_implied else concept.name,
            f"ann:{task}-confidence": probability(confidence),
            **stamp_attributes(by, f"ann:{task}-"),
        }
    return attributes
