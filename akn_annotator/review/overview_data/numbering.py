"""Numbers that stand for repeated values in the overview's columns."""

from collections.abc import Hashable
from typing import TypeVar

T = TypeVar("T", bound=Hashable)


class Numbering(dict[T, int]):
    """Gives each value the next number when it is first looked up. Its keys are in the order of their numbers."""

    def __missing__(self, value: T) -> int:
        self[value] = len(self)
        return self[value]
