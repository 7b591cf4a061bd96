"""Trying the forms at their anchors, and nowhere else."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from akn_annotator import DIGIT, UPPER, Anchors, Document, hash_words, run_starts

from .citation import Authority, Citation
from .forms import BEHIND, JUDGMENT, NUMBER_AND_CAPITAL, YEAR_AND_CAPITAL, Form
from .spelling import levelled

AHEAD = 300
"""How many characters a pattern sees after its anchor. That bounds any backtracking."""
_OPENING = 2000
"""How many of a judgment's first characters are searched for its court and its own citation."""
_Matcher = Callable[[str, int, int], re.Match[str] | None]
_APOSTROPHE, _FOUR_DIGITS = hash_words(["'", "0000"])
_ABBREVIATED = 3
"""The most letters of a month's name that may also be that of a law report."""
_SHAPES = {NUMBER_AND_CAPITAL: -1, YEAR_AND_CAPITAL: -2}
"""The keys of the anchors that are no words. No hash is negative."""


class Scanner:
    """Finds the forms of one language and country, and the words that may start a provision."""

    def __init__(self, forms: Sequence[Form], provision_words: set[str], months: Iterable[str]) -> None:
        self._months = hash_words([month for month in months if len(month) > _ABBREVIATED])
        spellings = sorted(provision_words.union(*(form.anchors for form in forms)) - _SHAPES.keys())
        self._anchors = Anchors(spellings)
        keys = dict(zip(spellings, self._anchors.keys.tolist(), strict=True)) | _SHAPES
        self._provision_keys = {keys[word] for word in provision_words}
        self._rank = {form: rank for rank, form in enumerate(forms)}
        self._forms: dict[int, list[Form]] = defaultdict(list)
        for form in forms:
            for key in {keys[anchor] for anchor in form.anchors}:
                self._forms[key].append(form)
        self._combined: dict[tuple[int, ...], tuple[bool, list[tuple[Form, _Matcher]]]] = {}

    def scan(self, document: Document, text: str, end: int) -> tuple[list[Citation], list[int]]:
        """Return the citations, disjoint and in order, and the offsets of the provisions' words, up to `end`."""
        citations: list[Citation] = []
        places, done, floor = [], 0, 0
        shared, opening = {JUDGMENT: text}, opening_of(document)
        is_of_court = cache(lambda pattern: pattern.regex.search(opening))
        read = document if end == len(text) else replace(document, text=document.text[:end])
        for at, low, high, keys in self._hits(read):
            is_provision, forms = self._combined.get(keys) or self._combine(keys)
            if is_provision:
                places.append(at)
            if at < done or not forms:
                continue
            limit = min(high, at + AHEAD)
            for form, matcher in forms:
                if not (match := matcher(text, at, limit)):
                    continue
                pattern, court = form.compiled.pattern, form.compiled.court
                if court and not is_of_court(court):
                    continue
                if found := read_match(form, shared | pattern.fields(match), text, at, match.end(), floor, (low, high)):
                    # A title may take in what had passed for a short form: `Constitution` in an Act's.
                    while citations and citations[-1].end > found[0].start:
                        citations.pop()
                    citations += found
                    done = found[-1].end
                    floor = floor if form.choose or form.needs_provision else done
                    break
        return citations, places

    def _combine(self, keys: tuple[int, ...]) -> tuple[bool, list[tuple[Form, _Matcher]]]:
        """Say whether these anchors may start a provision, and list the forms to try at them."""
        own = sorted({form for key in keys for form in self._forms.get(key, ())}, key=self._rank.__getitem__)
        forms: list[tuple[Form, _Matcher]] = [(form, form.compiled.pattern.regex.match) for form in own]
        self._combined[keys] = not self._provision_keys.isdisjoint(keys), forms
        return self._combined[keys]

    def _hits(self, document: Document) -> Iterator[tuple[int, int, int, tuple[int, ...]]]:
        """Each anchor's offset, the ends of its block, and the keys of the anchors that start there."""
        tokens, blocks = document.tokens, document.block_spans
        indexes, hashes = self._anchors.hits(tokens)
        # An elided article, as in "l'atto", is not the abbreviation "l.".
        is_elided = (tokens.hashes.take(indexes + 1, mode="clip") == _APOSTROPHE) & (
            tokens.ends.take(indexes) - tokens.starts.take(indexes) == 1
        )
        indexes, keys = indexes[~is_elided], hashes[~is_elided].astype(np.int64)
        if not self._forms.keys().isdisjoint(_SHAPES.values()):
            numbers = np.flatnonzero((tokens.kinds[:-1] == DIGIT) & (tokens.kinds[1:] == UPPER))
            numbers = numbers[(tokens.hashes.take(numbers + 1)[:, None] != self._months).all(1)]
            years = numbers[tokens.hashes.take(numbers) == _FOUR_DIGITS]
            indexes = np.concatenate([indexes, numbers, years])
            keys = np.concatenate([keys, np.repeat(list(_SHAPES.values()), [len(numbers), len(years)])])
        order = indexes.argsort(kind="stable")
        indexes, keys = indexes.take(order), keys.take(order)
        firsts = run_starts(indexes, step=0)
        own: list[tuple[int, ...]] = list(zip(keys.take(firsts).tolist()))
        bounds = np.append(firsts, len(keys))
        for shared in (bounds[1:] - firsts > 1).nonzero()[0].tolist():
            own[shared] = tuple(keys[bounds[shared] : bounds[shared + 1]].tolist())
        offsets = tokens.starts.take(indexes.take(firsts))
        owners = blocks.locate(offsets)
        lows, highs = blocks.starts.take(owners).tolist(), blocks.ends.take(owners).tolist()
        return zip(offsets.tolist(), lows, highs, own, strict=True)


def opening_of(document: Document) -> str:
    """The court and the number that the metadata gives, on a line each, and then the start of the text."""
    return levelled(f"{document.metadata.court}\n{document.metadata.number}\n{document.text[:_OPENING]}")


def read_match(
    form: Form, fields: dict[str, str], text: str, start: int, end: int, floor: int, block: tuple[int, int]
) -> list[Citation]:
    """Complete a match with what stands before it, though not before `floor`, and with the rest of its list."""
    low, high = block
    _, before, context, following, *_ = form.compiled
    if before:
        if not (match := before.regex.search(text, max(low, floor, start - form.reach), start)):
            return []
        start, fields = match.start(), before.fields(match) | fields
    if context and not context.regex.search(text, max(low, start - BEHIND), start):
        return []
    if (key := form.compiled.refers_to) and not form.compiled.identifier and not key.fill(fields):
        return []
    citations: list[Citation] = []
    while start < end:
        words = text[start:end].rstrip()
        authority = Authority.of(form, fields, words)
        if not words or (form.needs_identifier and not authority.name):
            break
        citations.append(Citation(start, start + len(words), form, fields, authority))
        if not (following and (match := following.regex.match(text, end, min(high, end + AHEAD)))):
            break
        fields = {name: fields[name] for name in (JUDGMENT, *form.inherits) if name in fields} | following.fields(match)
        start, end = match.start() + len(fields.pop("gap", "")), match.end()
    return citations
