"""What the second stage sees of a sentence: its form and position, and the first stage's scores around it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from akn_annotator import DIGIT, LOWER, SPACE, SYMBOL, Ints, Pile, Spans, Tokens
from akn_annotator.learning import Floats

Flags = NDArray[np.bool_]
Indexes = NDArray[np.int32]

_STOP, _COLON, _COMMA, _DOUBLE_QUOTE, _SINGLE_QUOTE, _BRACKET = range(1, 7)
_PUNCTUATION = np.zeros(0x3010, np.uint8)
for _kind, _marks in enumerate([".?!。", ":-–—", ";,", '"“”„«»', "'‘’", "(["], _STOP):
    _PUNCTUATION[[ord(mark) for mark in _marks]] = _kind

_HEADING_TOKENS = 14
_ROWS = 1 << 14
_BEFORE, _AFTER, _PARAGRAPH = "(the sentences before)", "(the sentences after)", "(the rest of the paragraph)"
_NEIGHBOURS = np.array([[0], [-1], [1], [-2], [2]])
_WINDOW_STARTS, _WINDOW_ENDS = np.array([[-5], [1], [-15], [1]]), np.array([[0], [6], [0], [16]])
VIEWS = [
    *("", "", _BEFORE, _AFTER, _BEFORE, _AFTER, _PARAGRAPH),
    *("(the last sentence that ends with a colon)", "(the last heading)", "(the words before the quotation)"),
    *(_BEFORE, _AFTER, _BEFORE, _AFTER, _PARAGRAPH, _PARAGRAPH, _BEFORE, _AFTER, _BEFORE, _AFTER),
]
"""What to credit for each view in an explanation. The first two are the sentence's own scores."""


@dataclass(frozen=True, eq=False)
class Surroundings:
    """The form and the neighbours of a document's sentences. Each array has a row for each sentence."""

    form: list[Floats]
    """Blocks of columns for the form, the position and the cue words."""
    others: Indexes
    """The indexes of single related sentences, such as the last heading; -1 where there is none."""
    starts: Indexes
    """The starts of the runs of sentences whose scores are averaged. `ends` has their ends."""
    ends: Indexes

    def inputs(self, scores: Floats) -> Iterator[tuple[slice, Floats]]:
        """Yield the second stage's inputs for a run of sentences at a time, so that memory stays small.

        A row has `form`, and then a number for each label in each of the VIEWS.
        """
        count, labels = scores.shape
        # Labels run down the rows here, because NumPy reduces a short last axis slowly.
        logs = scores.T.copy()
        logs -= logs.max(0)
        logs -= np.log(np.exp(logs).sum(0))
        roots = np.zeros((count + 1, labels), np.float32)
        roots[:-1] = 2 * np.exp(logs / 2).T - 0.7
        sums = np.zeros((count + 1, labels), np.float32)
        sums[1:] = roots[:-1].cumsum(0, np.float64)
        own = np.maximum(logs.T, -8) / 3 + 1
        for rows in (slice(at, at + _ROWS) for at in range(0, count, _ROWS)):
            starts, ends = self.starts[rows], self.ends[rows]
            means = (sums.take(ends, 0) - sums.take(starts, 0)).reshape(len(ends), -1)
            means /= np.maximum(ends - starts, 1).astype(np.float32).repeat(labels, 1)
            others = roots.take(self.others[rows], 0).reshape(len(ends), -1)
            yield rows, np.concatenate([*(block[rows] for block in self.form), own[rows], others, means], 1)


def survey(pile: Pile, ranges: Spans, cues: list[Floats]) -> list[Surroundings]:
    """Survey each document. `ranges` are each sentence's tokens, and `cues` the inputs that its cue words give."""
    spans, tokens, own = pile.spans, pile.tokens, pile.around(pile.bounds)
    here, low, high = np.arange(len(spans)), own.starts, own.ends
    blocks = pile.blocks.locate(spans.starts)
    first, after = blocks.searchsorted(blocks), blocks.searchsorted(blocks, "right")
    lengths = ranges.ends - ranges.starts
    ending = endings(tokens, spans)
    opening = tokens.kinds.take(np.minimum(ranges.starts, pile.around(pile.firsts).ends - 1))
    quoted, closing, still_quoted, introduction = _quotations(tokens, spans, pile.around(pile.offsets))
    is_heading = (after - first == 1) & (lengths < _HEADING_TOKENS) & ((ending == 0) | (ending > _DOUBLE_QUOTE))
    colon, heading = (np.maximum(_latest(flags), low - 1) for flags in (ending == _COLON, is_heading))

    traits = [
        np.log(lengths + 1) / 2 - 1.5,
        *(ending == _STOP, ending == _COLON, ending == _COMMA, ending >= _DOUBLE_QUOTE),
        *(opening == LOWER, opening == DIGIT, first == here, after == here + 1),
        *(quoted, quoted & closing, still_quoted),
    ]
    place, count = here - low, high - low
    paragraphs = np.bincount(pile.owners, first == here).take(pile.owners)
    position = [
        place * (2 / count) - 1,
        *(np.log([place + 1, count - place]) / 2 - 1.5),
        *np.log([after - first, here - first + 1]),
        (colon >= low) / (here - colon),
        (here - heading) ** -0.5,
        closing,
        np.log(count / paragraphs),
    ]
    form = [_with_neighbours(traits, position, place == 0, here + 1 == high), *cues]

    others = np.array([*(here + _NEIGHBOURS), first, colon, heading, np.where(quoted, introduction, -1)], np.int32)
    others -= low
    others[(others < 0) | (others >= count)] = -1
    starts, ends = _runs(first, after, own)
    return [Surroundings([each[rows] for each in form], others.T[rows], starts[rows], ends[rows]) for rows in pile.rows]


def _with_neighbours(traits: Sequence[Any], position: Sequence[Any], is_first: Flags, is_last: Flags) -> Floats:
    """Return each sentence's traits, those of the one before and the one after in its document, and its position."""
    count = len(traits)
    form = np.zeros((3 * count + len(position), len(is_first)), np.float32)
    form[:count], form[3 * count :] = traits, position
    before, after = form[count : 2 * count], form[2 * count : 3 * count]
    before[:, 1:], after[:, :-1] = form[:count, :-1], form[:count, 1:]
    before[:, is_first] = after[:, is_last] = 0
    return form.T


def _runs(first: Ints, after: Ints, documents: Spans) -> tuple[Indexes, Indexes]:
    """Return the starts and the ends of each sentence's runs, given the bounds of its paragraph and its document."""
    here, low, high = np.arange(len(first)), documents.starts, documents.ends
    previous_first = np.where(first > low, first.take(first - 1), low)
    next_after = after.take(np.minimum(after, high - 1))
    starts = [*np.maximum(here + _WINDOW_STARTS, low), first, here + 1, previous_first, after, low, here + 1]
    ends = [*np.minimum(here + _WINDOW_ENDS, high), here, after, first, next_after, here, high]
    base = low.astype(np.int32)
    return (np.array(starts, np.int32) - base).T, (np.array(ends, np.int32) - base).T


def endings(tokens: Tokens, spans: Spans) -> NDArray[np.uint8]:
    """Return the kind of punctuation that ends each sentence; 0 for none."""
    return _PUNCTUATION.take(tokens.codes.take(spans.ends - 1), mode="clip")


def _latest(flags: Flags) -> Ints:
    """Return, for each sentence, the index of the nearest flagged one before it; -1 if there is none."""
    latest = np.full(len(flags), -1)
    np.maximum.accumulate(np.where(flags[:-1], np.arange(len(flags) - 1), -1), out=latest[1:])
    return latest


def _quotations(tokens: Tokens, spans: Spans, documents: Spans) -> tuple[Flags, Flags, Flags, Ints]:
    """Return, for each sentence, whether a quotation is open at its start, whether the next quotation mark closes one,
    whether one is open at its end, and which sentence leads up to the last mark.

    Only the nearest marks count, so that a mark that the typist forgot does not spoil the rest of the judgment.
    """
    codes, kinds = tokens.codes, tokens.character_kinds
    symbols = tokens.starts.take((tokens.kinds == SYMBOL).nonzero()[0])
    marks = _PUNCTUATION.take(codes.take(symbols), mode="clip")
    at = symbols[(marks == _DOUBLE_QUOTE) | (marks == _SINGLE_QUOTE)]
    code, previous = codes.take(at), codes.take(at - 1)
    before, following = kinds.take(at - 1), kinds.take(at + 1, mode="clip")
    opens = ((before == SPACE) | (_PUNCTUATION.take(previous, mode="clip") == _BRACKET)) & (following != SPACE)
    possessive = (_PUNCTUATION.take(code) == _SINGLE_QUOTE) & (previous == ord("s"))
    closes = (before != SPACE) & ((following == SPACE) | (following == SYMBOL)) & ~possessive
    at = np.concatenate([[-1], at[opens | closes], [len(codes) + 2]])
    opens = np.concatenate([[False], opens[opens | closes], [True]])
    last = at.searchsorted(spans.starts + 2) - 1
    final = at.searchsorted(spans.ends) - 1
    is_open, is_still_open = (opens[mark] & (at[mark] >= documents.starts) for mark in (last, final))
    return is_open, ~opens[last + 1] & (at[last + 1] < documents.ends), is_still_open, spans.locate(at[last] - 3)
