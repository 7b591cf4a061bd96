"""Reading the styles of a judgment's text from its elements, their `style` attributes and its own style sheet."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np
from lxml.etree import _Element as Element

from ..text.draft import BOLD, ITALIC, LOWERED, RAISED, STRUCK, UNDERLINE
from ..text.normalize import PlainText
from ..text.spans import Spans
from ..text.styling import Inset, Styling
from .dialects import Dialect, local_name
from .walk import Flat, Node

_BY_ELEMENT = {"i": ITALIC, "b": BOLD, "u": UNDERLINE, "sup": RAISED, "sub": LOWERED}
_DECORATIONS = {UNDERLINE: "underline", STRUCK: "line-through"}
_BY_PROPERTY = {
    "font-style": {ITALIC: "italic|oblique"},
    "font-weight": {BOLD: "bold|[6-9]00"},
    "vertical-align": {RAISED: "super", LOWERED: "sub"},
    "text-decoration": _DECORATIONS,
    "text-decoration-line": _DECORATIONS,
}
_CLASS_SELECTOR = re.compile(r"(?:^|\s)\w*\.([\w-]+)\s*\Z")
_NOTES = ("authorialNote", "noteRef")


@lru_cache(1024)
def _declared(declarations: str) -> tuple[int, int]:
    """Return the styles that CSS declarations decide, and those of them that they turn on."""
    decided = chosen = 0
    for name, _, value in (each.partition(":") for each in declarations.lower().split(";")):
        for style, pattern in _BY_PROPERTY.get(name.strip(), {}).items():
            decided |= style
            chosen = chosen | style if re.search(pattern, value) else chosen & ~style
    return decided, chosen


class Styles:
    """The styles of one judgment. As in a word processor, an inner `none` ends an outer underline or strike."""

    def __init__(self, judgment: Element, dialect: Dialect, flat: Flat, plain: PlainText) -> None:
        self._flat, self._plain = flat, plain
        self._by_tag: dict[object, int] = {dialect.tag(name): style for name, style in _BY_ELEMENT.items()}
        self._classes: dict[str, str] = {}
        for sheet in judgment.iterfind(f"{dialect.tag('meta')}/{dialect.tag('presentation')}//{{*}}style"):
            for selectors, _, declarations in (rule.partition("{") for rule in (sheet.text or "").split("}")):
                for found in filter(None, map(_CLASS_SELECTOR.search, selectors.split(","))):
                    self._classes[found[1]] = f"{self._classes.get(found[1], '')};{declarations}"
        self._effects: dict[tuple[object, str | None, str | None], tuple[int, int]] = {}
        self._inherited: dict[Element | None, int] = {None: 0}
        self._runs: list[tuple[int, int, int]] = []
        self._insets: list[tuple[int, Element, int]] = []
        for index, block in enumerate(flat.blocks):
            self._visit(block, self._style_of(block[0].getparent()), index)

    def struck(self) -> Spans:
        """Return the stretches that are struck through. They are trimmed, and joined across blanks within a block."""
        text, joined = self._plain.text, list[tuple[int, int]]()
        for start, end in self._plain.to_plain(Spans.of(run[:2] for run in self._runs if run[2] & STRUCK)):
            if words := text[start:end].strip():
                start = text.index(words, start)
                is_next = joined and text[joined[-1][1] : start] in ("", " ", "\t")
                joined.append((joined.pop()[0] if is_next else start, start + len(words)))
        return Spans.of(joined)

    def styling(self, kept: Sequence[int]) -> Styling:
        """`kept` has the index of the raw block that each block of the plain text came from."""
        runs, blocks = self._plain.to_plain(Spans.of(run[:2] for run in self._runs)), self._plain.blocks
        spans, styles = list[tuple[int, int]](), list[int]()
        limits = blocks.ends[blocks.locate(runs.starts)] if len(blocks) else runs.starts
        for start, end, (*_, style) in zip(
            runs.starts.tolist(), np.minimum(runs.ends, limits).tolist(), self._runs, strict=True
        ):
            if start < end and styles and (spans[-1][1], styles[-1]) == (start, style):
                spans[-1] = spans[-1][0], end
            elif start < end:
                spans.append((start, end))
                styles.append(style)
        firsts: dict[Element, int] = {}
        for block, index in enumerate(kept):
            if self._flat.places[index].inside:
                for note in self._flat.blocks[index][0].iterancestors("{*}authorialNote"):
                    firsts.setdefault(note, block)
        notes = {block: note.get("marker", "") for note, block in firsts.items()}
        return Styling(Spans.of(spans), styles, list(self._placed(kept)), notes)

    def _placed(self, kept: Sequence[int]) -> Iterator[Inset]:
        offsets = self._plain.to_plain(Spans.of((at, at) for *_, at in self._insets)).starts.tolist()
        for (index, element, _), offset in zip(self._insets, offsets, strict=True):
            block, at = bisect_left(kept, index), None
            if block < len(kept) and kept[block] == index:
                start, end = self._plain.blocks[block]
                at = min(max(offset, start), end)
            if local_name(element.tag) in _NOTES:
                yield Inset("note", element.get("marker", ""), block, at)
            else:
                yield Inset("image", element.get("alt", ""), block, at)

    def _style_of(self, element: Element | None) -> int:
        if element is not None and element not in self._inherited:
            self._inherited[element] = self._applied(element, self._style_of(element.getparent()))
        return self._inherited[element]

    def _applied(self, element: Element, style: int) -> int:
        key = element.tag, element.get(b"class") if self._classes else None, element.get(b"style")
        kept, chosen = self._effects.get(key) or self._effects.setdefault(key, self._effect(*key))
        return style & kept | chosen

    def _effect(self, tag: object, names: str | None, own: str | None) -> tuple[int, int]:
        """Return the outer styles that an element leaves alone, and those that it turns on."""
        kept, style = -1, self._by_tag.get(tag, 0)
        for declarations in filter(None, (*map(self._classes.get, (names or "").split()), own)):
            decided, chosen = _declared(declarations)
            kept, style = kept & ~decided, style & ~decided | chosen
        return kept, style

    def _visit(self, node: Node, outer: int, block: int) -> None:
        element, at, end, children = node
        if children is None:
            if local_name(element.tag) in (*_NOTES, "img"):
                self._insets.append((block, element, at))
            return
        style = self._applied(element, outer)
        for child in children:
            if style and at < child[1]:
                self._runs.append((at, child[1], style))
            self._visit(child, style, block)
            at = child[2]
        if style and at < end:
            self._runs.append((at, end, style))
