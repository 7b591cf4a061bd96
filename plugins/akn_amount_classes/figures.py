"""What an amount's own figure says."""

from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from zlib import crc32

import numpy as np

from akn_annotator import Hashes, Poi

UNIT, SIZE, PRECISION = range(3)
"""The columns of `figures`: a hash of the currency or unit; 1 more than the whole digits; the significant digits."""


def figures(pois: Sequence[Poi]) -> Hashes:
    """A row for each pattern. One that has no number has the size and the precision 0."""
    return np.array([_figure(poi.value, poi.currency or poi.unit or "") for poi in pois], np.uint32)


@lru_cache(1024)
def _figure(value: Decimal | str | None, unit: str) -> tuple[int, int, int]:
    if not (isinstance(value, Decimal) and value):
        return crc32(unit.encode()), 0, 0
    return (
        crc32(unit.encode()),
        max(value.adjusted() + 2, 1),
        len(str(value).split("E")[0].replace(".", "").strip("-0")),
    )
