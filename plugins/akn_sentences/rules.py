"""Decide which stops end a sentence, for all the stops of a document at once.

A stop is taken for an end unless lower case follows. Where there is a doubt (an abbreviation, an ellipsis,
a bracket) it takes a word such as `The` or `See` to end the sentence.
"""

import numpy as np

from akn_annotator import DIGIT, Document, Tokens

from .lexicon import FINAL, LANGUAGES, NUMBERING, OPENER, PREFIX, ROMAN, SHORT, SHORT_IF_CAPITAL, lexicon_of
from .stops import BRACKETED, ELLIPSIS, JOINED, PLAIN, Mask, Stops, find_symbols
from .unlisted import learn_words
from .words import Words, among

_LONGEST_ASIDE = 60
"""In tokens. Brackets that are further apart hold whole sentences, or are no pair."""
_LONGEST_GUESS = 5
"""In letters, for an abbreviation that no table lists."""


def ends_sentence(document: Document, stops: Stops) -> Mask:
    tokens, lexicon, forms = document.tokens, lexicon_of(document.language), stops.forms
    last, following = Words(tokens, stops.before, lexicon), Words(tokens, stops.after, lexicon)
    if document.language not in LANGUAGES:
        learn_words(tokens, stops, last, following)
    first = tokens.codes[stops.starts]
    plain, bracket = forms == PLAIN, among(first, "([")
    cited = following.dotted & (following.letter | following.has(SHORT | SHORT_IF_CAPITAL))
    opens = _opens_sentence(following) & ~cited

    word = _is_word(tokens, last)
    abbreviated = word & (_is_listed(last, following, opens) | _looks_abbreviated(tokens, last, following, cited))
    prefix = word & plain & last.has(PREFIX) & ~(last.letter & last.capital & (last.left != ord(".")))
    doubtful = abbreviated & (plain | (forms == BRACKETED)) & (bracket | ~_probably_final(last, following))
    doubtful |= (forms == JOINED) | (forms == ELLIPSIS) | _in_aside(tokens, stops)

    item = (following.letter | following.has(ROMAN)) & (following.right == ord(")"))
    possible = ~following.lower | (plain & (item | among(first, '"“‘«')))
    return ~prefix & np.where(doubtful, opens & ~(abbreviated & bracket), possible)


def _opens_sentence(following: Words) -> Mask:
    """`A`, `I` and `L'` are words, but not in `A-12`; `No` is one, but not in `No. 5`."""
    stray = following.letter & ~among(following.right, " '’")
    numbering = following.dotted & following.has(NUMBERING) & ~following.has(FINAL)
    return following.capital & following.has(OPENER) & ~(following.all_capitals | stray | numbering)


def _is_word(tokens: Tokens, last: Words) -> Mask:
    """Whether the stop touches a token that could be an abbreviation: the `s` of `Roe's` and `1990s` could not."""
    suffix = (among(last.left, "'’") & last.letter & last.lower) | (
        (tokens.character_kinds[last.starts - 1] == DIGIT) & (last.lower | ~last.letter)
    )
    return last.dotted & ~suffix


def _is_listed(last: Words, following: Words, opens: Mask) -> Mask:
    short = last.has(SHORT | FINAL) | (last.has(SHORT_IF_CAPITAL) & last.capital)
    # In running text `CO.` or `CA.` is an acronym and a full stop.
    short &= ~last.all_capitals | following.all_capitals | following.number
    label = following.letter | following.all_capitals | following.has(ROMAN)
    numbering = last.has(NUMBERING) & (following.number | (label & ~opens))
    return short | numbering | (among(last.first, "€£$₹₤") & following.number)


def _looks_abbreviated(tokens: Tokens, last: Words, following: Words, cited: Mask) -> Mask:
    """Initials, and short words that stand where only an abbreviation would."""
    initial = last.letter | (last.alphabetic & (last.left == ord(".")) & (last.lengths <= 3))
    earlier = last.starts - 2
    # `12 Xyz. 345`, `12 Xyz. L. Rev.`, `Tex. Xyz. App.`
    after_volume = (tokens.character_kinds.take(earlier, mode="clip") == DIGIT) & (following.number | cited)
    in_chain = (tokens.codes.take(earlier, mode="clip") == ord(".")) & cited
    reporter = last.capital & ~last.all_capitals & (after_volume | in_chain)
    # No sentence opens with `12/3` or `12;`.
    reference = last.alphabetic & following.number & among(following.right, ",;/-–") & (following.left == ord(" "))
    return initial | ((reporter | reference) & (last.lengths <= _LONGEST_GUESS))


def _probably_final(last: Words, following: Words) -> Mask:
    """After `Ltd.` or `c.p.c.`, a name or a paragraph's number starts a sentence, unless it goes on the name."""
    name = following.capital & ~(following.dotted | following.all_capitals | following.has(PREFIX | SHORT | FINAL))
    numbered = following.number & following.dotted & (following.lengths <= 2) & last.lower
    return last.has(FINAL) & ((name & ~following.letter) | numbered)


def _in_aside(tokens: Tokens, stops: Stops) -> Mask:
    """Whether each stop lies in a short pair of round brackets, where most are part of a citation."""
    brackets = find_symbols(tokens, "()")
    offsets = tokens.starts[brackets]
    opens = tokens.codes[offsets] == ord("(")
    inside = np.zeros(len(brackets) + 1, np.bool_)
    inside[1:-1] = opens[:-1] & ~opens[1:] & (brackets[1:] - brackets[:-1] <= _LONGEST_ASIDE)
    return inside[offsets.searchsorted(stops.ends)]
