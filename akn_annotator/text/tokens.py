"""Tokens and their hashes, found without a Python loop over the text.

A token is a run of letters, a run of digits, or any other single character but a space.
Trained models store weights by these hashes, so a change to them is a change of model format.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from .spans import Ints, Spans

Hashes = NDArray[np.uint32]
Codes = NDArray[np.uint32 | np.uint16]

# The kinds of character. A token's kind is that of its first character.
SPACE, LOWER, UPPER, DIGIT, SYMBOL = 0, 2, 3, 4, 6

_BASE = 0x9E3779B1
_INVERSE = pow(_BASE, -1, 1 << 32)
_PIECE_BITS = 20
_PIECE = 1 << _PIECE_BITS
"""A longer text is hashed in pieces of this many characters, so that no table or scratch array grows with it."""
_MIXER, _HALF = np.uint32(0x85EBCA6B), np.uint32(15)
_FOLDED = dict.fromkeys("123456789", "0") | dict.fromkeys("‘’`´", "'") | dict.fromkeys("“”„", '"')


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


@cache
def _tables() -> tuple[NDArray[np.uint8], Hashes]:
    """Build tables of each character's kind and folded form. Characters past the end share the last entry."""
    folded = np.arange(0x3001, dtype=np.uint32)
    characters = folded.view("U1")
    kinds = np.full(len(folded), SYMBOL, np.uint8)
    kinds[np.strings.isalpha(characters)] = LOWER
    kinds[0x300:0x370] = kinds[-1] = LOWER  # combining accents; scripts of East Asia
    upper = np.flatnonzero(np.strings.isupper(characters) & (kinds == LOWER))
    kinds[upper] = UPPER
    kinds[ord("0") : ord("9") + 1] = DIGIT
    kinds[:-1][np.strings.isspace(characters[:-1])] = SPACE
    folded[upper] = [ord(chr(code).lower()[0]) for code in upper.tolist()]
    folded[[ord(c) for c in _FOLDED]] = [ord(c) for c in _FOLDED.values()]
    return kinds, folded


@cache
def _powers(base: int, bits: int) -> Hashes:
    """Return the first 2**bits powers of a number, modulo 2**32."""
    return np.cumprod(np.full(1 << bits, base, np.uint32), dtype=np.uint32)


def mix(first: Hashes, second: Hashes | int) -> Hashes:
    """Hash ordered pairs: of two words, or of a word and a number that names its place."""
    stirred = first >> _HALF
    stirred ^= first
    stirred *= _MIXER
    mixed: Hashes = stirred + np.asarray(second, np.uint32)
    return mixed


def buckets(hashes: Hashes, bits: int) -> Hashes:
    """Spread hashes evenly over the rows of a table of 2**bits weights."""
    rows: Hashes = hashes * _MIXER
    rows >>= 32 - bits
    return rows


def _hash_ranges(sums: Hashes, starts: Ints, ends: Ints) -> Hashes:
    hashes = sums.take(ends)
    hashes -= sums.take(starts)
    if len(sums) < _PIECE:
        hashes *= _powers(_INVERSE, len(sums).bit_length()).take(starts)
    else:
        by_piece = np.array([pow(_INVERSE, at, 1 << 32) for at in range(0, len(sums), _PIECE)], np.uint32)
        hashes *= _powers(_INVERSE, _PIECE_BITS).take(starts & (_PIECE - 1))
        hashes *= by_piece.take(starts >> _PIECE_BITS)
    return hashes


@dataclass(frozen=True, eq=False)
class Tokens(Spans):
    """The tokens of a text. Their hashes ignore case and the style of quotation marks, and read every digit as 0."""

    hashes: Hashes
    kinds: NDArray[np.uint8]
    """The kind of each token: LOWER, UPPER, DIGIT or SYMBOL."""
    text: str
    codes: Codes
    """The text's code points. Those of a long text take two bytes each, if they fit."""
    character_kinds: NDArray[np.uint8]
    sums: Hashes
    """The prefix sums of the rolling hash, from which the hash of any range is computed."""

    def hash_ranges(self, starts: Ints, ends: Ints) -> Hashes:
        """The hashes of any ranges of the text, such as stems or character n-grams."""
        return _hash_ranges(self.sums, starts, ends)

    def between(self, low: int, high: int) -> "Tokens":
        """Return the tokens with indexes in this range. Their offsets still count from the start of the text."""
        own = slice(low, high)
        return replace(
            self, starts=self.starts[own], ends=self.ends[own], hashes=self.hashes[own], kinds=self.kinds[own]
        )

    def word(self, index: int) -> str:
        return self.text[self.starts[index] : self.ends[index]]


def tokenize(text: str) -> Tokens:
    codes: Codes = code_points(text)
    kinds, sums = _kinds_and_sums(codes)
    if len(codes) > _PIECE and codes.max() < 1 << 16:
        codes = codes.astype(np.uint16)
    starts, ends = _edges(kinds)
    return Tokens(starts, ends, _hash_ranges(sums, starts, ends), kinds.take(starts), text, codes, kinds, sums)


def _kinds_and_sums(codes: Codes) -> tuple[NDArray[np.uint8], Hashes]:
    kind_table, fold_table = _tables()
    kinds, sums = np.empty(len(codes), np.uint8), np.zeros(len(codes) + 1, np.uint32)
    for at in range(0, len(codes), _PIECE):
        own = codes[at : at + _PIECE]
        indexes = own.astype(np.intp)
        kind_table.take(indexes, mode="clip", out=kinds[at : at + _PIECE])
        terms = fold_table.take(indexes, mode="clip")
        if own.max() >= len(fold_table):
            np.copyto(terms, own, where=own >= len(fold_table))
        terms *= _powers(_BASE, min(len(sums).bit_length(), _PIECE_BITS))[: len(own)]
        if at:
            terms *= np.uint32(pow(_BASE, at, 1 << 32))
            terms[:1] += sums[at]
        terms.cumsum(out=sums[at + 1 : at + 1 + _PIECE])
    return kinds, sums


def _edges(kinds: NDArray[np.uint8]) -> tuple[Ints, Ints]:
    runs = np.zeros(len(kinds) + 2, np.uint8)
    np.right_shift(kinds, 1, out=runs[1:-1])  # upper and lower case make one run
    before, after = runs[:-1], runs[1:]
    edge = (before != after) | (after == SYMBOL >> 1)
    return (edge & (after != 0)).nonzero()[0], (edge & (before != 0)).nonzero()[0]


def joined_tokens(parts: Sequence[Tokens]) -> Tokens:
    """Return the tokens of several texts end to end. Each text but the last must end in a blank."""
    if len(parts) == 1:
        return parts[0]
    count, length = sum(map(len, parts)), sum(len(part.text) for part in parts)
    starts, ends, sums = np.empty(count, np.int64), np.empty(count, np.int64), np.zeros(length + 1, np.uint32)
    first = at = 0
    for part in parts:
        np.add(part.starts, at, out=starts[first : first + len(part)])
        np.add(part.ends, at, out=ends[first : first + len(part)])
        own = sums[at + 1 : at + len(part.sums)]
        np.multiply(part.sums[1:], np.uint32(pow(_BASE, at, 1 << 32)), out=own)
        own += sums[at]
        first, at = first + len(part), at + len(part.text)
    columns = zip(*((part.hashes, part.kinds, part.codes, part.character_kinds) for part in parts), strict=True)
    hashes, kinds, codes, character_kinds = map(np.concatenate, columns)
    return Tokens(starts, ends, hashes, kinds, "".join([part.text for part in parts]), codes, character_kinds, sums)


def hash_words(words: list[str]) -> Hashes:
    """The hash that each string has as a token, or as a range given to `Tokens.hash_ranges`."""
    lengths = np.array([len(word) for word in words], np.int64)
    ends = np.cumsum(lengths)
    return tokenize("".join(words)).hash_ranges(ends - lengths, ends)
