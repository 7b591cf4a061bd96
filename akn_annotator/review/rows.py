"""One row of a corrections file."""

from dataclasses import dataclass

from ..judgment import Correction


@dataclass(frozen=True, kw_only=True)
class CorrectionRow:
    file: str
    """The judgment's path below the output folder."""
    line: int
    """In the corrections file."""
    language: str
    country: str
    taxonomy: str
    correction: Correction
