"""Tell an abbreviation that no table lists by its shape, and by how the judgment writes the word elsewhere."""

import numpy as np

from akn_annotator import UPPER, Hashes, Ints, Pile, Tokens

from .lexicon import ENDING, OPENER, ORDINARY, ROMAN, Lexicon
from .stops import Mask
from .words import LastWords, Words, among

_VOWELS = "aeiouyàáâãäåæèéêëìíîïòóôõöøœùúûüýаеёиоуыэюяαεηιουωάέήίόύώ"
_LONGEST_SHORT = 5
"""The most letters in a word that is suspect for ending in a consonant."""
_LONGEST_CLIPPED = 10
"""The most letters in a word that is suspect for its ENDING."""
_FILTER_SIZE = 1 << 12


def has_short_shape(pile: Pile, last: LastWords, following: Words, lexicon: Lexicon, *, asked: Mask) -> Mask:
    """Whether each word that is asked about is probably an abbreviation: `Cllr.`, `Regd.`, `cond.`, `Hse.`, `sovrint.`

    It is if it has such a shape, the tables do not know it as a whole word, and it never stands without its stop.
    """
    tokens = pile.tokens
    found = asked & last.may_be_short & last.alphabetic & (last.lengths <= _LONGEST_CLIPPED) & (last.lengths > 1)
    found &= ~(last.all_capitals | last.has(ORDINARY | OPENER | ROMAN) | among(last.left, "./@-"))
    at = np.flatnonzero(found)
    if not len(at):
        return found
    starts, ends = last.starts[at, None], last.ends[at, None]
    backwards = np.maximum(ends - np.arange(1, _LONGEST_SHORT + 1), starts)
    vowels = among(tokens.codes[backwards], _VOWELS + _VOWELS.upper())
    # `Cllr` and `Hse` are no words. `Ald` and `cond` might be, so they must stand like a title or a reference.
    reference = following.number & following.after_space & ~_is_paragraph_number(tokens, following)
    placed = reference | (last.capital & (last.lengths < _LONGEST_SHORT) & following.capital)
    short = (last.lengths[at] <= _LONGEST_SHORT) & (~vowels[:, 1:].any(axis=1) | (placed[at] & ~vowels[:, 0]))
    endings = lexicon.look_up(tokens.hash_ranges(backwards[:, :3].ravel(), ends.repeat(3)))
    found[at] = short | (endings & ENDING).reshape(-1, 3).any(axis=1)
    if found.any():
        found[found] = ~_stands_bare(pile, last.hashes[found], last.starts[found])
    return found


def _is_paragraph_number(tokens: Tokens, following: Words) -> Mask:
    """Whether each word is followed by a capital, as the number of a paragraph, a footnote or a volume is."""
    next_word = following.ends + 1 + following.dotted
    return np.asarray((following.right != ord("\n")) & (tokens.character_kinds.take(next_word, mode="clip") == UPPER))


def _stands_bare(pile: Pile, words: Hashes, offsets: Ints) -> Mask:
    """Whether each word's document has it without a full stop after it. A filter spares sorting all the tokens."""
    tokens, wanted = pile.tokens, np.zeros(_FILTER_SIZE, np.bool_)
    wanted[words & (_FILTER_SIZE - 1)] = True
    near = np.flatnonzero(wanted.take(tokens.hashes & (_FILTER_SIZE - 1)))
    ends = tokens.ends[near]
    bare = (tokens.codes[ends] != ord(".")) & (tokens.character_kinds[ends - 1] != UPPER)
    near = near[bare]
    known = set(_in_documents(pile, tokens.hashes[near], tokens.starts[near]))
    return np.array([word in known for word in _in_documents(pile, words, offsets)])


def _in_documents(pile: Pile, words: Hashes, offsets: Ints) -> list[int]:
    """Give each word a number that is the same only for that word in that document."""
    keys: list[int] = (pile.offsets.searchsorted(offsets, "right") << 32 | words).tolist()
    return keys
