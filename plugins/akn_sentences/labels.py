"""Paragraph numbers, list labels, footnote numbers and page numbers that are written in the text."""

import re

import numpy as np

from akn_annotator import LOWER, Document, Ints, Spans

_NUMBER = r"(?:\d{1,4}(?:[- ]?(?:bis|ter|quater)|[A-Za-z])?|[^\W\d_]|[ivx]{2,6}|[IVX]{2,6})"
_LABEL = re.compile(rf"\W*+(?:{_NUMBER}(?:\.{_NUMBER}){{0,5}}\W*+)?")
_LONGEST_LABEL = 20

_FOOTNOTE = r"\[ ?(?:(?:Footnote |fn)?\d{1,3}(?:[-–,] ?\d{1,3}){0,9}|[*†‡]{1,3}) ?\]"
_PAGE = r"\*{1,2}\d{1,5}|\[\*{1,3}\d{1,5}\]|\[\d{1,3} U\. ?S\. \d{1,4}, \d{1,4}\]"
_SECTION_LETTER = r"(?<=[^\n])(?:[A-L]\.(?:[a-z]\.?)?-?|[a-z]\))"
_HEADING = r"(?:\w{1,20} ){0,2}\w{1,20} ?:(?= A\.(?!_))"

# What a country's law reports set before a sentence without making it part of one.
# The published corpora of both countries count these apart.
APART = {
    "us": re.compile(rf"(?:{_FOOTNOTE}|{_PAGE})(?=\s)"),
    "ch": re.compile(rf"(?:{_SECTION_LETTER}|{_HEADING})(?=\s)"),
}


def join_labels(document: Document, pieces: Spans) -> Spans:
    """Join a piece that is only a label to the next one, or at the end of a block to the one before."""
    starts, ends, codes = pieces.starts, pieces.ends, document.tokens.codes
    goes_on = codes[ends] != ord("\n")
    short = np.flatnonzero((ends - starts <= _LONGEST_LABEL) & (goes_on | (codes[starts - 1] != ord("\n"))))
    labels = [index for index in short.tolist() if _LABEL.fullmatch(document.text, *pieces[index])]
    if not labels:
        return pieces
    joints = np.array(labels) - ~goes_on[labels]
    return Spans(np.delete(starts, joints + 1), np.delete(ends, joints))


def label_ends(document: Document, sentences: Spans) -> Ints:
    """The ends of the labels that the country's law reports keep apart. A blank follows each."""
    pattern = APART[document.country]
    starts, tokens = sentences.starts, document.tokens
    # Inside a block, no label starts with two letters.
    possible = (tokens.character_kinds[starts + 1] != LOWER) | (tokens.codes[starts - 1] == ord("\n"))
    cuts = []
    for start, end in Spans(starts[possible], sentences.ends[possible]):
        while label := pattern.match(document.text, start, end):
            cuts.append(label.end())
            start = label.end() + 1
    return np.array(cuts, np.int64)
