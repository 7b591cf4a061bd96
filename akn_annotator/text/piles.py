"""Several documents end to end, so that one NumPy call can serve them all."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np

from .document import Document
from .spans import Ints, Spans
from .tokens import Tokens, joined_tokens


@dataclass(frozen=True, eq=False)
class Pile:
    """The tokens, the blocks and some spans of documents, as if their texts were one.

    What is found in a document must never depend on the others, so every look at a neighbour has to stop at its edges.
    """

    tokens: Tokens
    blocks: Spans
    spans: Spans
    offsets: Ints
    """The offset at which each document starts, and then that of the end."""
    firsts: Ints
    """Likewise, the indexes of the documents' first tokens."""
    bounds: Ints
    """Likewise, the indexes of their first spans."""

    @staticmethod
    def of(documents: Sequence[Document], spans: Sequence[Spans]) -> "Pile":
        """`spans` has each document's own. A single document is not copied."""
        tokens = [document.tokens for document in documents]
        offsets, firsts, bounds = (
            np.array([0, *accumulate(map(len, parts))]) for parts in ([each.text for each in documents], tokens, spans)
        )
        blocks = _joined([document.block_spans for document in documents], offsets)
        return Pile(joined_tokens(tokens), blocks, _joined(spans, offsets), offsets, firsts, bounds)

    @cached_property
    def owners(self) -> Ints:
        """The index of each span's document."""
        return np.arange(len(self.bounds) - 1).repeat(self.bounds[1:] - self.bounds[:-1])

    def around(self, edges: Ints) -> Spans:
        """For each span, return its document's range in `offsets`, `firsts` or `bounds`."""
        return Spans(edges.take(self.owners), edges[1:].take(self.owners))

    @property
    def rows(self) -> list[slice]:
        """Each document's part of an array that has a row for each span."""
        return [slice(*pair) for pair in pairwise(self.bounds.tolist())]


def _joined(parts: Sequence[Spans], offsets: Ints) -> Spans:
    if len(parts) == 1:
        return parts[0]
    shifts = offsets[:-1].repeat([len(each) for each in parts])
    starts, ends = np.concatenate([each.starts for each in parts]), np.concatenate([each.ends for each in parts])
    return Spans(starts + shifts, ends + shifts)
