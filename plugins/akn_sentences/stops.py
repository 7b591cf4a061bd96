"""The places where a sentence may end: a stop, any closing marks after it, and the word that comes next."""

import re
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from akn_annotator import DIGIT, SPACE, SYMBOL, Hashes, Ints, Tokens, hash_words, run_starts

Mask = NDArray[np.bool_]

LATIN_STOPS = ".?!…"
ALL_STOPS = LATIN_STOPS + "\u037e։؟۔।॥።"  # Greek, Armenian, Arabic, Urdu, Devanagari, Ethiopic

# What stands between the last word of a sentence and the first of the next.
PLAIN, JOINED, ELLIPSIS, QUOTED, BRACKETED, EXCLAIMED, EXCLAIMED_IN_QUOTES, EXCLAIMED_ASIDE, DASHED = range(9)

_BETWEEN = re.compile(
    r"""
    (?P<stops>.(?:\ ?[.…?!])*+)
    (?P<dash>(?<=\.)[-–]++)?+
    (?P<closers>(?:[)\]"'”’»“‘«›>]|[^\S\n]["'”’»›]++(?=[\s).,;]))*+)
    (?P<notes>(?:\[\d{1,3}\]|[⁰¹²³⁴-⁹]++,?|[^\S\n][⁰¹²³⁴-⁹]++(?=\s)|\*++\d{0,5}+|(?P<figure>\d{1,3}+))*+)
    [^\S\n]
    (?P<openers>(?:\*\d{1,5}\ |[(\["'“‘„‚«»‹`<¿¡*•–—§¶$£€₹_.…-][^\S\n]?){0,12}+)
    (?=[^\W_])
    """,
    re.VERBOSE,
)


@dataclass(frozen=True, eq=False)
class Stops:
    """The candidate sentence boundaries, one entry each. `before` and `after` are indexes of tokens."""

    before: Ints
    after: Ints
    ends: Ints
    """The offset at which the sentence would end."""
    starts: Ints
    """The offset at which the next sentence would start."""
    forms: Ints


@cache
def _hashes(characters: str) -> Hashes:
    return hash_words(list(characters))


def find_symbols(tokens: Tokens, symbols: str) -> Ints:
    """The indexes of the tokens that are one of these symbols."""
    first, *others = _hashes(symbols)
    found = tokens.hashes == first
    for other in others:
        found |= tokens.hashes == other
    return np.flatnonzero(found)


def find_stops(tokens: Tokens, symbols: str, *, dashed: bool) -> Stops:
    """Find the candidate boundaries. Most are a full stop and a blank; only the rest need a regular expression."""
    at = find_symbols(tokens, symbols)
    at = at[run_starts(at, step=1)]  # a run of stops is read from its first
    starts = tokens.starts[at]
    following = tokens.codes[starts + 1]
    inner = (following != ord("\n")) & (following != ord(",")) & (tokens.codes[starts - 1] != ord("\n"))
    at, ends = at[inner], starts[inner] + 1

    simple = (tokens.kinds[at + 1] != SYMBOL) & (tokens.codes[ends - 1] == ord("."))
    joined = tokens.character_kinds[ends] != SPACE
    # A missing blank or a footnote's number may follow a whole word; `s.12`, `U.S.` and `1.5` hold no boundary.
    whole = (ends - tokens.starts[at - 1] > 4) & (tokens.kinds[at - 1] != DIGIT)
    noted = joined & whole & (tokens.kinds[at + 1] == DIGIT)
    plain = simple & (whole | ~joined) & ~noted
    unusual = ~simple | noted

    read = [
        (stop - 1, found.end(), found.end("notes"), _form(found))
        for stop, end in zip(at[unusual].tolist(), ends[unusual].tolist(), strict=True)
        if (found := _BETWEEN.match(tokens.text, end - 1)) and (dashed or not found["dash"])
    ]
    before, word_starts, other_ends, forms = np.array(read, np.int64).reshape(-1, 4).T
    at = at[plain]
    return Stops(
        np.concatenate([at - 1, before]),
        np.concatenate([at + 1, tokens.starts.searchsorted(word_starts, "right") - 1]),
        np.concatenate([ends[plain], other_ends]),
        np.concatenate([tokens.starts[at + 1], other_ends + 1]),
        np.concatenate([np.where(joined[plain], JOINED, PLAIN), forms]),
    )


def _form(between: re.Match[str]) -> int:
    stops, closers = between["stops"], between["closers"]
    if between["figure"]:
        return JOINED
    if stops[-1] not in ".…":
        if closers.strip(")]"):
            return EXCLAIMED_IN_QUOTES
        return EXCLAIMED_ASIDE if closers else EXCLAIMED
    if between["dash"]:
        return DASHED
    if closers.strip(")]") or between["notes"]:
        return QUOTED
    if stops.count(".") == 3 or stops == "…":
        return ELLIPSIS
    if len(stops) > 1:
        return QUOTED
    return BRACKETED if closers else PLAIN
