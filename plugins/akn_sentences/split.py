"""Cut blocks into sentences."""

from collections.abc import Sequence

import numpy as np

from akn_annotator import Document, Ints, Metadata, Pile, Spans, distinct

from .labels import join_labels
from .lexicon import Lexicon
from .rules import REACH, ends_sentence
from .stops import ALL_STOPS, LATIN_STOPS, find_stops
from .unlisted import ideographic_cuts

_LONGEST_PILED = 120_000
_FENCE = Document.from_texts(["¦"] * (REACH + 1), Metadata())[0]
"""What stands on both sides of each document in a pile, so that no rule can see from one into the next."""


def split_all(lexicon: Lexicon, documents: Sequence[Document]) -> list[Spans]:
    """Split documents into sentences, in order. They cover all of each block but the blanks between them.

    Whether a document is fenced depends on it alone, so it is split alike whatever comes with it.
    """
    alone = {each for each in documents if len(each.text) > _LONGEST_PILED or not lexicon.is_listed}
    piled = iter(_split_fenced([each for each in documents if each not in alone], lexicon))
    return [
        _split(Pile.of([each], [each.block_spans]), lexicon) if each in alone else next(piled) for each in documents
    ]


def _split_fenced(documents: Sequence[Document], lexicon: Lexicon) -> list[Spans]:
    if not documents:
        return []
    fenced = [_FENCE, *(each for document in documents for each in (document, _FENCE))]
    pile = Pile.of(fenced, [each.block_spans for each in fenced])
    sentences = _split(pile, lexicon)
    offsets, bounds = pile.offsets.tolist(), sentences.starts.searchsorted(pile.offsets).tolist()
    parts = zip(offsets[1::2], bounds[1::2], bounds[2::2], strict=False)
    return [Spans(sentences.starts[low:high] - at, sentences.ends[low:high] - at) for at, low, high in parts]


def _split(pile: Pile, lexicon: Lexicon) -> Spans:
    stops = find_stops(pile.tokens, LATIN_STOPS if lexicon.is_listed else ALL_STOPS, dashed=lexicon.dashed_stops)
    chosen = ends_sentence(pile, stops, lexicon)
    sentences = join_labels(pile.tokens, _cut(pile.blocks, stops.ends[chosen], stops.starts[chosen]), lexicon)
    if not lexicon.is_listed:
        sentences = _cut(sentences, *ideographic_cuts(pile.tokens.text))
    return sentences


def _cut(spans: Spans, ends: Ints, starts: Ints) -> Spans:
    return Spans(distinct(np.concatenate([spans.starts, starts])), distinct(np.concatenate([spans.ends, ends])))
