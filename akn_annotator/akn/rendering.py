"""Keeping a publisher's style sheet working on annotated XML.

Style sheets drop blank text inside elements that they do not know, and choose a header line's layout by its children.
"""

from collections.abc import Callable, Iterable

from lxml.etree import _Element as Element

from .dialects import BY, Dialect, local_name

SPACE = "space"
"""The name of an `inline` that only keeps a blank between two marks."""
XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_STYLING = {"b", "i", "u", "span", "sup", "sub", "br", ""}
_KEEPING_BLANKS = ("p", "block", "heading", "span")


def is_in_header(block: Element, dialect: Dialect) -> bool:
    return next(block.iterancestors(dialect.tag("header")), None) is not None


def may_move_in_header(child: Element) -> bool:
    return local_name(child.tag) in _STYLING or child.get(BY) is not None


def keep_blanks(parents: Iterable[Element], dialect: Dialect, spacer: Callable[[Element], Element]) -> None:
    """Protect these elements' blank text, in our marks or beside them. `spacer` makes an element to hold the latter."""
    keeping = set(map(dialect.tag, _KEEPING_BLANKS))
    for parent in dict.fromkeys([each for each in parents if each.tag not in keeping]):
        if parent.get(BY) is not None:
            if is_blank(parent.text) or any(is_blank(child.tail) for child in parent):
                parent.set(XML_SPACE, "preserve")
            continue
        children = parent[:]
        for before, after in zip([None, *children], [*children, None], strict=True):
            text = parent.text if before is None else before.tail
            ours = (each for each in (before, after) if each is not None and each.get(BY) is not None)
            if is_blank(text) and (mark_beside := next(ours, None)) is not None:
                new = spacer(mark_beside)
                new.text = text
                if before is None:
                    parent.text = None
                    parent.insert(0, new)
                else:
                    before.tail = None
                    before.addnext(new)


def keep_if_blank(fragments: Iterable[Element]) -> None:
    """Set `xml:space` on blank fragments, which occur where a mark runs between two of the publisher's elements."""
    for fragment in fragments:
        if is_blank(fragment.text):
            fragment.set(XML_SPACE, "preserve")


def is_blank(text: str | None) -> bool:
    return bool(text) and not (text or "").strip(" \t\r\n")
