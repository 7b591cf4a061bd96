"""What we add to `<meta>`: an entry for this tool (the stamp), the concepts that marks refer to, and findings."""

from collections.abc import Sequence
from functools import lru_cache

from lxml import etree
from lxml.etree import _Element as Element

from ..errors import InputError
from ..marks.judgment import REVIEW, Finding, reviewer_of
from ..marks.kinds import ROLE
from ..taxonomy.tree import Concept
from ..version import __version__
from .dialects import OURS, local_name
from .elements import Attributes, Elements
from .identifiers import Identifiers
from .parse import Parsed

FORMAT = 2
CORE = "core"
STAMP = "akn-annotator"
STAMP_HREF = "/akn/ontology/organization/akn-annotator"

# The schema's order for the children of <meta>, up to the last one that we write.
_ORDER = ["identification", "publication", "classification", "lifecycle", "workflow", "analysis"]
_ORDER += ["temporalData", "references"]


@lru_cache(256)
def probability(value: float | None) -> str | None:
    return None if value is None else f"{value:.2f}"


@lru_cache(256)
def stamp_attributes(by: str, prefix: str = "ann:") -> Attributes:
    """Return the attributes that say who made a mark, a label or a finding."""
    name = reviewer_of(by)
    return {f"{prefix}by": REVIEW, f"{prefix}reviewer": name} if name else {f"{prefix}by": by}


class References:
    """The concepts that one judgment's marks refer to, and its findings."""

    def __init__(self, parsed: Parsed, judgment: Element, identifiers: Identifiers, elements: Elements) -> None:
        meta = next(judgment.iterchildren(parsed.dialect.tag("meta")), None)
        if meta is None:
            raise InputError("the judgment has no <meta> to hold references", parsed.name, judgment.sourceline)
        self._meta = meta
        self._tag = parsed.dialect.tag
        self._identifiers, self._elements = identifiers, elements
        self._stamp = identifiers.named(STAMP)
        self._concepts: dict[tuple[str, str], tuple[Concept, str]] = {}
        self._implied: set[str] = set()

    def link(self, concept: Concept, *, is_implied: bool = False) -> str:
        """Return the value of `refersTo` for a concept, and remember the concept for `write`."""
        if (key := (concept.kind, concept.iri)) not in self._concepts:
            plain = concept.kind in (ROLE, concept.taxonomy)
            name = "-".join([concept.kind, *([] if plain else [concept.taxonomy]), concept.name])
            self._concepts[key] = concept, f"#{self._identifiers.named(name)}"
        if is_implied:
            self._implied.add(self._concepts[key][1])
        return self._concepts[key][1]

    def write(self, findings: Sequence[Finding], facts: Attributes) -> None:
        """Write the findings, the concepts, and the stamp with `facts` as its attributes. No white space is added."""
        if findings:
            holder = etree.SubElement(self._section("analysis"), self._tag("otherAnalysis"), source=f"#{self._stamp}")
            for finding in findings:
                attributes = {
                    "refersTo": self.link(finding.concept),
                    "value": finding.value,
                    "confidence": probability(finding.confidence),
                    "explanation": finding.explanation,
                    **stamp_attributes(finding.by, ""),
                    "task": finding.task or None,
                }
                etree.SubElement(holder, f"{{{OURS}}}finding", {k: v for k, v in attributes.items() if v is not None})
        shown = f"{STAMP} {__version__}"
        entries = {self._stamp: {"href": STAMP_HREF, "showAs": shown, "ann:by": CORE, **facts}}
        for concept, link in sorted(self._concepts.values(), key=lambda entry: entry[1]):
            # Record the class's ancestors, so that the file can be read without the taxonomy.
            path = "/".join([name.replace("%", "%25").replace("/", "%2F") for name in concept.path])
            place = {"ann:kind": concept.kind, "ann:taxonomy": concept.taxonomy, "ann:path": path}
            place |= {"ann:implied": "true"} if link in self._implied else {}
            entries[link[1:]] = {"href": concept.iri, "showAs": concept.label(), "ann:by": CORE, **place}
        names = ["TLCOrganization", *["TLCConcept"] * len(self._concepts)]
        serialised = [self._elements.serialise(attributes) for attributes in entries.values()]
        self._section("references").extend(self._elements.make(names, list(entries), serialised))

    def _section(self, name: str) -> Element:
        earlier = _ORDER[: _ORDER.index(name) + 1]
        place = max((at + 1 for at, child in enumerate(self._meta) if local_name(child.tag) in earlier), default=0)
        section = etree.SubElement(self._meta, self._tag(name), source=f"#{self._stamp}")
        self._meta.insert(place, section)
        return section
