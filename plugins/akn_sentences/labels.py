"""Paragraph numbers and list labels that are written in the text."""

import re
from string import ascii_letters

import numpy as np

from akn_annotator import Spans, Tokens

from .lexicon import Lexicon

_DOUBLED = "|".join(letter * 2 for letter in ascii_letters)
_NUMBER = (
    r"(?:\d{1,4}(?:[- ]?(?:bis|ter|quater)|er|\.?[ºª°]|[A-Za-z])?"
    rf"|[^\W\d_]|[ivx]{{2,6}}|X?L?[IVX]{{1,6}}|XL|{_DOUBLED})"
)
_LABEL = re.compile(rf"\W*+(?:\d{{1,4}}\]? )?(?:{_NUMBER}(?:\.{_NUMBER}){{0,5}}\W*+)?")
_WORD = re.compile(r"\W*+([^\W\d_]{3,}+)")
_LONGEST_LABEL = 20


def join_labels(tokens: Tokens, pieces: Spans, lexicon: Lexicon) -> Spans:
    """Join a piece that is only a label to the next one, or at the end of a block to the one before."""
    starts, ends, codes = pieces.starts, pieces.ends, tokens.codes
    goes_on = codes[ends] != ord("\n")
    short = np.flatnonzero((ends - starts <= _LONGEST_LABEL) & (goes_on | (codes[starts - 1] != ord("\n"))))
    labels = [index for index in short.tolist() if _is_label(tokens.text[starts[index] : ends[index]], lexicon)]
    if not labels:
        return pieces
    joints = np.array(labels) - ~goes_on[labels]
    return Spans(np.delete(starts, joints + 1), np.delete(ends, joints))


def _is_label(piece: str, lexicon: Lexicon) -> bool:
    """Whether a piece is only numbers, letters and LABEL words: `12.`, `[4] a.`, `Artículo 5.`, `DÉCIMO PRIMERO.-`"""
    at = 0
    while (word := _WORD.match(piece, at)) and word[1].lower() in lexicon.label_words:
        at = word.end()
    return bool(_LABEL.fullmatch(piece, at))
