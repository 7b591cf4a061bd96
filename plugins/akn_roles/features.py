"""The hashed features of each sentence's own wording, for training and inference alike."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from akn_annotator import DIGIT, SYMBOL, Hashes, Ints, Pile, Spans, Tokens, buckets, mix, run_starts
from akn_annotator.learning import Floats, Sample, feature_matrix, pile_of

BITS = 18
STEM, SUFFIX = 5, 4
HEAD = 20
"""How many of a sentence's first tokens weigh double: a long sentence shows its role in its main clause."""
OPENING = 8
"""How many of a sentence's first tokens are also features of their own: they say who is speaking."""
CUE_VALUE = 0.28
_PIECE = 1 << 18
_MARGIN = 8
"""No feature of a sentence depends on tokens that are further than this from it."""

# Each kind of feature puts its own number in the hash, so that one word makes several features.
_SUFFIX, _SHAPE, _OPENING = 0x5F000001, 0x9E3779B1, 5
_CUES = ["first word", "first two words", "first three words", "last token", "ending", "length", "numbering"]
_CUE_KINDS = np.array([_OPENING] * OPENING + list(range(6, 6 + len(_CUES))), np.uint32)[:, None]
_PLACES = np.arange(OPENING)[:, None]


class Running(NamedTuple):
    """The features of running text: for each kind of feature, a number for each token."""

    word: Hashes
    stem: Hashes
    """The token's first letters, together with the case of the first."""
    suffix: Hashes
    pair: Hashes
    shape: Hashes
    """The shape of the last four tokens: capitals, figures and punctuation, which give a citation away."""


@dataclass(frozen=True, eq=False)
class Features:
    """Sentences' features, as rows of the weight table. A score sums the tokens' rows times `scales`, and the cues'."""

    ranges: Spans
    """The range of token indexes of each sentence."""
    hashes: Running
    running: Running
    """The row of the weight table in which each of `hashes` falls."""
    cues: Hashes
    """The features of whole sentences, such as opening words and length, with a column for each sentence."""
    leads: Ints
    """The token index of each sentence's first word after any numbering."""

    @property
    def scales(self) -> Floats:
        scales: Floats = np.divide(0.6, np.sqrt(self.ranges.ends - self.ranges.starts + 3, dtype=np.float32))
        return scales

    def matrix(self) -> Any:
        """Return the features as a sparse matrix, with a row for each sentence."""
        count, lengths = len(self.ranges), self.ranges.ends - self.ranges.starts
        owners = np.repeat(np.arange(count), lengths)
        tokens = np.arange(len(owners)) + (self.ranges.ends - np.cumsum(lengths))[owners]
        values = self.scales[owners] * (1 + (tokens < self.ranges.starts[owners] + HEAD))
        return feature_matrix(
            np.concatenate([owners] * len(self.running) + [np.arange(count)] * len(self.cues)),
            np.concatenate([rows[tokens] for rows in self.running] + list(self.cues)),
            np.concatenate([values] * len(self.running) + [np.full(self.cues.size, CUE_VALUE)]),
            (count, 1 << BITS),
        )

    def named(self, tokens: Tokens, index: int) -> Iterator[tuple[str, int, float]]:
        """Yield one sentence's features, each as the words to credit for it, its row and its value."""
        start, end = self.ranges[index]
        scale = float(self.scales[index])

        def words(first: int, last: int) -> str:
            return tokens.text[tokens.starts[max(first, start)] : tokens.ends[min(last, end - 1)]]

        for at in range(start, end):
            word = tokens.word(at)
            names = word, word, word, words(at - 1, at), "(capitals, figures and punctuation)"
            value = scale * (1 + (at < start + HEAD))
            yield from ((name, int(rows[at]), value) for name, rows in zip(names, self.running, strict=True))
        lead = int(self.leads[index])
        opening = [tokens.word(at) if at < end else "(length)" for at in range(start, start + OPENING)]
        leading = [words(lead, lead + more) if lead < end else "(length)" for more in range(3)]
        cues = *opening, *leading, "(ending)", "(ending)", "(length)", "(numbering)"
        yield from ((name, int(row), CUE_VALUE) for name, row in zip(cues, self.cues[:, index], strict=True))


def featurise(sample: Sample) -> Features:
    pile = pile_of([sample])
    return _features(pile.tokens, pile.tokens.within(pile.spans), pile.firsts, len(pile.tokens))


def features_in_pieces(pile: Pile, ranges: Spans) -> Iterator[Features]:
    """Yield the features of some sentences at a time, to spare memory. Each piece numbers its own tokens."""
    limits = pile.around(pile.firsts).ends
    for first, after in pairwise([*run_starts(ranges.starts // _PIECE, step=0).tolist(), len(ranges)]):
        starts, ends = ranges.starts[first:after], ranges.ends[first:after]
        low = max(starts[0] - _MARGIN, 0)
        tokens, own = pile.tokens.between(low, ends[-1] + _MARGIN), Spans(starts - low, ends - low)
        yield _features(tokens, own, pile.firsts[pile.firsts >= low] - low, limits[first:after] - low)


def _features(tokens: Tokens, ranges: Spans, firsts: Ints, limits: Ints | int) -> Features:
    """`firsts` has each document's first token, and `limits` the end of each sentence's document."""
    leads = _leads(tokens, ranges, limits)
    hashes = running_hashes(tokens, ranges, firsts)
    running = Running(*(buckets(each, BITS) for each in hashes))
    return Features(ranges, hashes, running, _cues(tokens, ranges, leads, limits), leads)


def running_hashes(tokens: Tokens, ranges: Spans, firsts: Ints) -> Running:
    words, kinds = tokens.hashes, tokens.kinds.astype(np.uint32)
    before = _shifted(words, 1, firsts)
    before[ranges.starts[ranges.starts < ranges.ends]] = 0
    stems = tokens.hash_ranges(tokens.starts, np.minimum(tokens.ends, tokens.starts + STEM))
    suffixes = tokens.hash_ranges(np.maximum(tokens.starts, tokens.ends - SUFFIX), tokens.ends)
    shapes = kinds + words * (kinds == SYMBOL)
    pairs = mix(_shifted(shapes, 1, firsts), shapes)
    return Running(
        words,
        stems + (kinds << np.uint32(24)),
        suffixes + np.uint32(_SUFFIX),
        mix(before, words),
        mix(_shifted(pairs, 2, firsts), pairs * np.uint32(_SHAPE)),
    )


def _shifted(hashes: Hashes, steps: int, firsts: Ints) -> Hashes:
    """Give each token the hash of the one so many steps before it in its document, or 0."""
    shifted = np.zeros(len(hashes) + steps, np.uint32)
    shifted[steps:] = hashes
    shifted.put(np.minimum(firsts, len(hashes)) + _PLACES[:steps], 0)
    return shifted[:-steps]


def _leads(tokens: Tokens, ranges: Spans, limits: Ints | int) -> Ints:
    """Find each sentence's first word, skipping "12.", "(a)" and opening quotation marks."""
    near = np.minimum(ranges.starts + _PLACES[:6], limits - 1)
    is_word = tokens.kinds.take(near, mode="clip") < DIGIT
    is_word &= tokens.codes.take(tokens.ends.take(near, mode="clip"), mode="clip") != ord(")")
    leads: Ints = ranges.starts + is_word.argmax(0)
    return leads


def _cues(tokens: Tokens, ranges: Spans, leads: Ints, limits: Ints | int) -> Hashes:
    starts, ends = ranges.starts, ranges.ends
    places = np.concatenate([starts + _PLACES[:OPENING], leads + _PLACES[:3], ends - 2 + _PLACES[:2]])
    words = tokens.hashes.take(places, mode="clip") * ((places >= starts) & (places < ends))
    first, second, third, last_but_one, last = words[OPENING:]
    two = mix(first, second)
    length = (2 * np.log2(ends - starts + 1)).astype(np.uint32)
    lead_kinds = tokens.kinds.take(np.minimum(leads, limits - 1), mode="clip")
    numbering = mix(words[0] * (leads > starts), lead_kinds.astype(np.uint32))
    cues = [first, two, mix(two, third), last, mix(last_but_one, last), mix(last, length), numbering]
    return buckets(mix(np.concatenate([words[:OPENING], np.array(cues)]), _CUE_KINDS), BITS)
