"""Tying a correction to its judgment and to the blocks around it, and finding that place after an edit.

`assets/judgment-blocks.js` writes the same anchors in the browser, from the keys that a page gives it.
"""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import takewhile
from operator import eq
from typing import NamedTuple
from zlib import crc32

from ..text.document import Document
from ..text.normalize import BLOCK_END
from .judgment import Judgment
from .signatures import Signature

NEIGHBOURS = 3
"""How many blocks on each side an anchor remembers."""
_NONE = "-"
_ANCHOR = re.compile(rf"[0-9a-f]*\.[0-9a-f]*\.[0-9a-f]* [0-9]{{1,9}}( (-|[0-9a-f]{{1,8}})){{{2 * NEIGHBOURS + 1}}}")
_FEWEST_TO_DISOWN = 4
"""If so many neighbours are all new, then even an equal URI does not vouch for a judgment."""


class Anchor(NamedTuple):
    signature: Signature
    equals: int
    """How many blocks of the judgment have this block's text."""
    row: str
    """For a block in a table, a key of the text in its row."""
    before: tuple[str, ...]
    after: tuple[str, ...]
    """Keys of the neighbouring blocks, the nearest first."""

    @staticmethod
    def parse(text: str) -> "Anchor | None":
        if not _ANCHOR.fullmatch(text):
            return None
        signature, equals, row, *keys = text.split()
        return Anchor(Signature.parse(signature), int(equals), row, tuple(keys[:NEIGHBOURS]), tuple(keys[NEIGHBOURS:]))

    def __str__(self) -> str:
        return " ".join([str(self.signature), str(self.equals), self.row, *self.before, *self.after])

    def is_in_judgment_of(self, now: "Anchor") -> bool:
        old, new = self.signature, now.signature
        neighbours = {*self.before, *self.after} - {_NONE}
        kept = len(neighbours & {*now.before, *now.after})
        if old.keys & new.keys:
            return kept > 0 or len(neighbours) < _FEWEST_TO_DISOWN
        may_be = old.uri == new.uri if old.uri and new.uri else old.date == new.date
        return may_be and 2 * kept >= len(neighbours)


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _key(text: str) -> str:
    return f"{crc32(text.encode()):x}"


class AnchoredBlocks:
    """The blocks of one judgment, as corrections refer to them. Its document must have its `cells`."""

    def __init__(self, document: Document, position: int, seen: dict[str, int]) -> None:
        self.document, self.position, self.texts = document, position, document.text.split(BLOCK_END)[:-1]
        self.occurrences: list[int] = []
        """For each block, how many equal blocks the file has before it."""
        for text in self.texts:
            self.occurrences.append(earlier := seen.get(text, 0))
            seen[text] = earlier + 1

    @staticmethod
    def of(documents: Sequence[Document]) -> list["AnchoredBlocks"]:
        """For the judgments of one file."""
        seen: dict[str, int] = {}
        return [AnchoredBlocks(document, position, seen) for position, document in enumerate(documents)]

    @cached_property
    def signature(self) -> Signature:
        return Signature.of([self.document])

    @cached_property
    def keys(self) -> list[str]:
        return list(map(_key, self.texts))

    @cached_property
    def rows(self) -> dict[int, str]:
        """A key of the row of each block that is in a table."""
        cells, texts = self.document.cells, defaultdict(list)
        for index, cell in cells.items():
            texts[cell.table, cell.row].append(self.texts[index])
        keys = {row: _key(BLOCK_END.join(own)) for row, own in texts.items()}
        return {index: keys[cell.table, cell.row] for index, cell in cells.items()}

    @cached_property
    def _equals(self) -> Counter[str]:
        return Counter(self.texts)

    def anchor(self, index: int) -> Anchor:
        """Of the block at this index. The index -1 stands for the judgment itself."""
        before, after = (
            tuple(self.keys[at] if 0 <= at < len(self.keys) else _NONE for at in range(index + step, last, step))
            for step, last in ((-1, index - NEIGHBOURS - 1), (1, index + NEIGHBOURS + 1))
        )
        equals = self._equals[self.texts[index]] if index >= 0 else 1
        return Anchor(self.signature, equals, self.rows.get(index, _NONE), before, after)


def with_surroundings(judgments: Sequence[Judgment]) -> Iterator[tuple[Judgment, AnchoredBlocks]]:
    """Pair each judgment of one file with its blocks."""
    return zip(judgments, AnchoredBlocks.of([judgment.document for judgment in judgments]), strict=True)


class Spot(NamedTuple):
    position: int
    """Of the judgment in its file."""
    block: int


class BlockFinder:
    """Finds in a file the blocks that corrections were made for."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self._judgments = AnchoredBlocks.of(documents)
        self._spots: dict[str, list[Spot]] = defaultdict(list)
        for each in self._judgments:
            # The empty text stands for the judgment itself.
            for index, text in enumerate(["", *each.texts], -1):
                self._spots[digest_of(text)].append(Spot(each.position, index))

    def anchor(self, spot: Spot) -> Anchor:
        return self._judgments[spot.position].anchor(spot.block)

    def find(self, digest: str, occurrence: int, anchor: Anchor | None = None, marked: int = 0) -> Spot:
        """Raises ValueError unless one block is the right one. `marked` is the length of a corrected mark."""
        spots = self._spots.get(digest, [])
        counted = spots[occurrence] if 0 <= occurrence < len(spots) else None
        if counted and (anchor is None or anchor.signature.text == self._judgments[counted.position].signature.text):
            return counted
        if anchor is None or not spots:
            raise ValueError("its paragraph's text has changed")
        found = {spot: now for spot in spots if anchor.is_in_judgment_of(now := self.anchor(spot))}
        if not found:
            raise ValueError("it was made for another judgment than the one that this file now holds")
        first = next(iter(found))
        is_bare = marked > 0 and 2 * marked >= len(self._judgments[first.position].texts[first.block])
        found = _in_context(anchor, found, is_bare=is_bare)
        if len(found) == 1 and (anchor.row != _NONE or anchor.equals == next(iter(found.values())).equals == 1):
            return next(iter(found))
        likeliest = _best_surrounded(anchor, found)
        if counted in found and found[counted].equals == anchor.equals:
            # No equal block has come or gone, so the count and the neighbours have to agree.
            likeliest = [spot for spot in likeliest if spot == counted]
        if len(likeliest) != 1:
            raise ValueError("the text around its paragraph has changed, so that its place is in doubt")
        return likeliest[0]


def _in_context(anchor: Anchor, found: dict[Spot, Anchor], *, is_bare: bool) -> dict[Spot, Anchor]:
    """A bare mark fills most of its block, so it takes its meaning from its row or from the block before it."""
    if anchor.row != _NONE and (is_bare or not anchor.equals == len(found) == 1):
        return {spot: now for spot, now in found.items() if now.row == anchor.row}
    return {spot: now for spot, now in found.items() if not is_bare or now.before[0] == anchor.before[0]}


def _best_surrounded(anchor: Anchor, found: dict[Spot, Anchor]) -> list[Spot]:
    """The blocks that have kept as many neighbours as any other has, on both sides."""
    runs = {spot: (_run(anchor.before, now.before), _run(anchor.after, now.after)) for spot, now in found.items()}
    best = tuple(map(max, zip(*runs.values(), strict=True)))
    # If an equal block has gone, it may be this very one, whose neighbour on one side is now another's.
    return [spot for spot, run in runs.items() if run == best and (found[spot].equals >= anchor.equals or min(run) > 0)]


def _run(old: Sequence[str], new: Sequence[str]) -> int:
    return len(list(takewhile(bool, map(eq, old, new))))
