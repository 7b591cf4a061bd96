"""Cut blocks into sentences."""

import numpy as np

from akn_annotator import LOWER, UPPER, Document, Spans, hash_words

_ABBREVIATIONS = "mr mrs ms dr prof st no art sig avv dott cass sez un ing ltd inc co corp app ct cir cf vs lit rs"


def split(document: Document) -> Spans:
    tokens, blocks = document.tokens, document.block_spans
    stops = np.flatnonzero(np.isin(tokens.hashes[1:-1], hash_words([".", "?", "!"]))) + 1
    short = (tokens.ends[stops - 1] - tokens.starts[stops - 1] == 1) & np.isin(tokens.kinds[stops - 1], (LOWER, UPPER))
    short |= np.isin(tokens.hashes[stops - 1], hash_words(_ABBREVIATIONS.split()))
    stops = stops[~short & (tokens.kinds[stops + 1] == UPPER) & (tokens.starts[stops + 1] > tokens.ends[stops])]
    return Spans(np.union1d(blocks.starts, tokens.starts[stops + 1]), np.union1d(blocks.ends, tokens.ends[stops]))
