"""Work that pauses between its steps, so that several files can take each step in a row.

A step's code and tables are then still in the processor's cache for the next file. The files share nothing else.
"""

from collections.abc import Generator, Sequence
from time import monotonic
from typing import TypeVar

R = TypeVar("R")
Steps = Generator[None, None, R]
"""A generator that yields between steps, and returns the result."""


def finish(steps: Steps[R]) -> R:
    try:
        while True:
            next(steps)
    except StopIteration as end:
        result: R = end.value
        return result


def in_step(many: Sequence[Steps[R]]) -> list[tuple[R | Exception, float]]:
    """Take one step of each in turn. Return each one's result, or what it raised, with the seconds that it took."""
    results: dict[int, R | Exception] = {}
    seconds = [0.0] * len(many)
    while going := [(index, steps) for index, steps in enumerate(many) if index not in results]:
        for index, steps in going:
            began = monotonic()
            try:
                next(steps)
            except StopIteration as end:
                results[index] = end.value
            except Exception as error:
                results[index] = error
            seconds[index] += monotonic() - began
    return [(results[index], each) for index, each in enumerate(seconds)]
