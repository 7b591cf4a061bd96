"""Finding the few places in a document where a sum may stand, and sparing the readers all others."""

import re
from collections.abc import Iterable
from enum import IntEnum, auto
from functools import lru_cache

from akn_annotator import DIGIT, UPPER, Anchors, Ints, Tokens, distinct

from ..numbers.expressions import Expressions
from ..tables.stretch import Stretch
from ..tables.words import LETTER, WORD, WordTable

_REACH = 320
"""How many characters before its currency a number may start."""
_LINKS = ("and", "with", "point", "of", "about", "to", "repeats", "the", "nothing", "money")
_TOKEN = re.compile(rf"{LETTER}+|[0-9]+|\S")
_FIGURE_FOLLOWS, _CODE_FOLLOWS = re.compile(r"\s?[0-9]"), re.compile(r"\s[(\[]")


class Role(IntEnum):
    """What a token can be in a sum. Several tokens without a space between them have the highest of their roles."""

    LINK = auto()
    """A word or a sign that can only stand between others."""
    ARTICLE = auto()
    ORDINARY = auto()
    COUNTRY = auto()
    """The first or the last word of a country's name."""
    NUMBER = auto()


class Places:
    """The finder of the stretches that need reading in the judgments of one language."""

    def __init__(self, expressions: Expressions) -> None:
        vocabulary, words, scales = expressions.vocabulary, expressions.words, expressions.scales
        self._spoken, self._currency_follows = expressions.spoken, vocabulary.currency_follows
        self._single = words["single"]
        self._anchors = Anchors(list(vocabulary.currencies.meanings))
        links = [vocabulary.countries, scales.short, *(words[name] for name in _LINKS)]
        self._roles = {word: Role.LINK for phrase in phrases(links) for word in phrase}
        for phrase in phrases([vocabulary.countries]):
            ends = (word for word in (phrase[0], phrase[-1]) if not words["of"].meaning(word))
            self._roles |= dict.fromkeys(ends, Role.COUNTRY)
        self._roles |= {phrase[0]: Role.ARTICLE for phrase in phrases([words["articles"]])}
        self._roles |= {phrase[0]: Role.NUMBER for phrase in phrases([scales.fractions])}
        self.role = lru_cache(8192)(self._role)

    def anchors(self, tokens: Tokens) -> Ints:
        """Return the offset of each token at which a currency may be spelt."""
        hits, keys = self._anchors.hits(tokens)
        starts, ends = tokens.starts.take(hits), tokens.ends.take(hits)
        before, own, next_one, next_two = (tokens.kinds.take(hits + step, mode="clip") for step in range(-1, 3))
        # A single letter is far more often an initial than a currency, so a figure must stand beside it.
        is_letter = (ends - starts == 1) & (own < DIGIT) & (keys == tokens.hashes.take(hits))
        has_stop = tokens.codes.take(ends, mode="clip") == ord(".")
        leads = (own == UPPER) & ((next_one == DIGIT) | (has_stop & (next_two == DIGIT)))
        follows = (before == DIGIT) & ((own != UPPER) | self._currency_follows)
        return distinct(starts[~is_letter | leads | follows])

    def start(self, block: Stretch, anchor: int, end: int) -> int:
        """Return the offset before the currency between two offsets at which its number or its country may start."""
        text, low = block.text, max(block.low, anchor - _REACH)
        is_leading = block.match(_FIGURE_FOLLOWS, end) is not None
        # One ordinary word may be a hedge inside a number, or the nationality of "Yugoslav dinars (YUM)".
        may_skip = not is_leading and block.match(_CODE_FOLLOWS, end) is not None
        start = end = anchor
        while end > low:
            at = max(text.rfind(" ", low, end - 1) + 1, low)
            role = self.role(text[at:end])
            if role >= Role.COUNTRY:
                start, may_skip = at, role is Role.NUMBER
            elif is_leading and start == anchor and text[end - 1] == " ":
                break
            elif role is Role.ARTICLE and start == end and (start < anchor or block.find(self._single, anchor)):
                start = at
            elif role is Role.ORDINARY:
                if not may_skip:
                    break
                may_skip = False
            end = at
        return start

    def may_start_number(self, block: Stretch, at: int) -> bool:
        token = block.match(_TOKEN, at)
        return token is not None and (token[0] in ".·" or self.role(token[0]) in (Role.NUMBER, Role.ARTICLE))

    def _role(self, text: str) -> Role:
        return max(map(self._role_of_token, _TOKEN.findall(text.lower())), default=Role.LINK)

    def _role_of_token(self, token: str) -> Role:
        if not WORD.match(token):
            return Role.NUMBER if token[0].isnumeric() else Role.LINK
        if self._spoken.is_numeral(token):
            return Role.NUMBER
        return self._roles.get(token, Role.LINK if len(token) == 1 else Role.ORDINARY)


def phrases(tables: Iterable[WordTable]) -> list[list[str]]:
    """Return the words, in lower case, of each spelling that has any."""
    return [words for table in tables for spelling in table.meanings if (words := WORD.findall(spelling.lower()))]
