"""What a language's `role-cues.toml` tells the second stage: families of cue words, and the sections they open.

A family lets a rare word count as a common one of its kind does. What each family means for the labels is learned,
and carries over to any language that gives its families the same names.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from akn_annotator import Hashes, Ints, Language, Pile, Spans, UsageError, buckets, tokenize
from akn_annotator.learning import Floats

from .features import Features, running_hashes

_TABLE, _SECTIONS = "role-cues", "sections"
_HEADING_TOKENS = 10
"""The most tokens in a line that opens a section."""
_SLOT_BITS = 14
"""The size of the table that spares most tokens a search. A larger one would push the weights out of the cache."""
_START = np.zeros(1, np.int64)
_WINDOW = 6
"""How many sentences on each side lend a sentence their cue words. It is even, as they are summed in pairs."""


@dataclass(frozen=True, eq=False)
class Cues:
    families: list[str]
    sections: list[str]
    hashes: Hashes
    """The hash of every entry, in rising order."""
    numbers: NDArray[np.int16]
    """Each entry's family (first row) and section (second row); -1 where it has none."""
    kinds: NDArray[np.uint8]
    """The kinds of running feature that occur among the entries. No other is looked up."""

    @classmethod
    def of_language(cls, language: Language, like: "Cues | None" = None) -> Self:
        """Read the language's table. With `like`, its groups take the names and the order that those cues have."""
        families = language.table(_TABLE)
        sections = families.pop(_SECTIONS) if isinstance(families.get(_SECTIONS), dict) else {}
        names = (like.families, like.sections) if like else (list(families), list(sections))
        entries: dict[int, list[int]] = {}
        kinds = set()
        for row, groups in enumerate((families, sections)):
            for name, words in groups.items():
                where = f"{language.file(f'{_TABLE}.toml')}: the group {name}"
                if not isinstance(words, str):
                    raise UsageError(f"{where} is not a string; give its entries in one, with spaces between")
                if name not in names[row]:
                    raise UsageError(f"{where} is not one of the base model's; use {', '.join(names[row]) or 'none'}")
                for kind, key in (found for entry in words.split() for found in _hashes(entry)):
                    entries.setdefault(key, [-1, -1])[row] = names[row].index(name)
                    kinds.add(kind)
        keys = sorted(entries)
        numbers = np.array([entries[key] for key in keys], np.int16).reshape(-1, 2).T.copy()
        return cls(names[0], names[1], np.array(keys, np.uint32), numbers, np.array(sorted(kinds), np.uint8))

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]]) -> Self:
        names = arrays["cue_families"].tolist(), arrays["cue_sections"].tolist()
        return cls(*names, arrays["cue_hashes"], arrays["cue_numbers"], arrays["cue_kinds"])

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        return {
            "cue_families": np.array(self.families, np.str_),
            "cue_sections": np.array(self.sections, np.str_),
            "cue_hashes": self.hashes,
            "cue_numbers": self.numbers,
            "cue_kinds": self.kinds,
        }

    def inputs(self, found: Floats, pile: Pile) -> list[Floats]:
        """Return blocks of the second stage's inputs, from what `find` gave for all of the pile's sentences."""
        own, documents = found[:, 1:], pile.around(pile.bounds)
        return [own, *_on_each_side(own, pile.owners), _section_states(found[:, 0], len(self.sections), documents)]

    def find(self, features: Features) -> Floats:
        """Return a row for each sentence: the section that it opens, or -1, and then a score for each family."""
        ranges, count = features.ranges, len(features.ranges)
        tokens, entries = self._hits(features)
        # A token between sentences goes to the last row, which is dropped.
        edges = np.concatenate([[0], np.array([ranges.starts, ranges.ends]).T.ravel(), [len(features.running.word)]])
        stretches = np.full(2 * count + 1, count)
        stretches[1::2] = np.arange(count)
        owners = stretches.repeat(edges[1:] - edges[:-1]).take(tokens)
        families, sections = self.numbers.take(entries, 1)

        # The earlier a family's first word stands in a sentence, the higher it scores. The first column is for none.
        scores = np.zeros((count + 1, len(self.families) + 1), np.float32)
        places = np.abs(tokens - ranges.starts.take(owners, mode="clip"), dtype=np.float32)
        np.maximum.at(scores.reshape(-1), owners * scores.shape[1] + 1 + families, 60 / (30 + places))

        opened = np.full(count + 1, -1, sections.dtype)
        np.maximum.at(opened, owners, sections)
        scores[:-1, 0] = np.where(ranges.ends - ranges.starts <= _HEADING_TOKENS, opened[:-1], -1)
        return scores[:-1]

    @cached_property
    def _slots(self) -> NDArray[np.int32]:
        """The number, from 1, of the entry whose hash falls in each slot: 0 for none, and -1 for several."""
        slots, entries, counts = np.unique(buckets(self.hashes, _SLOT_BITS), return_index=True, return_counts=True)
        table = np.zeros(1 << _SLOT_BITS, np.int32)
        table[slots] = np.where(counts > 1, -1, entries + 1)
        return table

    def _hits(self, features: Features) -> tuple[Ints, NDArray[np.int32]]:
        """Return the index of each token that matches an entry, and that of its entry."""
        hashes = np.concatenate([features.hashes[kind] for kind in self.kinds.tolist()] or [self.hashes])
        entries = self._slots.take(buckets(hashes, _SLOT_BITS))
        places = (entries != 0).nonzero()[0]
        hashes, entries = hashes.take(places), entries.take(places) - 1
        shared = (entries < 0).nonzero()[0]
        entries[shared] = self.hashes.searchsorted(hashes.take(shared))
        exact = (self.hashes.take(entries, mode="clip") == hashes).nonzero()[0]
        return places.take(exact) % len(features.running.word), entries.take(exact)


def _hashes(entry: str) -> list[tuple[int, int]]:
    """Return an entry's kind and hash, for it as written and with a capital: a stem's hash includes its case."""
    text = entry.strip("-").replace("_", " ")
    kind = 1 if entry[-1] == "-" else 2 if entry[0] == "-" else 3 if "_" in entry else 0
    spellings = [tokenize(spelling) for spelling in (text, text.capitalize())] if text.strip() else []
    return [(kind, int(running_hashes(tokens, Spans.of(()), _START)[kind][-1])) for tokens in spellings]


def _on_each_side(own: Floats, owners: Ints) -> tuple[Floats, Floats]:
    """Return the scaled sums of each family's scores in the sentences just before, and just after, each sentence."""
    rows = np.arange(len(own)) + _WINDOW * owners  # Empty rows stand between the documents.
    count = rows[-1] + 1
    padded = np.zeros((count + 2 * _WINDOW, own.shape[1]), np.float32)
    padded[rows + _WINDOW] = own * np.float32(1.5 / _WINDOW)
    pairs = padded[:-1] + padded[1:]
    windows = sum((pairs[step:][: count + _WINDOW + 1] for step in range(2, _WINDOW, 2)), pairs[: count + _WINDOW + 1])
    return windows.take(rows, 0), windows.take(rows + _WINDOW + 1, 0)


def _section_states(opened: Floats, sections: int, documents: Spans) -> Floats:
    """Describe where each sentence stands, given the section that each one opens, or -1, and its document's sentences.

    For each section there are five columns: whether the sentence is in it, how near to its heading, whether it is the
    next, and whether it opens anywhere before, and anywhere after.
    """
    count = len(opened)
    here, opens = np.arange(count), opened == np.arange(sections)[:, None]
    latest = np.maximum.accumulate(np.where(opens, here, -1), 1)
    coming = np.full((sections, count), count)
    coming[:, :-1] = np.minimum.accumulate(np.where(opens, here, count)[:, :0:-1], 1)[:, ::-1]
    before, after = latest >= documents.starts, coming < documents.ends
    heading = latest.max(0, initial=-1)
    current, following = before & (latest == heading), after & (coming == coming.min(0, initial=count))
    nearness = current * (2 / np.sqrt(here + 1 - heading, dtype=np.float32))
    states: Floats = np.concatenate([nearness, current, following, before, after], dtype=np.float32).T
    return states
