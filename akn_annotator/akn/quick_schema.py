"""The OASIS schema, narrowed to the elements and attributes that the files at hand use.

It compiles ten times as fast as the whole schema, and validates over twice as fast. It only takes choices
away, and checks identifiers in Python, so a file that it accepts is valid. One that it refuses may be valid too.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from pathlib import Path

from lxml import etree
from lxml.etree import _Element as Element

from .dialects import local_name
from .parse import Parsed, values_of

_XSD = "{http://www.w3.org/2001/XMLSchema}"
_ELEMENT, _TYPE, _GROUP, _CHOICE = (_XSD + name for name in ("element", "complexType", "group", "choice"))
# The commonest come first, since libxml2 tries them in turn.
_COMMON = """inline p span num content paragraph subparagraph ref quantity heading b i u level tblock item block
    embeddedStructure marker blockContainer blockList td th party lawyer judge role date sup sub a br img table
    authorialNote courtType neutralCitation docDate docNumber docketNumber docJurisdiction docTitle docType judgment doc
    TLCConcept TLCOrganization TLCPerson TLCRole TLCEvent introduction background motivation decision"""
_RARE_ATTRIBUTES = ("GUID", "wId", "period", "status", "alternativeTo")
_BLANK = re.compile(r"\s")


class QuickSchema:
    def __init__(self, path: Path, names: Sequence[str] = ()) -> None:
        """`names` are the elements and the rare attributes to allow."""
        self._path, self._names = path, names or _COMMON.split()
        tree = etree.parse(path)
        etree.strip_elements(tree, _XSD + "unique", _XSD + "annotation")
        _narrow_choices(tree.getroot(), self._names)
        _drop_unused(tree.getroot())
        for attribute in list(tree.iter(_XSD + "attribute")):
            if (name := attribute.get("name")) == "eId":
                del attribute.attrib["type"]
            elif name in _RARE_ATTRIBUTES and name not in self._names and attribute.get("use") != "required":
                next(attribute.iterancestors()).remove(attribute)
        self._schema = etree.XMLSchema(tree)

    def accepts(self, parsed: Parsed) -> bool:
        # After writing, these are still only the publisher's. `Identifiers` has kept ours unique and free of blanks.
        for values in (parsed.identifiers, values_of("GUID", parsed.root) if "GUID" in self._names else []):
            distinct = set(values)
            if len(distinct) < len(values) or "" in distinct or _BLANK.search("".join(values)):
                return False
        return self._schema.validate(parsed.root)

    def widened_for(self, parsed: Parsed) -> "QuickSchema":
        """Return a schema that allows this file's names too, or this one if it already does."""
        elements = list(parsed.root.iter(parsed.dialect.tag("*")))
        used = set(map(local_name, {each.tag for each in elements}))
        used |= {name for each in elements for name in each.attrib}.intersection(_RARE_ATTRIBUTES)
        new = sorted(used.difference(self._names))
        return QuickSchema(self._path, [*self._names, *new]) if new else self


def _narrow_choices(schema: Element, names: Sequence[str]) -> None:
    ranks: dict[str | None, int] = {name: rank for rank, name in enumerate(names)}
    groups = {group.get("name"): group[0] for group in schema.iterchildren(_GROUP)}
    for choice, options in [(choice, list(_options(choice, groups))) for choice in schema.iter(_CHOICE)]:
        # libxml2 would take an empty choice to allow an empty element.
        kept = [each for each in options if each.tag != _ELEMENT or each.get("ref") in ranks] or options[:1]
        choice[:] = map(copy, sorted(kept, key=lambda each: ranks.get(each.get("ref"), len(ranks))))


def _options(choice: Element, groups: Mapping[str | None, Element]) -> Iterator[Element]:
    """Yield the options of a choice, with those of any plain choice inside it in that one's place."""
    for option in choice.iterchildren("*"):
        inner = groups[option.get("ref")] if option.tag == _GROUP else option
        repeats = {"minOccurs", "maxOccurs"}.intersection([*option.attrib, *inner.attrib])
        if inner.tag == _CHOICE and not repeats:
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
