"""The parts of a judgment that a question needs, and their text with the items tagged."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import groupby

from ...marks.judgment import Judgment, Mark, Sentence
from ...text.document import HEADING_TAGS
from ...text.normalize import GAP, LINE_BREAK

Range = tuple[int, int]
OMISSION = "[...]"
_BEFORE, _AFTER = 250, 120
"""How many characters are shown around a sentence at least. The rest of a sentence that they reach is added."""
_FARTHEST = 500
"""No more of a sentence than this is added on either side."""
_LONGEST_ITEM = 2000
_SMALLEST_GAP = 40
_INSIDE = {"note": "[footnote] ", "quotation": "[quoted] "}


class Passages:
    """A growing choice of ranges of one judgment's text."""

    def __init__(self, judgment: Judgment) -> None:
        self._document = document = judgment.document
        units = judgment.sentences.spans if len(judgment.sentences) else document.block_spans
        self._units: tuple[list[int], list[int]] = units.starts.tolist(), units.ends.tolist()
        self._block_starts: list[int] = document.block_spans.starts.tolist()
        self.clear()

    def clear(self) -> None:
        self._starts: list[int] = []
        self._ends: list[int] = []
        self.length = 0

    def add(self, ranges: Iterable[Range], room: float = float("inf")) -> bool:
        """Add all of the ranges, unless the text could then be longer than `room` characters."""
        ranges = [(start, end) for start, end in ranges if start < end]
        if self.length + sum(self._merged(*each)[-1] for each in ranges) > room:
            return False
        for each in ranges:
            touched, start, end, growth = self._merged(*each)
            self._starts[touched], self._ends[touched] = [start], [end]
            self.length += growth
        return True

    def _merged(self, start: int, end: int) -> tuple[slice, int, int, int]:
        touched = slice(bisect_left(self._ends, start - _SMALLEST_GAP), bisect_right(self._starts, end + _SMALLEST_GAP))
        starts, ends = self._starts[touched], self._ends[touched]
        start, end = min([start, *starts]), max([end, *ends])
        return touched, start, end, end - start - sum(ends) + sum(starts)

    def shows(self, item: Sentence | Mark) -> bool:
        at = bisect_right(self._starts, item.start) - 1
        return at >= 0 and item.end <= self._ends[at]

    def whole(self, start: int, end: int) -> Range:
        """Widen a range to whole sentences or, where those are very long, to whole words."""
        text, (starts, ends) = self._document.text, self._units
        start, end = max(start, 0), min(end, len(text))
        first, last = bisect_right(starts, start) - 1, bisect_left(ends, end)
        low = starts[first] if first >= 0 and start < ends[first] else start
        high = ends[last] if last < len(ends) and starts[last] < end else end
        if start - low > _FARTHEST:
            low = text.find(" ", start - _FARTHEST, start) + 1 or start
        if high - end > _FARTHEST:
            high = max(text.rfind(" ", end, end + _FARTHEST), end)
        return low, high

    def around(self, item: Sentence | Mark) -> list[Range]:
        """The item with its neighbours, the opening of its paragraph, and the heading or table head above it."""
        block, blocks = bisect_right(self._block_starts, item.start) - 1, self._document.block_spans
        middle = min(item.end, item.start + _LONGEST_ITEM)
        ranges = [self.whole(item.start - _BEFORE, middle), self.whole(item.end - 1, item.end + _AFTER)]
        if ranges[1][0] <= ranges[0][1]:
            ranges = [(ranges[0][0], ranges[1][1])]
        if (cell := self._document.cells.get(block)) and cell.table in self._table_heads:
            above = self._table_heads[cell.table]
        else:
            above = blocks[heading] if (heading := self._headings[block]) is not None else (0, 0)
        opening = self.whole(self._block_starts[block], self._block_starts[block] + 1)
        more = (above[0], min(above[1], above[0] + _FARTHEST)), opening
        return [*((start, min(end, ranges[0][0])) for start, end in more), *ranges]

    @cached_property
    def _headings(self) -> list[int | None]:
        """For each block, the last heading up to it."""
        last: int | None = None
        places = enumerate(self._document.places)
        return [last := index if place.tag in HEADING_TAGS else last for index, place in places]

    @cached_property
    def _table_heads(self) -> dict[int, Range]:
        heads: dict[int, Range] = {}
        for block, cell in self._document.cells.items():
            if cell.row == 0:
                start, end = self._document.block_spans[block]
                heads[cell.table] = heads.get(cell.table, (start, end))[0], end
        return heads

    def text(self, items: Mapping[str, Sentence | Mark]) -> str:
        """Write the ranges with a paragraph or a table row on each line, and each item between tags of its name."""
        # At one offset, items close before others open, and the outer item is outside.
        events = sorted(
            event
            for number, (key, item) in enumerate(sorted(items.items(), key=lambda pair: isinstance(pair[1], Mark)))
            for event in (
                (item.start, 1, -item.end, number, f"<{key}>"),
                (item.end, 0, -item.start, -number, f"</{key}>"),
            )
        )
        tags, lines, at = [(event[0], event[-1]) for event in events], [], 0
        for start, end in zip(self._starts, self._ends, strict=True):
            lines += [OMISSION] * bool(self._document.text[at:start].strip())
            lines += self._lines(start, at := end, tags)
        return "\n".join([*lines, *[OMISSION] * bool(self._document.text[at:].strip())])

    def _lines(self, start: int, end: int, tags: Sequence[tuple[int, str]]) -> Iterator[str]:
        document = self._document
        blocks = range(max(bisect_right(self._block_starts, start) - 1, 0), bisect_left(self._block_starts, end))
        for _, row in groupby(blocks, lambda block: cell[:2] if (cell := document.cells.get(block)) else block):
            cells = []
            for block in row:
                first, last = document.block_spans[block]
                if (low := max(start, first)) < (high := min(end, last)):
                    number = _escaped(f"{document.numbers[block]} ").lstrip() * (low == first)
                    cells.append(
                        _INSIDE.get(document.places[block].inside, "") + number + self._tagged(low, high, tags)
                    )
            if cells:
                yield " | ".join(cells)

    def _tagged(self, start: int, end: int, tags: Sequence[tuple[int, str]]) -> str:
        pieces: list[str] = []
        for at, tag in tags[bisect_left(tags, (start,)) : bisect_left(tags, (end + 1,))]:
            pieces += _escaped(self._document.quote(start, at)), tag
            start = at
        return "".join([*pieces, _escaped(self._document.quote(start, end))])


def _escaped(text: str) -> str:
    return text.replace("<", "&lt;").replace(GAP, " ").replace(LINE_BREAK, " ")
