"""The overview's search index: the judgments that have each word in their names or their header."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from operator import sub

from ...corpus.names import PLAIN_LETTERS, folded
from ...text.document import Document

_JOINERS = "'’‘`ʼ."
_LONE_SIGNS = "\u3040-\u30ff\u3400-\u9fff"
"""Chinese and Japanese have no spaces, so each of their signs is a word."""
_PART = f"[^\\W_ʼ{_LONE_SIGNS}]+"
_WORD = re.compile(f"[{_LONE_SIGNS}]|{_PART}(?:[{_JOINERS}]{_PART})*")
_JOINER = re.compile(f"[{_JOINERS}]")
SPELLING = {"letters": PLAIN_LETTERS, "joiners": _JOINERS, "loneSigns": _LONE_SIGNS}
"""What `search.js` needs to read typed words as `words_in` does."""

_LONGEST_HEADER, _OPENING = 16_000, 1_500
_JUDGMENTS_A_FILE = 2_000


def words_in(text: str) -> set[str]:
    """Return the folded words. One like `O’Neill` or `S.p.A.` is there both in its parts and joined up."""
    words = set[str]()
    for word in set(_WORD.findall(folded(text))):
        parts = _JOINER.split(word)
        words.update(parts, ["".join(parts)])
    return words


def header_words(document: Document) -> str:
    """List the words of the header that are not struck through. Without a header, the text's opening stands in."""
    blocks = [at for at, place in enumerate(document.places) if place.part == "header"]
    text = document.masked().text
    header = " ".join(text[slice(*document.block_spans[at])] for at in blocks)[:_LONGEST_HEADER]
    return " ".join(sorted(words_in(header or text[:_OPENING])))


class WordIndex:
    def __init__(self) -> None:
        self._judgments = 0
        self._places = defaultdict[str, "array[int]"](lambda: array("L"))

    def add(self, names: Iterable[str], header: str) -> None:
        """Add the next judgment. A word's place is twice the judgment's number, plus 1 if only the header has it."""
        named, place = words_in(" ".join(names)), 2 * self._judgments
        for word in named:
            self._places[word].append(place)
        for word in set(header.split()) - named:
            self._places[word].append(place + 1)
        self._judgments += 1

    def files(self) -> Iterator[dict[str, list[str]]]:
        """Divide the words by their first two characters, so that one file has all that a typed word can start."""
        shares: list[list[str]] = [[] for _ in range(1 + self._judgments // _JUDGMENTS_A_FILE)]
        for word in sorted(self._places):
            shares[sum(ord(sign) * weight for sign, weight in zip(word, (31, 1), strict=False)) % len(shares)].append(
                word
            )
        for words in shares:
            yield {"words": words, "steps": [_steps(self._places[word]) for word in words]}


def _steps(places: "array[int]") -> str:
    """Write ascending numbers as their differences, which have fewer digits."""
    return " ".join(map(str, map(sub, places, [0, *places])))
