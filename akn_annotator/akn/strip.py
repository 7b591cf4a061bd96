"""Remove all that is ours from a file, and nothing else."""

from lxml import etree
from lxml.etree import _Element as Element

from ..errors import InputError
from ..files.reading import Source
from .dialects import BY, OURS, local_name
from .parse import Parsed, parse, serialize
from .references import FORMAT

_STAMPED = etree.XPath("/descendant::*[@ann:by]", namespaces={"ann": OURS})
_UNWRAP, _REMOVE = "akn-annotator-unwrap", "akn-annotator-remove"


def strip(source: Source, *, name: str | None = None) -> bytes:
    """Return the file as it was before it was annotated. Reviewers' marks are removed too."""
    parsed = parse(source, name)
    declared_by_publisher = remove_marks(parsed)
    data = serialize(parsed.root)
    if declared_by_publisher or not parsed.our_prefix:
        return data
    # lxml can only drop all unused declarations at once, the publisher's among them.
    declaration = f' xmlns:{parsed.our_prefix}="{OURS}"'.encode()
    quoted = sum(etree.tostring(node).count(declaration) for node in parsed.root.itersiblings(preceding=True))
    *before, after = data.split(declaration, quoted + 1)
    return declaration.join(before) + after


def stamps(parsed: Parsed, judgment: Element) -> list[Element]:
    """Find our TLCOrganization entries. Raises InputError if a later release wrote them."""
    tag = parsed.dialect.tag
    path = "/".join(map(tag, ["meta", "references", "TLCOrganization"]))
    found = judgment.findall(f"{path}[@{BY}]")
    for stamp in found:
        if (version := stamp.get(f"{{{OURS}}}format", "1")) not in map(str, range(1, FORMAT + 1)):
            cause = f"markup format {version} is newer than this release; upgrade akn-annotator"
            raise InputError(cause, parsed.name, stamp.sourceline)
    return found


def remove_marks(parsed: Parsed) -> bool:
    """Remove our marks in place. Return True if the root declared our namespace before it was annotated."""
    if not parsed.is_marked:
        return False
    for judgment in parsed.judgments:
        stamps(parsed, judgment)
    stamped: list[Element] = _STAMPED(parsed.root)
    declared_by_publisher = not stamped and parsed.our_prefix is not None
    sections: list[Element] = []
    for element in stamped:
        name = local_name(element.tag)
        element.tag = _REMOVE if name.startswith("TLC") else _UNWRAP
        if name == "TLCOrganization":
            declared_by_publisher |= element.get(f"{{{OURS}}}namespace") == "declared"
            source = f"#{element.get(parsed.dialect.identifier)}"
            for meta in element.iterancestors(parsed.dialect.tag("meta")):
                sections += (section for section in meta.iterchildren("*") if section.get("source") == source)
    for section in sections:
        # Keep our <references> if someone else has added an entry to it.
        name = local_name(section.tag)
        if name == "analysis" or (name == "references" and all(entry.tag == _REMOVE for entry in section)):
            section.tag = _REMOVE
    etree.strip_elements(parsed.root, _REMOVE, with_tail=False)
    etree.strip_tags(parsed.root, _UNWRAP)
    parsed.forget_identifiers()
    return declared_by_publisher
