"""Run a grammar over a document, trying its expressions only where their anchors stand."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from operator import itemgetter

import numpy as np

from akn_annotator import Document, Ints, Poi, Spans, tokenize

from .pattern_file import Grammar, Pattern
from .reading import Reader, agreed

_BITS = 16
_MASK = np.uint32((1 << _BITS) - 1)
_OPENING = re.compile(r",?\s?[(\[]")
_DIGIT = re.compile("[0-9]")

Candidate = tuple[int, int, int, Pattern]
"""A place to try, the start and the end of its block, and the pattern."""


class Finder:
    def __init__(self, grammar: Grammar, country: str) -> None:
        self._reader = Reader(grammar, country)
        patterns = [pattern for pattern in grammar.patterns if pattern.applies_in(country)]
        self._unanchored = [pattern for pattern in patterns if not pattern.anchors]
        self._anchored: dict[int, list[Pattern]] = {}
        for pattern in patterns:
            for word in _first_tokens(pattern.anchors):
                self._anchored.setdefault(word, []).append(pattern)
        self._order = {pattern: index for index, pattern in enumerate(patterns)}
        self._may_be_anchor = np.zeros(1 << _BITS, np.bool_)
        self._may_be_anchor[np.array(list(self._anchored), np.uint32) & _MASK] = True

    def find(self, document: Document) -> list[Poi]:
        candidates = sorted(self._candidates(document), key=lambda c: (c[0], self._order[c[3]]))
        pois, doubts = _read(document.text, candidates, self._reader)
        if doubts and (stated := {poi.currency for poi in pois if poi.currency}):
            pois, _ = _read(document.text, candidates, replace(self._reader, stated=stated))
        return _without_repetitions(document.text, pois)

    def _candidates(self, document: Document) -> Iterator[Candidate]:
        blocks = document.block_spans
        for pattern in self._unanchored:
            for start, end in blocks:
                yield from ((m.start(), start, end, pattern) for m in pattern.regex.finditer(document.text, start, end))
        places = self._near_anchors(document)
        if places:
            starts: Ints = document.tokens.starts.take([index for index, _ in places])
            inside = blocks.locate(starts)
            bounds = Spans(blocks.starts.take(inside), blocks.ends.take(inside))
            for start, (low, high), (_, pattern) in zip(starts.tolist(), bounds, places, strict=True):
                yield start, low, high, pattern

    def _near_anchors(self, document: Document) -> list[tuple[int, Pattern]]:
        """Each token at which a pattern may start."""
        hashes = document.tokens.hashes
        hits = np.flatnonzero(self._may_be_anchor.take(hashes & _MASK))
        places: list[tuple[int, Pattern]] = []
        tried: dict[Pattern, int] = {}
        for index, word in zip(hits.tolist(), hashes.take(hits).tolist(), strict=True):
            for pattern in self._anchored.get(word, ()):
                places += [(at, pattern) for at in range(max(index - pattern.reach, tried.get(pattern, 0)), index + 1)]
                tried[pattern] = index + 1
        return places


def _first_tokens(spellings: Sequence[str]) -> set[int]:
    tokens = tokenize(" ".join(spellings))
    starts = np.cumsum([0, *(len(spelling) + 1 for spelling in spellings)])[:-1]
    return set(tokens.hashes.take(np.searchsorted(tokens.starts, starts)).tolist())


def _read(text: str, candidates: Sequence[Candidate], reader: Reader) -> tuple[list[Poi], bool]:
    """The earliest match wins, then the longest, then the first in the file. Also: was a currency left in doubt?"""
    pois: list[Poi] = []
    doubts = False
    done = 0
    for start, group in groupby(candidates, itemgetter(0)):
        if start < done:
            continue
        matches = [
            (match, pattern)
            for _, low, high, pattern in group
            if (match := pattern.regex.match(text, start, high))
            and match[0].strip()
            and pattern.may_start(text, start, low)
        ]
        for match, pattern in sorted(matches, key=lambda found: -found[0].end()):
            found = reader.read(pattern, match)
            doubts |= "doubtful" in pattern.entry or any(poi.value is None and not poi.currency for poi in found)
            if found:
                pois += found
                done = match.end()
                break
    return pois, doubts


def _without_repetitions(text: str, pois: Sequence[Poi]) -> list[Poi]:
    """Make one of a sum in digits and the same in words, as in "five thousand dollars ($5,000)"."""
    kept: list[Poi] = []
    for poi in pois:
        if kept and _repeats(text, kept[-1], poi):
            first = kept.pop()
            assert not isinstance(first.value, str) and not isinstance(poi.value, str)
            end = poi.end + text.startswith((")", "]"), poi.end)
            poi = replace(first, end=end, value=agreed(first.value, poi.value))
        kept.append(poi)
    return kept


def _repeats(text: str, first: Poi, second: Poi) -> bool:
    if not (first.currency and first.currency == second.currency and _OPENING.fullmatch(text, first.end, second.start)):
        return False
    # The figure is told by its first characters, since words may end in "/50".
    in_digits = [bool(_DIGIT.search(text[poi.start : poi.end].partition("/")[0][:14])) for poi in (first, second)]
    closed = text.startswith((")", "]"), second.end)
    return (first.value == second.value and (closed or in_digits[0] != in_digits[1])) or (
        closed and in_digits[0] != in_digits[1]
    )
