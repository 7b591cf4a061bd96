"""What can be seen of the words on one side of the stops."""

from functools import cache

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


def among(codes: NDArray[np.uint32], characters: str) -> Mask:
    """Like `np.isin`, whose start-up would cost more than the rules themselves."""
    return _members(characters).take(codes, mode="clip")


class Words:
    """Each attribute has one entry for each stop."""

    def __init__(self, tokens: Tokens, indexes: Ints, lexicon: Lexicon) -> None:
        starts, ends, kinds = tokens.starts[indexes], tokens.ends[indexes], tokens.kinds[indexes]
        self.starts, self.ends, self.lengths = starts, ends, ends - starts
        self.first, self.left, self.right = tokens.codes[starts], tokens.codes[starts - 1], tokens.codes[ends]
        self.lower, self.capital, self.number = kinds == LOWER, kinds == UPPER, kinds == DIGIT
        self.alphabetic = self.lower | self.capital
        self.letter = self.alphabetic & (self.lengths == 1)
        self.all_capitals = (tokens.character_kinds[ends - 1] == UPPER) & ~self.letter
        self.dotted = self.right == ord(".")
        # The last letter of `e.g.` or `c.p.c.` is looked up with the letter before it.
        self.hashes = tokens.hash_ranges(np.maximum(starts - 2 * (self.letter & (self.left == ord("."))), 0), ends)
        self.flags: Flags = lexicon.look_up(self.hashes)

    def has(self, flags: int) -> Mask:
        found: Mask = (self.flags & flags) != 0
        return found
