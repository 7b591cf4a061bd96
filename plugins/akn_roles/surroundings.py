"""What the second stage sees of a sentence: its form and position, and the first stage's scores around it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from akn_annotator import DIGIT, LOWER, SPACE, SYMBOL, Ints, Spans, Tokens
from akn_annotator.learning import Floats, Sample

Flags = NDArray[np.bool_]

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
    others: Ints
    """The indexes of single related sentences, such as the last heading; -1 where there is none."""
    starts: Ints
    """The starts of the runs of sentences whose scores are averaged. `ends` has their ends."""
    ends: Ints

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


def survey(sample: Sample, ranges: Spans, cues: list[Floats]) -> Surroundings:
    """`ranges` are each sentence's tokens, and `cues` the inputs that its cue words give."""
    document, spans, tokens = sample.document, sample.spans, sample.document.tokens
    count, here = len(spans), np.arange(len(spans))
    blocks = document.block_spans.locate(spans.starts)
    first, after = blocks.searchsorted(blocks), blocks.searchsorted(blocks, "right")
    lengths = ranges.ends - ranges.starts
    ending = endings(tokens, spans)
    opening = tokens.kinds.take(ranges.starts, mode="clip")
    quoted, closing, still_quoted, introduction = _quotations(tokens, spans)
    colon = _latest(ending == _COLON)
    heading = _latest((after - first == 1) & (lengths < _HEADING_TOKENS) & ((ending == 0) | (ending > _DOUBLE_QUOTE)))

    traits = [
        np.log(lengths + 1) / 2 - 1.5,
        *(ending == _STOP, ending == _COLON, ending == _COMMA, ending >= _DOUBLE_QUOTE),
        *(opening == LOWER, opening == DIGIT, first == here, after == here + 1),
        *(quoted, quoted & closing, still_quoted),
    ]
    position = [
        here * (2 / count) - 1,
        *(np.log([here + 1, count - here]) / 2 - 1.5),
        *np.log([after - first, here - first + 1]),
        (colon >= 0) / (here - colon),
        (here - heading) ** -0.5,
        closing,
        np.full(count, np.log(count / np.count_nonzero(first == here))),
    ]
    padded = np.zeros((len(traits), count + 2), np.float32)
    padded[:, 1:-1] = traits
    form = np.concatenate([padded[:, 1:-1], padded[:, :-2], padded[:, 2:], np.array(position, np.float32)])

    near = here + _NEIGHBOURS
    near[(near < 0) | (near >= count)] = -1
    previous_first = np.where(first > 0, first.take(first - 1), 0)
    next_after = after.take(after, mode="clip")
    starts = [*np.maximum(here + _WINDOW_STARTS, 0), first, here + 1, previous_first, after, 0 * here, here + 1]
    ends = [*np.minimum(here + _WINDOW_ENDS, count), here, after, first, next_after, here, np.full(count, count)]
    return Surroundings(
        [form.T, *cues],
        np.array([*near, first, colon, heading, np.where(quoted, introduction, -1)]).T,
        np.array(starts).T,
        np.array(ends).T,
    )


def endings(tokens: Tokens, spans: Spans) -> NDArray[np.uint8]:
    """Return the kind of punctuation that ends each sentence; 0 for none."""
    return _PUNCTUATION.take(tokens.codes.take(spans.ends - 1), mode="clip")


def _latest(flags: Flags) -> Ints:
    """Return, for each sentence, the index of the nearest flagged one before it; -1 if there is none."""
    latest = np.full(len(flags), -1)
    np.maximum.accumulate(np.where(flags[:-1], np.arange(len(flags) - 1), -1), out=latest[1:])
    return latest


def _quotations(tokens: Tokens, spans: Spans) -> tuple[Flags, Flags, Flags, Ints]:
    """Return, for each sentence, whether a quotation is open at its start, whether the next quotation mark closes one,
    whether one is open at its end, and which sentence leads up to the last mark.

    Only the nearest marks count, so that a mark that the typist forgot does not spoil the rest of the judgment.
    """
    codes, kinds = tokens.codes, tokens.character_kinds
    symbols = tokens.starts[np.flatnonzero(tokens.kinds == SYMBOL)]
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
    return opens[last], ~opens[last + 1], opens[at.searchsorted(spans.ends) - 1], spans.locate(at[last] - 3)
