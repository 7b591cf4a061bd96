"""Attention over the cues around an amount: "interest" governs "£5 in interest", but not "£5 plus interest"."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from akn_annotator import Hashes, Ints, buckets, mix
from akn_annotator.learning import Floats

from .surroundings import LEFT, SIDES, STOPS, Windows, faded, outwards

BITS = 15
_NO_CUE = 0.05
"""The attention weight of having no governing cue. A cue next to the amount starts at 1."""
_DISTANCE_BANDS = np.digitize(np.arange(LEFT + 1), [1, 2, 3, 4, 6, 9, 13, 19, 29]).astype(np.uint32)
_TRAIT_PENALTY, _VOTE_PENALTY = 4.0, 0.15


class Mentions(NamedTuple):
    """The cues around some amounts, as arrays with one entry for each cue of each amount."""

    rows: Ints
    groups: Hashes
    tokens: Ints
    closeness: Floats
    traits: Hashes
    """Where the cue stands and what joins it to the amount, as indexes of the attention's weights."""


def mentions(around: Windows, groups: NDArray[np.uint8]) -> Mentions:
    """Collect the cues in each amount's window. `groups` has each token's cue group, or 0 if it is not a cue."""
    rows, places = np.divmod(cells := np.flatnonzero(groups != 0), len(SIDES))
    centres = cells - places + LEFT
    hashes, distances = around.hashes, around.distances.take(cells)
    own, obstacles = groups.take(cells).astype(np.uint32), around.passed.reshape(-1, 8).take(cells, 0).T[STOPS:]
    in_clause = ~obstacles[:3].any(0)  # stops, amounts and semicolons
    in_phrase = in_clause * (1 + (distances < 5))
    next_word = around.is_word[:, LEFT:].argmax(1)
    traits = np.array(
        [
            own,
            _DISTANCE_BANDS.take(distances.astype(np.intp)),
            np.minimum(outwards([groups > 0]).take(8 * cells), 5),
            *np.minimum(obstacles, 2),
            hashes.take(cells - (places > 0)) + in_clause,
            hashes.take(cells + (places < len(SIDES) - 1)) + in_clause,
            hashes.take(centres - 1) + in_phrase,
            hashes.take(centres + 1) + in_phrase,
            hashes.take(centres + next_word.take(rows)) + in_phrase,
            own,
            hashes.take(cells),
        ],
        np.uint32,
    ).T
    kinds = np.arange(traits.shape[1], dtype=np.uint32)
    # The last two traits identify the cue, and are the same on both sides of the amount.
    sides = SIDES.take(places)[:, None] * (kinds < len(kinds) - 2)
    closeness = faded(around.in_clause.take(cells), distances, 6)
    closeness *= np.sqrt(closeness)
    return Mentions(rows, own, around.indexes.take(cells), closeness, buckets(mix(mix(traits, kinds), sides), BITS))


def shares(found: Mentions, weights: NDArray[np.floating[Any]]) -> Floats:
    """Compute each cue's share of its amount's attention."""
    strengths = found.closeness * np.exp(weights.take(found.traits).sum(1))
    parts: Floats = strengths / (np.bincount(found.rows, strengths).take(found.rows) + _NO_CUE)
    return parts


def fit_attention(found: Mentions, targets: Ints, classes: int) -> Floats:
    """Fit the attention weights, so that the cues alone best predict each class. A target of -1 is ignored."""
    from scipy.optimize import minimize
    from scipy.special import log_softmax
    from threadpoolctl import threadpool_limits

    found = Mentions._make(array[targets[found.rows] >= 0] for array in found)
    if not len(found.rows):
        return np.zeros(1 << BITS, np.float32)
    present, rows = np.unique(found.rows, return_inverse=True)
    found, truth = found._replace(rows=rows), (np.arange(len(present)), targets[present])
    size, groups = 1 << BITS, int(found.groups.max()) + 1

    def loss_and_gradient(flat: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        # The groups' votes need to move much further than the traits' weights, so they take longer steps.
        weights, votes = flat[:size], 3 * flat[size:].reshape(groups, classes)
        parts = shares(found, weights)
        attended = np.bincount(rows * groups + found.groups, parts, len(present) * groups).reshape(-1, groups)
        attended[:, 0] = 0.3  # no cue is in group 0, so its votes are the bias
        logarithms = log_softmax(attended @ votes, axis=1)
        errors = np.exp(logarithms)
        errors[truth] -= 1
        on_logits = parts * (errors @ votes.T)[rows, found.groups]
        on_logits -= parts * np.bincount(rows, on_logits).take(rows)
        on_traits = np.bincount(found.traits.ravel(), np.repeat(on_logits, found.traits.shape[1]), size)
        loss = (_TRAIT_PENALTY * weights @ weights + _VOTE_PENALTY * (votes**2).sum()) / 2 - logarithms[truth].sum()
        gradient = [on_traits + _TRAIT_PENALTY * weights, 3 * (attended.T @ errors + _VOTE_PENALTY * votes).ravel()]
        return float(loss), np.concatenate(gradient)

    # Threads would sum in a varying order, so the weights would not be reproducible.
    with threadpool_limits(1):
        start = np.zeros(size + groups * classes)
        best = minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B", options={"maxiter": 40, "maxcor": 5})
    weights: Floats = best.x[:size].round(2).astype(np.float32)
    return weights
