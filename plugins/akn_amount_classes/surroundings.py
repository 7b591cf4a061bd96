"""The tokens around each amount, and what stands between them and it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from akn_annotator import DIGIT, UPPER, Document, Hashes, Ints, Spans, mix
from akn_annotator.learning import Floats

# Training passages reach about this far, so a wider window would hold more in a judgment than it did in training.
LEFT, RIGHT = 70, 45
"""In tokens. Column LEFT of a window stands for the amount itself."""
OFFSETS = np.arange(-LEFT, RIGHT + 1)
SIDES = (OFFSETS > 0).astype(np.uint32)
_ANY_AMOUNT = 1
_LONGEST_ABBREVIATION = 3

# The share of a word's weight that is left after each obstacle between it and the amount.
_PAST_AMOUNT, _PAST_STOP, _PAST_SEMICOLON = np.float32([0.8, 0.35, 0.5])
_RIGHT_SIDE = np.where(OFFSETS > 0, 0.75, 1).astype(np.float32)
# In a list or a table, the block after an amount begins the next item.
_PAST_BLOCK = np.where(OFFSETS > 0, 0.25, 0.5).astype(np.float32)


@dataclass(frozen=True)
class Surroundings:
    """Each array has a row for each amount and a column for each of OFFSETS."""

    indexes: Ints
    """Into the document's tokens."""
    hashes: Hashes
    """All tokens of amounts have one hash, and those past the ends of the text another."""
    pairs: Hashes
    """Of each token and the next."""
    is_word: NDArray[np.bool_]
    distances: Floats
    """In words, from 0 for the nearest on its side."""
    obstacles: Floats
    """A layer each for the stops, amounts, semicolons, commas, brackets, colons and blocks on the way."""
    in_clause: Floats
    """1 where nothing stands between the token and the amount; less for each obstacle."""
    in_passage: Floats
    """The same, but only the ends of sentences and blocks count, and less."""


def outwards(marked: NDArray[np.bool_]) -> Floats:
    """How many columns are marked from the amount out to each column, that one included."""
    running = np.cumsum(marked, axis=-1, dtype=np.float32)
    counts: Floats = np.abs(running - running[..., LEFT, None])
    counts[..., :LEFT] += marked[..., :LEFT]
    return counts


def surroundings(document: Document, amounts: Spans, chosen: slice) -> Surroundings:
    tokens, blocks = document.tokens, document.block_spans
    own = Spans(amounts.starts[chosen], amounts.ends[chosen])
    firsts = np.searchsorted(tokens.ends, own.starts, side="right")
    lasts = np.searchsorted(tokens.starts, own.ends) - 1
    wanted = np.where(OFFSETS > 0, lasts[:, None], firsts[:, None]) + OFFSETS
    indexes = np.minimum(np.maximum(wanted, 0), len(tokens) - 1)
    real = (indexes == wanted) & (OFFSETS != 0)
    starts, ends, kinds = tokens.starts.take(indexes), tokens.ends.take(indexes), tokens.kinds.take(indexes)

    amount = amounts.locate(starts)
    in_amount = (amount >= 0) & (starts < amounts.ends.take(amount))
    plain = real & ~in_amount
    hashes = np.where(in_amount, np.uint32(_ANY_AMOUNT), tokens.hashes.take(indexes) * real)
    is_word = plain & (kinds < DIGIT)

    characters = tokens.codes.take(starts) * plain
    stops = characters == ord(".")
    stops[:, :-1] &= kinds[:, 1:] == UPPER
    stops[:, 1:] &= ~(is_word & (ends - starts <= _LONGEST_ABBREVIATION))[:, :-1]
    other_amounts = real & in_amount & (starts == amounts.starts.take(amount))
    brackets = characters | 1 == ord(")")  # "(" is the code before
    marks = [stops, other_amounts, characters == ord(";"), characters == ord(","), brackets, characters == ord(":")]
    passed = outwards(np.array(marks))

    # An amount that opens its block, as in a table's cell, belongs with the last block that has words.
    block = blocks.locate(starts)
    home = np.where(is_word[:, :LEFT], block[:, :LEFT], 0).max(1, keepdims=True)
    blocks_passed = np.where(OFFSETS > 0, block - block[:, LEFT, None], np.maximum(home - block, 0))
    past_blocks = _PAST_BLOCK ** np.minimum(blocks_passed, 2).astype(np.float32)

    past_marks = (
        _PAST_STOP ** passed[0] * _PAST_AMOUNT ** np.minimum(passed[1], 2) * _PAST_SEMICOLON ** np.minimum(passed[2], 2)
    )
    return Surroundings(
        indexes=indexes,
        hashes=hashes,
        pairs=mix(hashes, np.concatenate([hashes[:, 1:], hashes[:, -1:]], axis=1)),
        is_word=is_word,
        distances=np.maximum(outwards(is_word) - 1, 0),
        obstacles=np.concatenate([passed, blocks_passed[None]], dtype=np.float32),
        in_clause=past_marks * past_blocks * _RIGHT_SIDE,
        in_passage=np.float32(0.8) ** passed[0] * np.sqrt(past_blocks),
    )
