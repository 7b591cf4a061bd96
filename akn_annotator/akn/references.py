"""What we add to `<meta>`: our stamp, the concepts that marks refer to, and findings."""

from collections.abc import Mapping, Sequence

from lxml import etree
from lxml.etree import _Element as Element

from ..errors import InputError
from ..records import Finding
from ..taxonomy import ROLE, Concept
from ..version import __version__
from .dialects import BY, OURS, local_name
from .identifiers import Identifiers
from .parse import Parsed

FORMAT = 1
CORE = "core"
STAMP = "akn-annotator"
STAMP_HREF = "/akn/ontology/organization/akn-annotator"

# The order of the children of <meta>, as far as ours.
_ORDER = ["identification", "publication", "classification", "lifecycle", "workflow", "analysis"]
_ORDER += ["temporalData", "references"]


def ours(attributes: Mapping[str, str | None]) -> dict[str, str]:
    """Put names in our namespace, leaving out those without a value."""
    return {f"{{{OURS}}}{name}": value for name, value in attributes.items() if value is not None}


def probability(value: float | None) -> str | None:
    return None if value is None else f"{value:.2f}"


class References:
    """Those of one judgment."""

    def __init__(self, parsed: Parsed, judgment: Element, identifiers: Identifiers) -> None:
        meta = judgment.find(parsed.dialect.tag("meta"))
        if meta is None:
            raise InputError("the judgment has no <meta> to hold references", parsed.name, judgment.sourceline)
        self._meta = meta
        self._tag = parsed.dialect.tag
        self._identifiers = identifiers
        self._stamp = identifiers.named(STAMP)
        self._concepts: dict[str, tuple[Concept, str]] = {}

    def link(self, concept: Concept) -> str:
        """The value of `refersTo` for the concept."""
        if concept.iri not in self._concepts:
            plain = concept.kind in (ROLE, concept.taxonomy)
            name = "-".join([concept.kind, *([] if plain else [concept.taxonomy]), concept.name])
            self._concepts[concept.iri] = concept, f"#{self._identifiers.named(name)}"
        return self._concepts[concept.iri][1]

    def write(self, findings: Sequence[Finding], facts: Mapping[str, str | None]) -> None:
        """`facts` become attributes of the stamp. No white space is added: the file's text stays as it is."""
        if findings:
            holder = etree.SubElement(self._section("analysis"), self._tag("otherAnalysis"), source=f"#{self._stamp}")
            for finding in findings:
                attributes = {
                    "refersTo": self.link(finding.concept),
                    "value": finding.value,
                    "confidence": probability(finding.confidence),
                    "explanation": finding.explanation,
                    "by": finding.by,
                }
                etree.SubElement(holder, f"{{{OURS}}}finding", {k: v for k, v in attributes.items() if v is not None})
        section = self._section("references")
        stamp = {"format": str(FORMAT), **facts}
        self._entry(section, "TLCOrganization", self._stamp, STAMP_HREF, f"{STAMP} {__version__}", stamp)
        for concept, link in sorted(self._concepts.values(), key=lambda entry: entry[1]):
            # Enough of the taxonomy for a reader that has only this file.
            place = {"kind": concept.kind, "taxonomy": concept.taxonomy, "path": "/".join(concept.path)}
            self._entry(section, "TLCConcept", link[1:], concept.iri, concept.label(), place)

    def _entry(
        self,
        section: Element,
        tag: str,
        identifier: str,
        href: str,
        label: str,
        facts: Mapping[str, str | None],
    ) -> None:
        attributes = {self._identifiers.attribute: identifier, "href": href, "showAs": label, BY: CORE}
        etree.SubElement(section, self._tag(tag), attributes | ours(facts))

    def _section(self, name: str) -> Element:
        earlier = _ORDER[: _ORDER.index(name) + 1]
        place = max((at + 1 for at, child in enumerate(self._meta) if local_name(child.tag) in earlier), default=0)
        section = etree.SubElement(self._meta, self._tag(name), source=f"#{self._stamp}")
        self._meta.insert(place, section)
        return section
