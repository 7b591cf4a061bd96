"""Parsing bytes into an XML tree that holds judgments, and serialising the tree again."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property

from lxml import etree
from lxml.etree import _Element as Element

from ..errors import InputError
from ..files.reading import CONVERT_FIRST, CONVERTIBLE, Source, read_source
from .dialects import DIALECTS, OURS, Dialect, local_name

MAX_DEPTH = 256
_OUR_DEPTH = 2  # the levels that our marks add: an amount inside a sentence
_TOO_DEEP = f"elements are nested more than {MAX_DEPTH} deep, the limit"
# libxml2 enforces these itself, and its messages advise options that we do not offer.
_LIMITS = {
    "Excessive depth": _TOO_DEEP,
    "entity amplification": "entities expand to over 1 MB and five times the text before them, the limit",
    "entity nesting depth": "entities are nested more than 40 deep, the limit",
}
_BELOW = {depth: etree.XPath("/*" * (depth + 1)) for depth in (MAX_DEPTH, MAX_DEPTH + _OUR_DEPTH)}
_CONVERT = f"not Akoma Ntoso XML; {CONVERT_FIRST}"
_OTHER_FORMATS = {
    rb"\s*\Z": "the file is empty",
    rb"%PDF": f"this is a PDF file, {_CONVERT}",
    rb"PK\x03\x04|\xd0\xcf\x11\xe0": f"this is a zip or Word file, {_CONVERT}",
    rb"(?i)\s*<(!doctype\s+)?html": f"this is an HTML page, {_CONVERT}",
}
_CHUNK = 1 << 20


@dataclass(frozen=True)
class Parsed:
    name: str
    root: Element
    dialect: Dialect
    declarations: frozenset[tuple[str, str]]
    """Every prefix and namespace that the file declares."""
    may_strike: bool = False
    """False if the file surely strikes no text through, which spares reading its styles."""

    @cached_property
    def identifiers(self) -> list[str]:
        """The identifiers of the file's elements, as they were when first asked for."""
        return values_of(self.dialect.identifier, self.root)

    def forget_identifiers(self) -> None:
        vars(self).pop("identifiers", None)

    @property
    def judgments(self) -> list[Element]:
        """The file's judgment elements. A judgment that is attached to another counts as part of that one."""
        found, pending = [], [self.root]
        while pending:
            element = pending.pop()
            if element.tag == self.dialect.tag(self.dialect.judgment):
                found.append(element)
            elif element is self.root or local_name(element.tag) in _COLLECTION:
                pending.extend(reversed(element))
        return found

    @property
    def is_marked(self) -> bool:
        """Whether the file declares our namespace, without which it cannot hold our marks."""
        return any(uri == OURS for _, uri in self.declarations)

    @property
    def our_prefix(self) -> str | None:
        return next((prefix for prefix, uri in self.root.nsmap.items() if uri == OURS), None)


_COLLECTION = {"documentCollection", "collectionBody", "component", "components"}


def values_of(attribute: str, root: Element) -> list[str]:
    found: list[str] = _path_to(attribute)(root)
    return found


@cache
def _path_to(attribute: str) -> etree.XPath:
    return etree.XPath(f"/descendant::*/@{attribute}", regexp=False, smart_strings=False)


def parse(source: Source, name: str | None = None) -> Parsed:
    """Parse a file, and open nothing outside it. Raises InputError unless it is Akoma Ntoso with a judgment."""
    data, name = read_source(source, name)
    root, declarations, is_huge = _tree(data, name)
    subset = root.getroottree().docinfo.internalDTD
    if subset is not None and any("<" in (entity.content or "") for entity in subset.iterentities()):
        # libxml2 leaves an entity's elements outside the default namespace. Parsing again puts them inside it.
        root, declarations, is_huge = _tree(serialize(root), name)
    namespace = etree.QName(root).namespace or ""
    if local_name(root.tag) != "akomaNtoso":
        remedy = f"; {CONVERT_FIRST}" * (local_name(root.tag).lower() == "html")
        cause = f"not Akoma Ntoso: the root element is <{local_name(root.tag)}>{remedy}"
        raise InputError(cause, name, root.sourceline)
    if namespace not in DIALECTS:
        known = ", ".join(dialect.name for dialect in DIALECTS.values())
        raise InputError(f"unknown namespace '{namespace}'; these versions are read: {known}", name, root.sourceline)
    is_wide = b"\0" in data[:4]
    parsed = Parsed(name, root, DIALECTS[namespace], declarations, is_wide or b"line-through" in data)
    if is_huge:
        check_depth(parsed)
    if not parsed.judgments:
        first = next(root.iterchildren("*"), root)
        raise InputError(f"not a judgment: the document is <{local_name(first.tag)}>", name, first.sourceline)
    return parsed


def check_depth(parsed: Parsed) -> None:
    if deep := _BELOW[MAX_DEPTH + _OUR_DEPTH * parsed.is_marked](parsed.root):
        raise InputError(_TOO_DEEP, parsed.name, deep[0].sourceline)


def _tree(data: bytes, name: str) -> tuple[Element, frozenset[tuple[str, str]], bool]:
    """Return the root, the namespace declarations, and whether the file is past libxml2's usual limits.

    Those are a depth of 256, which spares checking ours, and 10 MB in one run of text. The limits on entities stay.
    """
    with suppress(etree.XMLSyntaxError):
        return *_feed(data, huge=False), False
    try:
        return *_feed(data, huge=True), True
    except etree.XMLSyntaxError as error:
        raise _explain(error, data, name) from error


def _feed(data: bytes, *, huge: bool) -> tuple[Element, frozenset[tuple[str, str]]]:
    parser = etree.XMLPullParser(["start-ns"], resolve_entities="internal", no_network=True, huge_tree=huge)
    for at in range(0, len(data), _CHUNK):
        parser.feed(data[at : at + _CHUNK])
    return parser.close(), frozenset(declared for _, declared in parser.read_events() if isinstance(declared, tuple))


def _explain(error: etree.XMLSyntaxError, data: bytes, name: str) -> InputError:
    for pattern, cause in _OTHER_FORMATS.items():
        if re.match(pattern, data):
            return InputError(cause, name)
    message = " ".join(re.sub(r", line \d+, column \d+$", "", error.msg).split())
    cause = next((cause for sign, cause in _LIMITS.items() if sign in message), f"not well-formed XML: {message}")
    if message.startswith("Entity") and "not defined" in message:
        cause += " (external entities and DTDs are never opened)"
    elif name.lower().endswith(CONVERTIBLE):
        return InputError(f"this is {_CONVERT}", name)
    elif not data.rstrip(b"\0 \t\r\n").endswith(b">"):
        cause += " (the file may be truncated)" if data.lstrip().startswith(b"<") else ""
    return InputError(cause, name, error.lineno)


def serialize(root: Element) -> bytes:
    return etree.tostring(root.getroottree(), encoding="UTF-8", xml_declaration=True) + b"\n"
