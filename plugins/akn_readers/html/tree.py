"""A page's elements, arranged as a browser arranges them.

libxml2 reads the tags and this module keeps the tree. libxml2's own tree would lose, without an error, all that follows
`</html>` and all that lies too deep.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from lxml import etree

from akn_annotator import InputError

from .looks import BLOCKS, HEADINGS, PLAIN, Look

MAX_UNCLOSED = 20_000
"""libxml2 looks through all the open elements at each end tag, so its time grows with their number."""
# Old pages open a tag at every paragraph and never close it. Such a pile is cut back, between paragraphs if it can be.
_CUT_BACK_TO, _DEEP, _DEEPEST = 40, 80, 110
_PARAGRAPHS = frozenset({"p", "div", "blockquote", "table"})

_WRAPPERS = frozenset({"html", "head", "body"})
_VOID = frozenset({"bgsound", "embed", "keygen", "source", "spacer", "track", "wbr"})
_EMPHASES = frozenset({"b", "i", "u"})
_TABLE_PARTS = frozenset({"table", "td", "th"})
# libxml2 says nothing of an end tag that it does not expect, where a browser may part two words. So each of these is
# announced by a comment, in a form that does no harm inside a script, an attribute or another comment.
_END_TAG = re.compile(r"</(?=(p|br|h[1-6]|b|i|u)\s*>)", re.IGNORECASE)


class Node:
    """An element. `start` and `end` count the printed characters that come before its start and its end."""

    __slots__ = ("attributes", "children", "end", "links", "look", "parent", "start", "tag")

    def __init__(self, tag: str, attributes: Mapping[str, str], parent: Node | None) -> None:
        self.tag, self.attributes, self.parent = tag, attributes, parent
        self.children: list[Node | str] = []
        self.look: Look = PLAIN
        self.start = self.end = 0
        self.links = 0
        """How many of its characters are in links to other pages."""

    @property
    def size(self) -> int:
        return self.end - self.start

    @property
    def text(self) -> str:
        """The text on one line."""
        return " ".join("".join(self.strings()).split())

    def get(self, name: str) -> str:
        return self.attributes.get(name, "")

    def strings(self) -> Iterator[str]:
        for child in self.children:
            if isinstance(child, str):
                yield child
            else:
                yield from (" ", *child.strings(), " ") if child.look.is_block else child.strings()

    def elements(self) -> list[Node]:
        """The children that are elements."""
        return [child for child in self.children if isinstance(child, Node)]

    def descendants(self) -> Iterator[Node]:
        waiting = self.children[::-1]
        while waiting:
            if isinstance(node := waiting.pop(), Node):
                yield node
                waiting += node.children[::-1]

    def ancestors(self) -> Iterator[Node]:
        node = self.parent
        while node:
            yield node
            node = node.parent

    def erase(self) -> None:
        """Empty the element, which still parts what is before it from what is after it."""
        self.children, self.tag = [], "span"


def parse(text: str) -> tuple[Node, str]:
    """The page's root, and the text of its own style sheets."""
    builder = _Builder()
    parser = etree.HTMLParser(target=builder, encoding="utf-8", huge_tree=True, no_network=True)  # type: ignore[call-overload]
    etree.fromstring(("<html>" + _END_TAG.sub(r"<?/\1></", text)).encode(errors="replace"), parser)
    for error in parser.error_log.filter_from_fatals():
        raise InputError(f"the page cannot be read to its end ({error.message.strip()}); save it again from a browser")
    return builder.root, "\n".join(sheet.text for sheet in builder.sheets)


class _Builder:
    """Takes the parser's events, and mends the few places where it departs from the HTML standard."""

    def __init__(self) -> None:
        self.root = Node("body", {}, None)
        self.sheets: list[Node] = []
        self._open = [self.root]
        self._started: list[tuple[Node, int] | None] = []
        """What the parser holds to be open, each with its place in `_open`."""
        self._announced = ""
        self._lingering: list[str] = []
        """The emphases that the parser ended before their end tags, as it does in `<b><p>Title</p></b>`."""

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self._started) > MAX_UNCLOSED:
            raise InputError(f"more than {MAX_UNCLOSED:,} of its tags are open at once; save it again from a browser")
        self._announced = ""
        if tag in _WRAPPERS or tag in _VOID:
            self._started.append(None)
            return
        if tag in BLOCKS:
            self._end_nearest(("p",))
            if tag == "li":
                self._end_nearest(("li",))
            elif tag in _TABLE_PARTS:
                self._lingering.clear()
        if len(self._open) > (_DEEP if tag in _PARAGRAPHS else _DEEPEST):
            del self._open[_CUT_BACK_TO:]
        node = self._add(tag, attributes)
        if tag == "style" and node.get("media") != "print":
            self.sheets.append(node)
        self._started.append((node, len(self._open)))
        self._open.append(node)

    def end(self, tag: str) -> None:
        if not self._started or not (started := self._started.pop()):
            return
        node, place = started
        if place < len(self._open) and self._open[place] is node:
            del self._open[place:]
        elif tag in BLOCKS:
            self._add("p", {})
        if tag in _TABLE_PARTS:
            self._lingering.clear()
        elif tag in _EMPHASES and tag != self._announced and tag not in self._lingering:
            self._lingering.append(tag)

    def data(self, text: str) -> None:
        node = self._open[-1]
        for tag in self._lingering if self._lingering and not text.isspace() else ():
            node.children.append(node := Node(tag, {}, node))
        node.children.append(text)

    def comment(self, text: str) -> None:
        if not text.startswith("?/"):
            return
        self._announced = tag = text[2:].lower()
        if tag in self._lingering:
            self._lingering.remove(tag)
        elif tag == "br" or (tag == "p" and not any(node.tag == "p" for node in reversed(self._open))):
            self._add(tag, {})
        elif tag in HEADINGS:
            self._end_nearest(tuple(HEADINGS))

    def close(self) -> None:
        pass

    def _add(self, tag: str, attributes: Mapping[str, str]) -> Node:
        parent = self._open[-1]
        parent.children.append(node := Node(tag, attributes, parent))
        return node

    def _end_nearest(self, tags: tuple[str, ...]) -> None:
        """End the innermost open block, if it is one of these."""
        for place in range(len(self._open) - 1, 0, -1):
            if (tag := self._open[place].tag) in BLOCKS:
                if tag in tags:
                    del self._open[place:]
                return
