"""The tokens around each amount, and what stands between them and it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from akn_annotator import DIGIT, UPPER, Hashes, Ints, Pile, mix
from akn_annotator.learning import Floats

Counts = NDArray[np.uint8]

# Training passages reach about this far, so a wider window would hold more in a judgment than it did in training.
LEFT, RIGHT = 70, 45
"""The window's width on each side, in tokens. Column LEFT of a window stands for the amount itself."""
OFFSETS = np.arange(-LEFT, RIGHT + 1)
SIDES = (OFFSETS > 0).astype(np.uint32)
WORDS, STOPS, AMOUNTS, SEMICOLONS, COMMAS, BRACKETS, COLONS, BLOCKS = range(8)
"""What `Windows.passed` counts."""

_ANY_AMOUNT = 1
_LONGEST_ABBREVIATION = 3


def _left_over(share: float, most: int = LEFT) -> Floats:
    """Tabulate the share of a word's weight that is left after n obstacles. Any past `most` cost nothing."""
    return (share ** np.minimum(np.arange(LEFT + 1), most)).astype(np.float32)


_IN_CLAUSE = {STOPS: _left_over(0.35), AMOUNTS: _left_over(0.8, 2), SEMICOLONS: _left_over(0.5, 2)}
_IN_PASSAGE = _left_over(0.8)
_PAST_BLOCKS = _left_over(0.5)
_RIGHT_SIDE = np.where(SIDES, 0.75, 1).astype(np.float32)


@dataclass(frozen=True)
class Windows:
    """The tokens around some amounts. Each array has a row for each amount and a column for each of OFFSETS."""

    indexes: Ints
    """Each token's index among the document's tokens."""
    hashes: Hashes
    """Each token's hash. All tokens of amounts share one, and places past the ends of the text have 0."""
    pairs: Hashes
    """The hash of each token together with the next."""
    is_word: NDArray[np.bool_]
    passed: Counts
    """Along a third axis, how many WORDS, STOPS and so on there are from the amount out to the token."""
    distances: Floats
    """The distance from the amount in words, counted from 0 for the nearest word on each side."""
    in_clause: Floats
    """Each token's weight in the clause: 1 if nothing stands between it and the amount, less for each obstacle."""
    in_passage: Floats
    """Each token's weight in the passage, which falls more slowly and only at the ends of sentences and blocks."""


def faded(weights: Floats, distances: Floats, half_at: int) -> Floats:
    """Decay the weights with distance, to a half at `half_at` words."""
    return np.asarray(weights / (1 + distances / half_at), np.float32)


def outwards(layers: Sequence[NDArray[np.bool_]]) -> Counts:
    """Count the marked columns from the amount out to each column, inclusive, in each of up to 8 layers."""
    counts = np.zeros((*layers[0].shape, 8), np.uint8)
    for place, marked in enumerate(layers):
        counts[..., place] = marked
    # No count outgrows its byte, so one running sum of 64-bit numbers makes all eight.
    packed = counts.view(np.uint64)[..., 0]
    for side in (packed[:, LEFT::-1], packed[:, LEFT + 1 :]):
        side.cumsum(1, out=side)
    return counts


def surroundings(pile: Pile, chosen: slice) -> Windows:
    """Make the windows of the chosen ones among the pile's spans, which are all of its amounts."""
    tokens, amounts, owners = pile.tokens, pile.spans, pile.owners[chosen, None]
    firsts = tokens.ends.searchsorted(amounts.starts[chosen], side="right")
    lasts = tokens.starts.searchsorted(amounts.ends[chosen]) - 1
    wanted = np.where(SIDES, lasts[:, None], firsts[:, None]) + OFFSETS
    indexes = np.minimum(np.maximum(wanted, pile.firsts[owners]), pile.firsts[owners + 1] - 1)
    in_text = indexes == wanted
    beside = in_text & (OFFSETS != 0)
    starts, ends, kinds = tokens.starts.take(indexes), tokens.ends.take(indexes), tokens.kinds.take(indexes)

    amount = amounts.locate(starts)
    in_amount = (amount >= 0) & (starts < amounts.ends.take(amount))
    plain = beside & ~in_amount
    hashes = np.where(in_amount, np.uint32(_ANY_AMOUNT), tokens.hashes.take(indexes)) * in_text
    is_word = plain & (kinds < DIGIT)

    characters = tokens.codes.take(starts) * plain
    stops = characters == ord(".")
    stops[:, :-1] &= kinds[:, 1:] == UPPER
    stops[:, 1:] &= ~(is_word & (ends - starts <= _LONGEST_ABBREVIATION))[:, :-1]
    others = beside & (starts == amounts.starts.take(amount))
    brackets = (characters == ord("(")) | (characters == ord(")"))
    semicolons, commas, colons = (characters == ord(mark) for mark in ";,:")
    passed = outwards([is_word, stops, others, semicolons, commas, brackets, colons])
    passed[..., BLOCKS] = _blocks_passed(pile.blocks.locate(starts), is_word)

    # In a list or a table the block after an amount begins the next item, so it fades twice as fast.
    past_blocks = _PAST_BLOCKS.take(passed[..., BLOCKS] << SIDES)
    in_clause = past_blocks * _RIGHT_SIDE
    for obstacle, table in _IN_CLAUSE.items():
        in_clause *= table.take(passed[..., obstacle])
    return Windows(
        indexes=indexes,
        hashes=hashes,
        pairs=mix(hashes, np.concatenate([hashes[:, 1:], hashes[:, -1:]], axis=1)),
        is_word=is_word,
        passed=passed,
        distances=np.maximum(passed[..., WORDS], 1, dtype=np.float32) - 1,
        in_clause=in_clause,
        in_passage=_IN_PASSAGE.take(passed[..., STOPS]) * np.sqrt(past_blocks),
    )


def _blocks_passed(blocks: Ints, is_word: NDArray[np.bool_]) -> Ints:
    """Count block boundaries, up to 2. An amount that opens its block belongs with the last block that has words."""
    home = (blocks[:, :LEFT] * is_word[:, :LEFT]).max(1, keepdims=True)
    passed: Ints = np.minimum(np.where(SIDES, blocks - blocks[:, LEFT, None], np.maximum(home - blocks, 0)), 2)
    return passed
