"""The OASIS schema, narrowed to what judgments commonly use.

It compiles ten times as fast as the whole schema, and validates nearly three times as fast. The caller must check
that each `eId` is unique and has no blank. In all else it only takes choices away, so a file that it accepts is valid.
"""

from collections.abc import Iterator, Mapping
from copy import copy
from pathlib import Path

from lxml import etree
from lxml.etree import _Element as Element

_XSD = "{http://www.w3.org/2001/XMLSchema}"
_ELEMENT, _TYPE, _GROUP, _CHOICE = (_XSD + name for name in ("element", "complexType", "group", "choice"))
# The commonest come first, since libxml2 tries them in turn.
_COMMON = """inline p span ref content paragraph subparagraph quantity b i u level tblock item block embeddedStructure
    marker blockContainer blockList td th party lawyer judge role organization person location entity date sup sub a br
    img table authorialNote noteRef courtType neutralCitation docDate docNumber docketNumber docTitle docType
    docProponent docJurisdiction signature outcome division section point hcontainer judgment doc original TLCConcept
    TLCOrganization TLCPerson TLCRole TLCEvent TLCLocation TLCReference TLCProcess introduction background arguments
    remedies motivation decision"""
_RANKS = {name: rank for rank, name in enumerate(_COMMON.split())}
_RARE_ATTRIBUTES = {"GUID", "wId", "period", "status", "alternativeTo"}


def quick_schema(path: Path) -> etree.XMLSchema:
    tree = etree.parse(path)
    etree.strip_elements(tree, _XSD + "unique", _XSD + "annotation")
    _narrow_choices(tree.getroot())
    _drop_unused(tree.getroot())
    for attribute in list(tree.iter(_XSD + "attribute")):
        if attribute.get("name") == "eId":
            del attribute.attrib["type"]
        elif attribute.get("name") in _RARE_ATTRIBUTES and attribute.get("use") != "required":
            next(attribute.iterancestors()).remove(attribute)
    return etree.XMLSchema(tree)


def _narrow_choices(schema: Element) -> None:
    groups = {group.get("name"): group[0] for group in schema.iterchildren(_GROUP)}
    for choice, options in [(choice, list(_options(choice, groups))) for choice in schema.iter(_CHOICE)]:
        # libxml2 would take an empty choice to allow an empty element.
        kept = [each for each in options if each.tag != _ELEMENT or each.get("ref") in _RANKS] or options[:1]
        choice[:] = map(copy, sorted(kept, key=lambda each: _RANKS.get(each.get("ref", ""), len(_RANKS))))


def _options(choice: Element, groups: Mapping[str | None, Element]) -> Iterator[Element]:
    """Yield the options of a choice, with those of any plain choice inside it in that one's place."""
    for option in choice.iterchildren("*"):
        inner = groups[option.get("ref")] if option.tag == _GROUP else option
        if inner.tag == _CHOICE and not any(
            each.get(key) for each in (option, inner) for key in ("minOccurs", "maxOccurs")
        ):
            yield from _options(inner, groups)
        else:
            yield option


def _drop_unused(schema: Element) -> None:
    unused = {(each.tag, each.get("name")): each for each in schema.iterchildren(_ELEMENT, _TYPE, _GROUP)}
    pending = [unused.pop((_ELEMENT, "akomaNtoso"))]
    while pending:
        for each in pending.pop().iter(_ELEMENT, _GROUP, _XSD + "extension", _XSD + "restriction"):
            keys = (each.tag, each.get("ref")), (_TYPE, each.get("type") or each.get("base"))
            pending += [unused.pop(key) for key in keys if key in unused]
    for each in unused.values():
        schema.remove(each)
