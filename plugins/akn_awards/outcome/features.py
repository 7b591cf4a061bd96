"""Turning the facts about rulings into hashed features, for each ruling and for the judgment as a whole."""

from typing import NamedTuple

import numpy as np

from akn_annotator import Hashes, buckets, distinct, hash_words, mix

from .facts import CLOSING, NEIGHBOURS
from .rulings import WINDOW, Rulings

BITS = 20
STANDING, READING, OWN, CUE, WORD, SUMMARY, OPENING_CUE, OPENING_WORD, ORDER_WORD = range(9)
"""The sorts of feature. The first five describe a ruling, and the others a judgment."""
SHARED = (STANDING, READING, CUE, SUMMARY, OPENING_CUE)
"""The sorts that mean the same in every language."""

_JOINED = {
    STANDING: """
        role; role, sureness; operative; operative, role; rank in order; rank in sentence; later rulings;
        later sentences; later holdings; later holdings, role; tenth; since formula; since colon; previous role;
        next role; length; depth; case; object distance; voice before; voice after; mood before; link before;
        stop before; stop after; rest; first mood; first link; principal, any principal;
        principal, later principals
    """,
    READING: """
        way; verdict; stage; way, stage; verdict, stage; object; object family; extent; extent before; extent after;
        way, object family; way, object; verdict, object family; verdict, object; verdict, object family, stage;
        way, object before; way, object after; way, negation before; verdict, negation before; way, negation after;
        way, extent; verdict, extent family; way, extent, object family; way, party; verdict, party after family;
        verdict, party before family; way, party, object family; way, party family, stage; way, party before, object;
        way, verdict before family; way, verdict after family; verdict, verdict before; verdict, verdict after;
        way, earlier way; way, later way; mood before, voice before family; way, operative; target; way, target;
        verdict, target family; way, target family, first party; way, target, party; first voice; way, first extent;
        negation before; way, mood before; way, principal; verdict, strength;
        verdict, mood before; verdict, object distance
    """,
    OWN: """
        language; language, verdict; language, verdict, object; language, operative; language, rank in order;
        language, later sentences; language, way, party; language, word; word, previous word; word, next word;
        first word; last word
    """,
    SUMMARY: """
        strength, verdict; strength, way, target family; strength, way, extent; strength, way, party, target family
    """,
}
TEMPLATES = [[name.strip() for name in each.split(",")] for text in _JOINED.values() for each in text.split(";")]
"""The facts that each feature joins. Their names are hashed, so their order does not matter to a model."""
_JOINED_SORTS = [sort for sort, text in _JOINED.items() for _ in text.split(";")]
JOINED = _JOINED_SORTS.index(SUMMARY)
"""How many of a ruling's features join facts. Those for the cues and then the words around it follow."""
SORTS = np.array(_JOINED_SORTS[:JOINED] + [CUE] * 2 * NEIGHBOURS + [WORD] * 2 * WINDOW)
"""The sort of each of a ruling's features."""

_FACTS = sorted({name for names in TEMPLATES for name in names} - {"language"})
_NAMES = hash_words([",".join(names) for names in TEMPLATES])
_FACTORS = mix(hash_words([*_FACTS, "language"])[:, None] + _NAMES, 0) | np.uint32(1)
_FACTORS *= np.array([[name in names for names in TEMPLATES] for name in [*_FACTS, "language"]])
_SIDES = np.repeat(np.arange(1, 5, dtype=np.uint32), [NEIGHBOURS, NEIGHBOURS, WINDOW, WINDOW])
_WHOLE = np.array([SUMMARY, SUMMARY, OPENING_CUE, OPENING_WORD, ORDER_WORD], np.uint32)


class Features(NamedTuple):
    """Rows of a table of weights. Row 0 stands for no feature."""

    rulings: Hashes
    """A row of features for each ruling."""
    whole: Hashes
    """The features of the judgment, each once."""
    whole_sorts: Hashes


def features_of(rulings: Rulings, language: int) -> Features:
    """Return a judgment's features. `language` is the hash of its language's code."""
    facts = np.array([rulings.facts[name] for name in _FACTS]).astype(np.uint32)
    joined = mix(facts.T @ _FACTORS[:-1] + _FACTORS[-1] * np.uint32(language), _NAMES)
    around = np.concatenate([rulings.cues, rulings.words], 1)
    own = np.concatenate([joined[:, :JOINED], mix(around, _SIDES) * (around != 0)], 1)

    is_strong = rulings.facts["strength"] == CLOSING
    verdicts = distinct(rulings.facts["verdict"][is_strong].astype(np.uint32))
    # Two verdicts together, such as "affirmed" and "reversed", may mean what neither does alone.
    pairs = mix(verdicts[:, None], verdicts)[verdicts[:, None] < verdicts]
    parts = [joined[:, JOINED:], pairs, rulings.opening_cues, rulings.opening_words, rulings.words[is_strong]]
    sorts = _WHOLE.repeat([part.size for part in parts])
    whole = distinct(sorts << np.uint32(BITS) | buckets(mix(np.concatenate(parts, axis=None), sorts), BITS))
    return Features(buckets(own, BITS), whole & np.uint32((1 << BITS) - 1), whole >> np.uint32(BITS))
