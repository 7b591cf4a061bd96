"""Normalising raw text into the plain text that plugins see, and mapping offsets between the two.

Indentation, the kind of space, invisible characters and decomposed accents are removed here,
once, so that no plugin's result can depend on them.
"""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .spans import Ints, Spans, run_starts
from .tokens import code_points

BLOCK_END = "\n"
LINE_BREAK = "\u2028"
"""The character that stands for `br` in plain text."""
GAP = "\t"
"""The character that stands for a tab marker, image, note or quoted structure. It separates words and digits."""

# In raw text these three are control characters that XML cannot hold, so no judgment can forge one.
RAW_GAP, RAW_LINE_BREAK, RAW_BLOCK_END = "\x01", "\x02", "\x03"

# A run of blanks becomes the strongest of them.
_INVISIBLE, _SPACE, _GAP, _LINE_BREAK, _BLOCK_END, _ACCENT = 1, 2, 3, 4, 5, 6
_BLANKS = code_points(f"   {GAP}{LINE_BREAK}{BLOCK_END}")
_ACCENTED = re.compile("[^\\W\\d_][\u0300-\u036f]{1,8}")
_SPACES = "\t\n\r \x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))


@cache
def _strengths() -> NDArray[np.uint8]:
    table = np.zeros(0x10000, np.uint8)
    table[code_points("\xad\u200b\u200e\u200f\u2060\ufeff")] = _INVISIBLE
    table[code_points(_SPACES)] = _SPACE
    table[code_points(RAW_GAP + RAW_LINE_BREAK + RAW_BLOCK_END)] = _GAP, _LINE_BREAK, _BLOCK_END
    table[0x300:0x370] = _ACCENT
    return table


@dataclass(frozen=True, eq=False)
class PlainText:
    text: str
    blocks: Spans
    dropped: Ints
    """The raw offsets of the characters that the plain text lacks."""
    absorbed: Ints
    """The raw offsets of the accents that were composed into the letter before them."""

    def to_plain(self, raw: Spans) -> Spans:
        starts, ends = (at - self.dropped.searchsorted(at) for at in (raw.starts, raw.ends))
        return Spans(starts, ends)

    def to_raw(self, plain: Spans) -> Spans:
        if not len(self.dropped):
            return plain
        places = self.dropped - np.arange(len(self.dropped))
        starts = plain.starts + places.searchsorted(plain.starts, "right")
        ends = plain.ends + places.searchsorted(plain.ends)
        while len(self.absorbed) and (cut := np.isin(ends, self.absorbed)).any():
            ends = ends + cut
        return Spans(starts, ends)


def normalize(raw: str) -> PlainText:
    """Turn raw text, whose blocks each end with RAW_BLOCK_END, into plain text. Empty blocks are left out."""
    codes = code_points(raw)
    # Printable ASCII and a lone space, which is nearly all of a judgment, need no work.
    unusual = (codes - np.uint32(0x20) > 0x5E).nonzero()[0]
    strengths = _strengths().take(codes[unusual], mode="clip")
    blanks = unusual[(strengths != 0) & (strengths != _ACCENT)]
    spaces = codes == ord(" ")
    beside = np.zeros(len(codes) + 2, np.bool_)  # true next to a blank; shifted by one
    beside[2:] = spaces
    beside[:-2] |= spaces
    beside[blanks] = beside[blanks + 2] = beside[1] = True
    spaces &= beside[1:-1]
    spaces[blanks] = True
    places = spaces.nonzero()[0]

    firsts = run_starts(places, step=1)
    strongest = np.maximum.reduceat(_strengths()[codes[places]], firsts)
    runs = places[firsts]
    stays = (strongest != _INVISIBLE) & (runs != 0)
    dropped = _without(places, firsts[stays])
    codes = codes.copy()
    codes[runs] = _BLANKS[strongest]
    absorbed = _compose(raw, codes, unusual[strengths == _ACCENT])
    if len(absorbed):
        dropped = np.union1d(dropped, absorbed)

    ends = runs[stays & (strongest == _BLOCK_END)]
    ends -= dropped.searchsorted(ends)
    starts = np.concatenate([[0], ends + 1])[:-1]
    text = str(_without(codes, dropped).data, "utf-32-le", "surrogatepass")
    return PlainText(text, Spans(starts, ends), dropped, absorbed)


def _without(values: NDArray[Any], indexes: Ints) -> NDArray[Any]:
    """Delete the values at these indexes, like `np.delete` but without its overhead."""
    if not len(indexes):
        return values
    kept = np.ones(len(values), np.bool_)
    kept[indexes] = False
    return values[kept]


def _compose(raw: str, codes: NDArray[np.uint32], accents: Ints) -> Ints:
    """Write composed letters into `codes`, and return the offsets of the accents that they absorbed."""
    free: list[int] = []
    for match in filter(None, (_ACCENTED.match(raw, accent - 1) for accent in accents.tolist())):
        composed = unicodedata.normalize("NFC", match[0])
        if len(composed) < len(match[0]):
            end = match.start() + len(composed)
            codes[match.start() : end] = code_points(composed)
            free.extend(range(end, match.end()))
    return np.array(free, np.int64)
