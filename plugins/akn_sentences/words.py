"""Features of the words before and after the candidate sentence boundaries."""

from functools import cache
from string import digits

import numpy as np
from numpy.typing import NDArray

from akn_annotator import DIGIT, LOWER, UPPER, Ints, Tokens

from .lexicon import Flags, Lexicon
from .stops import Mask


@cache
def _members(characters: str) -> Mask:
    codes = [ord(character) for character in characters]
    table = np.zeros(max(codes) + 2, np.bool_)
    table[codes] = True
    return table


def among(codes: NDArray[np.integer], characters: str) -> Mask:
    """Test which code points are among the characters, like `np.isin` but without its overhead."""
    return _members(characters).take(codes, mode="clip")


class Words:
    """Features of the words on one side of the stops. Each attribute has one entry for each stop."""

    def __init__(self, tokens: Tokens, indexes: Ints, lexicon: Lexicon) -> None:
        starts, ends, kinds = tokens.starts[indexes], tokens.ends[indexes], tokens.kinds[indexes]
        self.starts, self.ends, self.lengths = starts, ends, ends - starts
        self.first, self.left, self.right = tokens.codes[starts], tokens.codes[starts - 1], tokens.codes[ends]
        self.lower: Mask = kinds == LOWER
        self.capital: Mask = kinds == UPPER
        self.number: Mask = kinds == DIGIT
        self.alphabetic: Mask = self.lower | self.capital
        self.letter: Mask = self.alphabetic & (self.lengths == 1)
        self.all_capitals: Mask = (tokens.character_kinds[ends - 1] == UPPER) & ~self.letter
        self.dotted: Mask = self.right == ord(".")
        self.after_dot: Mask = self.left == ord(".")
        self.after_space: Mask = self.left == ord(" ")
        # The last letter of `e.g.` or `c.p.c.` is looked up with the letter before it.
        self.hashes = tokens.hash_ranges(np.maximum(starts - 2 * (self.letter & self.after_dot), 0), ends)
        self.flags: Flags = lexicon.look_up(self.hashes)

    def has(self, flags: int) -> Mask:
        found: Mask = (self.flags & flags) != 0
        return found


class LastWords(Words):
    """The words before the stops, and what stands before each."""

    def __init__(self, tokens: Tokens, indexes: Ints, lexicon: Lexicon) -> None:
        super().__init__(tokens, indexes, lexicon)
        self.earlier = tokens.codes.take(self.starts - 2, mode="clip")
        """The character before `left`: most often the end of the previous word."""
        self.after_number: Mask = among(self.earlier, digits) & self.after_space
        # The `s` of `Roe's`, the `M` of `£5M`, the `D` of `R&D`, the `º` of `5.º`
        suffix = among(self.left, digits) | (self.letter & self.lower & among(self.left, "'’"))
        suffix |= self.letter & self.capital & among(self.left, "&")
        suffix |= among(self.first, "ºª") & self.after_dot & among(self.earlier, digits)
        self.may_be_short = self.dotted & ~suffix
