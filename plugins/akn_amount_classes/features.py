"""Hashed features of amounts: the one featuriser of the weighted context network, for training and inference."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from akn_annotator import Hashes, Ints, Poi, Tokens, buckets
from akn_annotator.learning import Floats, Sample, pile_of

from .attention import BITS, Mentions, mentions, shares
from .contexts import word_indexes
from .figures import PRECISION, SIZE, UNIT, VALUE, figures
from .lexicon import AmountLexicon
from .surroundings import LEFT, OFFSETS, SIDES, Windows, faded, surroundings

_BITS = 20
CUE_COLUMNS = 1 << 11
"""The first columns are for the groups of cues, which are few and so need no hashing."""
_LATER = CUE_COLUMNS + (1 << _BITS)
"""Features that stored models may not know have columns from here on, where those models have no weights."""
COLUMNS = _LATER + (2 << BITS)
NO_TOKEN = -1
_CHANNEL_STEP = 0x2545F49
"""A hash offset that gives the same word a different column in each kind of feature."""
_BATCH = 256
_FAINT = 0.04
_PAIR_REACH = np.abs(OFFSETS) <= 12


class AmountFeatures(NamedTuple):
    """The sparse features of a batch of amounts, as arrays with one entry for each feature of each amount."""

    rows: Ints
    """The amount's index in its batch."""
    columns: Hashes
    values: Floats
    tokens: Ints
    """The index of the token that the feature comes from, or NO_TOKEN."""


class Amounts:
    """The amounts of some samples, numbered through."""

    def __init__(self, samples: Sequence[Sample]) -> None:
        self.pile = pile_of(samples)
        self.pois = [poi for sample in samples for poi in sample.pois]
        self.contexts = [(context, sample.document.tokens) for sample in samples for context in sample.contexts]


def batches(count: int) -> Iterator[slice]:
    """Split so many amounts into batches, so that memory does not grow with their number."""
    return (slice(start, start + _BATCH) for start in range(0, count, _BATCH))


def features(amounts: Amounts, chosen: slice, lexicon: AmountLexicon) -> tuple[list[AmountFeatures], Mentions]:
    """Extract the features that need no trained weights, and the cues from which `attended` makes the rest."""
    around, tokens = surroundings(amounts.pile, chosen), amounts.pile.tokens
    clause = faded(around.in_clause, around.distances, 10)
    passage = faded(around.in_passage, around.distances, 40)
    near = faded(around.in_clause**2, around.distances, 2)
    groups = lexicon.groups(tokens, around)
    parts = [
        *_words(tokens, around, clause, passage),
        _pairs(around, near),
        _cues(groups, around, clause, passage, near),
        _context(amounts, chosen, around),
        _figures(amounts.pois[chosen]),
    ]
    return parts, mentions(around, groups)


def attended(found: Mentions, attention: Floats) -> list[AmountFeatures]:
    """Make features of each cue's group and of the cue itself, as strong as the cue's share of the attention."""
    values = (1.6 * shares(found, attention)).astype(np.float32)
    return [
        AmountFeatures(found.rows, found.groups + (4 << 8), values, found.tokens),
        AmountFeatures(found.rows, found.traits[:, -1] + _LATER, 0.6 * values, found.tokens),
    ]


def joined(parts: Sequence[AmountFeatures]) -> AmountFeatures:
    return AmountFeatures(*map(np.concatenate, zip(*parts, strict=True)))


def _columns(hashes: Hashes, channel: Hashes | int) -> Hashes:
    columns: Hashes = buckets(hashes + np.asarray(channel * _CHANNEL_STEP, np.uint32), _BITS) + np.uint32(CUE_COLUMNS)
    return columns


def _words(tokens: Tokens, around: Windows, clause: Floats, passage: Floats) -> Iterator[AmountFeatures]:
    """Yield stem features for the passage; for the clause also words, and n-grams that survive inflection."""
    cells = np.flatnonzero(around.is_word)
    rows, indexes = cells // len(OFFSETS), around.indexes.take(cells)
    starts, ends = tokens.starts.take(indexes), tokens.ends.take(indexes)
    stems = tokens.hash_ranges(starts, np.minimum(ends, starts + 5))
    yield AmountFeatures(rows, _columns(stems, 1), 0.2 * passage.take(cells), indexes)

    kept = np.flatnonzero(clause.take(cells) > 2 * _FAINT)
    rows, cells, indexes, starts, ends = (array.take(kept) for array in (rows, cells, indexes, starts, ends))
    weights = clause.take(cells)
    yield AmountFeatures(rows, _columns(around.hashes.take(cells), 2), 0.45 * weights, indexes)
    for channel, (first, last, scale) in enumerate([(0, 4, 0.55), (2, 6, 0.45)], 3):
        letters = tokens.hash_ranges(np.minimum(ends, starts + first), np.minimum(ends, starts + last))
        yield AmountFeatures(rows, _columns(letters, channel), scale * weights, indexes)


def _pairs(around: Windows, near: Floats) -> AmountFeatures:
    """Make features of pairs of neighbouring tokens, punctuation and other amounts included."""
    wanted = (near > 2 * _FAINT) & _PAIR_REACH
    # Where the text ends, and how many tokens an amount has, say nothing about its class.
    firsts, seconds = around.hashes[:, :-1], around.hashes[:, 1:]
    wanted[:, :-1] &= (firsts != seconds) & (firsts != 0) & (seconds != 0)
    rows, places = np.divmod(cells := np.flatnonzero(wanted), len(OFFSETS))
    columns = _columns(around.pairs.take(cells), 10 + SIDES.take(places))
    indexes = np.where(around.is_word.take(cells), around.indexes.take(cells), NO_TOKEN)
    return AmountFeatures(rows, columns, 0.45 * near.take(cells), indexes)


def _cues(found: NDArray[np.uint8], around: Windows, clause: Floats, passage: Floats, near: Floats) -> AmountFeatures:
    """Make features of the cue groups. Each group counts once in a window, where it is strongest."""
    rows, places = np.divmod(cells := np.flatnonzero(found != 0), len(OFFSETS))
    groups, sides, indexes = found.take(cells).astype(np.uint32), SIDES.take(places), around.indexes.take(cells)
    windows = [
        (groups, clause.take(cells)),
        (groups + (1 << 8), 0.55 * passage.take(cells)),
        (groups + (2 + sides << 8), 0.9 * near.take(cells)),
    ]
    columns, values = map(np.concatenate, zip(*windows, strict=True))
    rows, indexes = np.concatenate([rows] * len(windows)), np.concatenate([indexes] * len(windows))
    keys = rows * CUE_COLUMNS + columns
    order = (keys - values / 2).argsort(kind="stable")  # by key, and in it from the strongest
    keys, strongest = keys.take(order), values.take(order) > _FAINT
    strongest[1:] &= keys[1:] != keys[:-1]
    kept = order[strongest]
    return AmountFeatures(rows.take(kept), columns.take(kept), values.take(kept).astype(np.float32), indexes.take(kept))


def _context(amounts: Amounts, chosen: slice, around: Windows) -> AmountFeatures:
    """Make features of the words that `build_context` chose, by side. Those outside the window count in full."""
    pile, contexts = amounts.pile, amounts.contexts[chosen]
    rows = np.arange(len(contexts)).repeat([len(context.indexes) for context, _ in contexts])
    indexes = np.concatenate([word_indexes(*each) for each in contexts]) + pile.firsts[pile.owners[chosen]].take(rows)
    distances = np.concatenate([context.distances for context, _ in contexts])
    right = distances > 0
    anchors = np.where(right, LEFT + 1, LEFT - 1)
    places = (anchors + indexes - around.indexes[rows, anchors]).clip(0, len(OFFSETS) - 1)
    reach = np.where(around.indexes[rows, places] == indexes, around.in_clause[rows, places], 1)
    values = 0.6 * reach / (1 + np.abs(distances))
    columns = _columns(pile.tokens.hashes.take(indexes), 20 + right.astype(np.uint32))
    return AmountFeatures(rows, columns, values.astype(np.float32), indexes)


def _figures(pois: Sequence[Poi]) -> AmountFeatures:
    own = figures(pois)
    facts = own.take([UNIT, SIZE, PRECISION, UNIT, VALUE], axis=1)
    facts[:, 3] += own[:, SIZE]
    columns = _columns(facts, np.arange(30, 35, dtype=np.uint32))
    columns[:, -1] = buckets(own[:, VALUE], BITS) + (_LATER + (1 << BITS))
    rows = np.arange(len(pois)).repeat(facts.shape[1])
    return AmountFeatures(rows, columns.ravel(), np.full(len(rows), 0.3, np.float32), np.full(len(rows), NO_TOKEN))
