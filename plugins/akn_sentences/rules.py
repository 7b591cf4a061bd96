"""Decide which stops end a sentence, for all the stops of a document at once.

A stop is taken for an end unless lower case follows. Where there is a doubt (an abbreviation, an ellipsis,
a bracket) it takes a word such as `The` or `See` to end the sentence.
"""

import numpy as np

from akn_annotator import UPPER, Ints, Pile, Tokens

from .exclamations import is_inner_exclamation
from .lexicon import (
    AFTER_ORDINAL,
    FINAL,
    NUMBERING,
    OPENER,
    ORDINARY,
    PREFIX,
    ROMAN,
    SHORT,
    SHORT_IF_CAPITAL,
    TITLE,
    Lexicon,
)
from .shapes import has_short_shape
from .stops import BRACKETED, DASHED, ELLIPSIS, JOINED, PLAIN, Mask, Stops, find_symbols
from .unlisted import learn_words
from .words import LastWords, Words, among

_LONGEST_ASIDE = 60
"""The most tokens in a bracketed aside. Brackets further apart hold whole sentences, or are not a pair."""
REACH = _LONGEST_ASIDE
"""The most tokens that any rule looks from a stop."""
_LONGEST_GUESS = 5
"""The most letters in an abbreviation that no table lists."""


def ends_sentence(pile: Pile, stops: Stops, lexicon: Lexicon) -> Mask:
    tokens, forms = pile.tokens, stops.forms
    last, following = LastWords(tokens, stops.before, lexicon), Words(tokens, stops.after, lexicon)
    if not lexicon.is_listed:
        learn_words(tokens, stops, last, following)
    first = tokens.codes[stops.starts]
    plain, bracket = forms == PLAIN, among(first, "([")
    cited = following.dotted & (following.letter | following.has(SHORT | SHORT_IF_CAPITAL))
    exhibit = last.capital & last.has(NUMBERING) & ~last.has(FINAL) & following.letter
    opens = _opens_sentence(following) & ~(cited | exhibit)

    abbreviated = last.may_be_short & (_is_listed(last, following, opens) | _looks_abbreviated(last, following, cited))
    if lexicon.tables & ORDINARY:
        abbreviated |= has_short_shape(pile, last, following, lexicon, asked=~(abbreviated | opens | following.lower))
    if lexicon.tables & AFTER_ORDINAL:
        abbreviated |= _may_be_ordinal(tokens, stops, last, following)
    leans = (plain & last.may_be_short & _is_prefix(last)) | ((plain | (forms == DASHED)) & _is_inner_label(last))
    leans |= _opens_quotation(last) | is_inner_exclamation(tokens, stops, last, following, lexicon, opens=opens)
    if len(bracketed := np.flatnonzero(among(last.first, ")") & plain)):
        leans[bracketed] |= _is_title_with_ending(tokens, stops.before[bracketed], lexicon)
    doubtful = abbreviated & (plain | (forms == BRACKETED)) & (bracket | ~_probably_final(last, following))
    doubtful |= (forms == JOINED) | (forms == ELLIPSIS) | _in_aside(tokens, stops)
    doubtful |= (forms == DASHED) & last.number  # `$ 500.-`
    doubtful |= (forms == BRACKETED) & last.number & (tokens.character_kinds[last.starts - 1] == UPPER)  # `PERSONNE1.)`

    item = (following.letter | following.has(ROMAN)) & among(following.right, ")")
    possible = ~following.lower | (plain & (item | among(first, '"“‘«')))
    ends: Mask = ~leans & np.where(doubtful, opens & ~(abbreviated & bracket), possible)
    # The letter of an item starts a sentence, if one starts after it: `in May. b. The tenant`.
    lettered = stops.before[ends & plain & last.letter & last.lower & last.after_space & among(last.earlier, ".")]
    if len(lettered):
        ends |= plain & ~(leans | doubtful) & np.isin(stops.after, lettered)
    return ends


def _opens_sentence(following: Words) -> Mask:
    """Whether each word opens a sentence. `A`, `I`, `L'` and `No` do, but not in `A-12` or `No. 5`."""
    stray = following.letter & ~among(following.right, " '’")
    numbering = following.dotted & following.has(NUMBERING) & ~following.has(FINAL)
    return following.capital & following.has(OPENER) & ~(following.all_capitals | stray | numbering)


def _is_prefix(last: Words) -> Mask:
    """Whether each word is a PREFIX abbreviation. In capitals it may be something else: `Henry V.`, `Lord Roe MR.`"""
    prefix = last.has(PREFIX) & ~(last.all_capitals | (last.capital & last.letter & ~last.after_dot))
    return prefix | (last.has(TITLE) & (last.capital | ~last.letter))


def _is_title_with_ending(tokens: Tokens, brackets: Ints, lexicon: Lexicon) -> Mask:
    """Whether each closing bracket ends a title that is written for both sexes: `Dr(a).`"""
    titles = Words(tokens, np.maximum(brackets - 3, 0), lexicon)
    return titles.has(TITLE | PREFIX) & titles.capital & among(titles.right, "(")


def _may_be_ordinal(tokens: Tokens, stops: Stops, last: LastWords, following: Words) -> Mask:
    """Whether each word may be an ordinal: `der 2. Senat`. After `§` or `Abs.` only the next word can show that."""
    number = last.dotted & ((last.number & (last.lengths <= 3)) | (last.capital & last.has(ROMAN)))
    after_noun: Mask = tokens.kinds[np.maximum(stops.before - 1, 0)] == UPPER
    counted = after_noun | (among(last.earlier, ".§") & last.after_space) | among(last.left, "/,")
    ordinal: Mask = number & (following.has(AFTER_ORDINAL) | following.number | ~counted)
    return ordinal


def _is_inner_label(last: LastWords) -> Mask:
    """Whether each word numbers an item inside a sentence: `provides: "1. A member`, `the appeal; 2. Orders`."""
    after_clause = last.after_space & among(last.earlier, ":;")
    after_heading = last.after_number & last.number & (last.lengths < 2)  # `Article 3 1.`
    quoted = among(last.left, '"“‘`«„') | (among(last.left, "…") & among(last.earlier, '"“‘«„'))
    label = (last.number & (last.lengths <= 2 + quoted)) | last.letter | last.has(ROMAN)
    return (quoted | after_clause | after_heading) & last.dotted & label


def _opens_quotation(last: LastWords) -> Mask:
    """Whether each stop is an ellipsis at the very start of a quotation: `as follows: “[…] The tenant`."""
    bracketed = among(last.first, "([")
    mark, blank = np.where(bracketed, last.left, last.first), np.where(bracketed, last.earlier, last.left)
    return among(mark, '"“‘«„') & among(blank, " \n") & among(last.right, ".…")


def _is_listed(last: Words, following: Words, opens: Mask) -> Mask:
    short = last.has(PREFIX | SHORT | FINAL) | (last.has(SHORT_IF_CAPITAL) & last.capital)
    # In running text `CO.` or `CA.` is an acronym and a full stop.
    short &= (
        ~last.all_capitals | following.all_capitals | following.number | last.has(PREFIX) | _is_number_sign(following)
    )
    label = following.letter | following.all_capitals | following.has(ROMAN)
    numbering = last.has(NUMBERING) & (following.number | (label & ~opens))
    return short | numbering | (among(last.first, "€£$₹₤/°º") & following.number)


def _is_number_sign(words: Words) -> Mask:
    """Whether each word is `Nº`, `N.º` or `N°`."""
    short: Mask = words.lengths <= 2
    return among(words.first, "Nn") & short & (among(words.right, ".°") | words.has(SHORT))


def _looks_abbreviated(last: LastWords, following: Words, cited: Mask) -> Mask:
    """Whether each word is an initial, or a short word that stands where only an abbreviation would."""
    initial: Mask = last.letter | (last.alphabetic & last.after_dot & (last.lengths <= 3))
    # `12 Xyz. 345`, `12 Xyz. L. Rev.`, `Tex. Xyz. App.`
    after_volume = last.after_number & (following.number | cited)
    in_chain = among(last.earlier, ".") & cited
    reporter = last.capital & ~last.all_capitals & (after_volume | in_chain)
    # No sentence opens with `12/3` or `12;`.
    reference = last.alphabetic & following.number & among(following.right, ",;/-–") & following.after_space
    short: Mask = last.lengths <= _LONGEST_GUESS
    return initial | (short & (reporter | reference))


def _probably_final(last: Words, following: Words) -> Mask:
    """Whether each stop after `Ltd.` or `c.p.c.` is likely final: a new name or a paragraph's number follows."""
    name = following.capital & ~(following.dotted | following.all_capitals | following.has(PREFIX | SHORT | FINAL))
    numbered = following.number & following.dotted & (following.lengths <= 2) & last.lower
    numbered &= following.starts == last.ends + 2
    return last.has(FINAL) & ((name & ~following.letter) | numbered)


def _in_aside(tokens: Tokens, stops: Stops) -> Mask:
    """Whether each stop lies in a short pair of round brackets, where most are part of a citation."""
    brackets = find_symbols(tokens, "()")
    offsets = tokens.starts[brackets]
    opens = tokens.codes[offsets] == ord("(")
    inside = np.zeros(len(brackets) + 1, np.bool_)
    inside[1:-1] = opens[:-1] & ~opens[1:] & (brackets[1:] - brackets[:-1] <= _LONGEST_ASIDE)
    return inside[offsets.searchsorted(stops.ends)]
