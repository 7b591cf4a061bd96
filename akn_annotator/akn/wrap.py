"""The one writer of inline marks: it puts new elements around ranges of any mixed content.

A publisher's element is never cut. Where a range starts or ends inside one, ours is cut into fragments.
"""

from bisect import bisect_left
from collections.abc import Callable, Sequence

from lxml.etree import _Element as Element

from .rendering import is_blank
from .walk import Node

Piece = tuple[int, int, int]
"""A range of the raw text, and the index of the mark that it belongs to."""

MayMove = Callable[[Element], bool]
"""Whether a child may be moved into a mark. If not, the mark goes inside it."""


def cut_at(barriers: Sequence[int], pieces: list[Piece]) -> list[Piece]:
    """Split the pieces at the placeholders for notes and quoted structures, and leave those placeholders out."""
    cut = []
    for start, end, mark in pieces:
        for barrier in barriers[bisect_left(barriers, start) : bisect_left(barriers, end)]:
            cut.append((start, barrier, mark))
            start = barrier + 1
        cut.append((start, end, mark))
    return [piece for piece in cut if piece[0] < piece[1]]


class Wrapper:
    """Wraps one layer of marks, in the order of the text.

    `firsts` has an empty element for each mark. `later` makes another one, for a mark that has to be cut.
    """

    def __init__(self, raw: str, firsts: Sequence[Element], later: Callable[[int], Element]) -> None:
        self._raw, self._unused, self._later = raw, dict(enumerate(firsts)), later
        self.changed: list[Element] = []
        """The elements that have gained a mark as a child, and the marks that have both children and blank text."""

    def wrap(self, node: Node, pieces: Sequence[Piece], may_move: MayMove | None) -> None:
        """Wrap ordered, disjoint pieces of the node. Without `may_move`, every child may be moved."""
        element, start, end, children = node
        if not pieces:
            return
        if children:
            _, low, high, inner = children[0]
            first, last = pieces[0], pieces[-1]
            if first[0] == low == start and first[1] == high == end and len(children) == 1 and may_move is None:
                # A paragraph is very often one styled span, and that one sentence.
                element.append(new := self._fragment(first[2]))
                new.append(children[0][0])
                self.changed.append(element)
            elif inner is not None and low <= first[0] and last[1] <= high and first[:2] != (low, high):
                self.wrap(children[0], pieces, may_move)
            else:
                self._wrap_mixed(node, children, pieces, may_move)
            return
        raw, previous = self._raw, None
        for low, high, mark in pieces:
            if previous is None:
                element.text = raw[start:low] or None
            else:
                previous.tail = raw[start:low] or None
            previous, start = self._fragment(mark), high
            previous.text = raw[low:high]
            element.append(previous)
        if previous is not None and start < end:
            previous.tail = raw[start:end]
        self.changed.append(element)

    def _fragment(self, mark: int) -> Element:
        return self._unused.pop(mark) if mark in self._unused else self._later(mark)

    def _wrap_mixed(self, node: Node, children: list[Node], pieces: Sequence[Piece], may_move: MayMove | None) -> None:
        element, start, end, _ = node
        raw, count, pending = self._raw, len(children), list(reversed(pieces))
        previous = None  # the last child that is in its final place
        at = start  # where the text after it starts
        index = 0
        while pending:
            low, high, mark = pending.pop()
            while index < count and children[index][2] <= low:
                previous, _, at, _ = children[index]
                index += 1
            if index < count and children[index][1] <= low:
                _, child_start, child_end, inner = child = children[index]
                if not (child_start == low and child_end <= high and (may_move is None or may_move(child[0]))):
                    pending.append((low, high, mark))
                    inside = _take_until(pending, child_end)
                    if inner is not None:
                        self.wrap(child, inside, may_move)
                    continue

            first = index
            while index < count and children[index][2] <= high and children[index][1] < high:
                if may_move and not may_move(children[index][0]):
                    break
                index += 1
            if index < count and children[index][1] < high:
                pending.append((children[index][1], high, mark))
                high = children[index][1]

            new = self._fragment(mark)
            if previous is None:
                element.text = raw[at:low] or None
                element.insert(0, new)
            else:
                previous.tail = raw[at:low] or None
                previous.addnext(new)
            self.changed.append(element)
            if first < index:
                self._fill(new, low, high, children[first:index])
            else:
                new.text = raw[low:high] or None
            previous, at = new, high
            # If another piece follows in this run of text, it sets the tail; copying the rest each time is quadratic.
            until = children[index][1] if index < count else end
            if at < until and (not pending or pending[-1][0] >= until):
                new.tail = raw[at:until]

    def _fill(self, mark: Element, low: int, high: int, children: list[Node]) -> None:
        """Move children into a mark, with the text of its range around them."""
        raw, at, has_blank = self._raw, low, False
        mark.text = raw[low : children[0][1]] or None
        children[-1][0].tail = raw[children[-1][2] : high] or None
        for child, start, end, _ in children:
            mark.append(child)
            has_blank = has_blank or (at < start and is_blank(raw[at:start]))
            at = end
        if has_blank or (at < high and is_blank(raw[at:high])):
            self.changed.append(mark)


def _take_until(pending: list[Piece], limit: int) -> list[Piece]:
    """Take the pieces that start before `limit`, leaving behind whatever goes past it."""
    taken = []
    while pending and pending[-1][0] < limit:
        low, high, mark = pending.pop()
        taken.append((low, min(high, limit), mark))
        if high > limit:
            pending.append((limit, high, mark))
    return taken
