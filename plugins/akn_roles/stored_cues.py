"""Reading the cues out of a model, in either of the two forms that model files have."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from akn_annotator import Pile
from akn_annotator.learning import Floats

from .cues import Cues
from .features import Features


@dataclass(frozen=True, eq=False)
class FamiliesByRow:
    """The cues of a model from release 0.2.0 or before. It has no sections, and sees no other sentence's cue words."""

    table: NDArray[np.uint8]
    """The family's number, or 0, for each row of the weight table. It is empty for a language without families."""

    def inputs(self, found: Floats, pile: Pile) -> list[Floats]:
        return [found]

    def find(self, features: Features) -> Floats:
        """Score each family (column) in each sentence (row): the earlier its first word occurs, the higher."""
        ranges = features.ranges
        cues = np.zeros((len(ranges), self.table.max(initial=0)), np.float32)
        if len(self.table):
            numbers = np.concatenate([self.table.take(rows) for rows in features.running])
            hits = np.flatnonzero(numbers > 0)
            tokens = hits % len(features.running.word)
            owners = ranges.locate(tokens)
            inside = (owners >= 0) & (tokens < ranges.ends[owners])
            hits, tokens, owners = hits[inside], tokens[inside], owners[inside]
            earliness = 60 / (30 + tokens - ranges.starts[owners]).astype(np.float32)
            np.maximum.at(cues, (owners, numbers[hits] - 1), earliness)
        return cues


StoredCues = Cues | FamiliesByRow


def stored_cues(arrays: Mapping[str, NDArray[Any]]) -> StoredCues:
    return FamiliesByRow(arrays["families"]) if "families" in arrays else Cues.from_arrays(arrays)
