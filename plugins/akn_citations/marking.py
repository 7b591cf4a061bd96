"""Turning citations into the marks that the engine writes."""

from collections.abc import Sequence
from urllib.parse import quote

from akn_annotator import CITATION, IDENTIFIER, Document, Poi, citation_urn

from .citation import Citation

_IN_AN_ADDRESS = ":/?#@!$&'()*+,;=%"
_LEFT_ALONE = ("ref", "neutralCitation", "docketNumber", "docNumber")
"""The publisher's own links, and the names that the judgment has itself."""


def address_of(citation: Citation, country: str) -> str:
    if not (citation.authority and (identifier := citation.identifier)):
        return citation_urn(None)
    public = citation.authority.address(citation.provision, country)
    return quote(public, safe=_IN_AN_ADDRESS) if public else citation_urn(identifier)


def pois_of(document: Document, citations: Sequence[Citation]) -> list[Poi]:
    """Make a pattern of interest of each citation that the publisher has not marked."""
    if theirs := [markup for markup in document.markup if markup.tag in _LEFT_ALONE]:
        is_taken = bytearray(len(document.text))
        for markup in theirs:
            is_taken[markup.start : markup.end] = b"\1" * (markup.end - markup.start)
        citations = [each for each in citations if is_taken.find(1, each.start, each.end) < 0]
    # A judgment cites the same few authorities again and again.
    alike = {(each.authority and each.authority.form, each.identifier): each for each in citations}
    addresses = {key: address_of(each, document.country) for key, each in alike.items()}
    return [
        Poi(
            each.start,
            each.end,
            addresses[each.authority and each.authority.form, each.identifier],
            kind=CITATION,
            element="ref",
            label=each.name_of_class,
            properties={IDENTIFIER: identifier} if (identifier := each.identifier) else {},
        )
        for each in citations
    ]
