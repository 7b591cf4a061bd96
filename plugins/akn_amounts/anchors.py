"""The few places in a document at which an anchored pattern can start, told from the hashes of its tokens."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from akn_annotator import UPPER, Hashes, Tokens, mix, tokenize

from .pattern_file import Pattern

_MASK = np.uint32(0xFFFF)
# What a token may be: an anchor; one if it has a capital; the first token of a longer one; a number or its first word.
_WHOLE, _CAPITALIZED, _OPENER, _NUMBER = 1, 2, 4, 8
_FIGURES = ["0" * length for length in range(1, 31)] + list("¼½¾")


class Anchors:
    def __init__(self, patterns: Sequence[Pattern], number_words: Sequence[str]) -> None:
        self._flags = np.zeros(int(_MASK) + 1, np.uint8)
        # By key: the patterns that start at the anchor, and those that may start before it.
        self._here: dict[int, list[Pattern]] = {}
        self._before: dict[int, list[Pattern]] = {}
        spellings = list(dict.fromkeys(spelling for pattern in patterns for spelling in pattern.anchors))
        keys = dict(zip(spellings, self._enter(spellings), strict=True))
        for pattern in patterns:
            for key in {keys[spelling] for spelling in pattern.anchors}:
                (self._before if pattern.reach else self._here).setdefault(key, []).append(pattern)
        self._is_key = np.zeros(len(self._flags), np.bool_)
        self._is_key[np.array(list(keys.values()), np.uint32) & _MASK] = True
        self._flags[_openings([*_FIGURES, *number_words])[0] & _MASK] |= _NUMBER

    def _enter(self, spellings: Sequence[str]) -> list[int]:
        """A spelling's key is the hash of its one token, or of its first two."""
        firsts, pairs, longer = _openings(spellings)
        capitalized = np.array([spelling[0].isupper() for spelling in spellings], np.bool_)
        flags = np.where(longer, _OPENER, np.where(capitalized, _CAPITALIZED, _WHOLE)).astype(np.uint8)
        np.bitwise_or.at(self._flags, firsts & _MASK, flags)
        keys: list[int] = np.where(longer, pairs, firsts).tolist()
        return keys

    def places(self, tokens: Tokens) -> dict[int, list[Pattern]]:
        """By offset, the patterns that may start there."""
        flags = self._flags.take(tokens.hashes & _MASK, mode="wrap")
        hits = np.flatnonzero((flags & (_WHOLE | _CAPITALIZED | _OPENER)) != 0)
        own, words = flags.take(hits), tokens.hashes.take(hits)
        whole = (own & np.where(tokens.kinds.take(hits) == UPPER, _WHOLE | _CAPITALIZED, _WHOLE)) != 0
        pairs = mix(words, tokens.hashes.take(hits + 1, mode="clip"))
        longer = ((own & _OPENER) != 0) & self._is_key.take(pairs & _MASK)
        found = [
            *zip(hits[whole].tolist(), words[whole].tolist(), strict=True),
            *zip(hits[longer].tolist(), pairs[longer].tolist(), strict=True),
        ]
        places: dict[int, list[Pattern]] = defaultdict(list)
        tried: dict[Pattern, int] = {}
        for index, key in sorted(found):
            places[index] += self._here.get(key, ())
            for pattern in self._before.get(key, ()):
                low = max(index - pattern.reach, tried.get(pattern, 0))
                for at, flag in enumerate(flags[low : index + 1].tolist(), low):
                    if flag & _NUMBER or not pattern.starts_with_number:
                        places[at].append(pattern)
                tried[pattern] = index + 1
        return dict(zip(tokens.starts[list(places)].tolist(), places.values(), strict=True))


def _openings(spellings: Sequence[str]) -> tuple[Hashes, Hashes, NDArray[np.bool_]]:
    """For each spelling: the hash of its first token, that of its first two, and whether it has two."""
    tokens = tokenize(" ".join(spellings))
    firsts = np.searchsorted(tokens.starts, np.cumsum([0, *(len(spelling) + 1 for spelling in spellings)]))
    hashes = tokens.hashes.take(firsts[:-1])
    return hashes, mix(hashes, tokens.hashes.take(firsts[:-1] + 1, mode="clip")), np.diff(firsts) > 1
