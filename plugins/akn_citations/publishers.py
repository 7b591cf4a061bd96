"""What the tables hold beside our marks: the publisher's own links, and the identifiers of the judgment itself."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from akn_annotator import (
    CITED_AS,
    IDENTIFIER,
    Concept,
    Document,
    Finding,
    Judgment,
    Mark,
    Markup,
    Spans,
    Taxonomy,
)

from .citation import Citation
from .finder import Finder
from .forms import CASE, LEGISLATION
from .scanning import opening_of, read_match

PUBLISHER, PLUGIN = "publisher", "citations"
_OWN = Concept(f"urn:akn-annotator:vocabulary#{CITED_AS}", CITED_AS, "identifier", "identifier", (), {"en": "Cited as"})
_CLASSES = {
    CASE: re.compile(r"/judge?ment/|caselaw|bailii|ecli|^case$", re.IGNORECASE),
    LEGISLATION: re.compile(r"/act/|legislation|urn:nir:|/eli/|celex:3", re.IGNORECASE),
}
_SECTION = re.compile(r"(.+)/section/(\w+)((?:/\w+)*)")
"""The address of a section at legislation.gov.uk."""


@dataclass(frozen=True)
class Supplement:
    finder: Finder
    taxonomy: Taxonomy

    def __call__(self, judgment: Judgment) -> Judgment:
        own = [Finding(_OWN, name, by=PLUGIN) for name in own_identifiers(judgment.document, self.finder)]
        if links := [each for each in judgment.document.markup if each.tag == "ref" and each.start < each.end]:
            marks = [*judgment.marks, *self._marks(judgment, links)]
            judgment = replace(judgment, marks=sorted(marks, key=lambda mark: (mark.start, -mark.end)))
        return replace(judgment, findings=[*judgment.findings, *own]) if own else judgment

    def _marks(self, judgment: Judgment, links: Sequence[Markup]) -> Iterator[Mark]:
        document = judgment.document
        found = self.finder.find_before(document, judgment.sentences.spans, max(link.end for link in links))
        ends = [citation.end for citation in found]
        under = [_overlapping(link, found, ends) for link in links]
        names = _names_by_address(links, under)
        for link, citation in zip(links, under, strict=True):
            address = link.attributes.get("href", "")
            if citation is None and address[:1] in ("", "#") and not _class_of(link):
                continue  # It leads to another place in the judgment.
            identifier = (citation and citation.identifier) or _identifier_at(address, names)
            name_of_class = (citation and citation.name_of_class) or _class_of(link)
            yield Mark(
                start=link.start,
                end=link.end,
                text=document.text[link.start : link.end],
                concept=self.taxonomy.concepts.get(name_of_class, self.taxonomy.root),
                by=PUBLISHER,
                element="ref",
                value=address,
                properties={IDENTIFIER: identifier} if identifier else {},
            )


def _overlapping(link: Markup, found: Sequence[Citation], ends: Sequence[int]) -> Citation | None:
    index = bisect_right(ends, link.start)
    return found[index] if index < len(found) and found[index].start < link.end else None


def _class_of(link: Markup) -> str:
    clues = [link.attributes.get("href", ""), *(v for name, v in link.attributes.items() if name.endswith("}type"))]
    return next((name for name, sign in _CLASSES.items() if any(map(sign.search, clues))), "")


def _names_by_address(links: Sequence[Markup], under: Sequence[Citation | None]) -> dict[str, str]:
    """The authority that each address stands for, where all the links to it that we can read agree."""
    names: dict[str, set[str]] = {}
    for link, citation in zip(links, under, strict=True):
        address = link.attributes.get("href", "")
        if citation and citation.authority and citation.authority.name and address[:1] not in ("", "#"):
            names.setdefault(address, set()).add(citation.authority.name)
    return {address: own.pop() for address, own in names.items() if len(own) == 1}


def _identifier_at(address: str, names: dict[str, str]) -> str | None:
    if (section := _SECTION.fullmatch(address)) and (name := names.get(section[1])):
        return f"{name}~s{section[2]}" + "".join(f"({part})" for part in section[3].split("/")[1:])
    return None if section else names.get(address)


def own_identifiers(document: Document, finder: Finder) -> list[str]:
    """The identifiers by which others cite the judgment, from its metadata and its header."""
    printed = (document.text[each.start : each.end] for each in document.markup if each.tag == "neutralCitation")
    # A header may name the decision under appeal in the same way, after its own.
    texts = list(document.metadata.aliases) or list(printed)[:1]
    citations = []
    if texts:
        alone, _ = Document.from_texts(texts, document.metadata)
        citations = finder.find(alone, Spans.of(alone.block_spans))
    opening = opening_of(document)
    for form in finder.grammar(document.language, document.country).own_forms:
        pattern = form.compiled.pattern
        if match := pattern.regex.search(opening):
            citations += read_match(form, pattern.fields(match), opening, *match.span(), 0, (0, len(opening)))
    return list(dict.fromkeys(each.identifier for each in citations if each.identifier and each.name_of_class == CASE))
