"""Answers that are worked out later, for several small judgments in one call."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from typing import Any, Generic, TypeVar

R = TypeVar("R")

LONGEST = 120_000
"""The most characters in a judgment that is worth copying into a call with others."""
_MOST_CHARACTERS = 400_000
"""The most text for one call. The arrays of a longer one no longer fit in the processor's cache."""


class _Call:
    def __init__(self, function: Callable[[Any, Sequence[Any]], Sequence[Any]], shared: object) -> None:
        self.function, self.shared = function, shared
        self.items: list[object] = []
        self.characters = 0
        self.is_made = False
        self._results: dict[int, object] = {}

    def result(self, index: int, item: object) -> Any:
        if not self.is_made:
            self.is_made, items, self.items = True, self.items, []
            if len(items) > 1:
                with suppress(Exception):  # Each is then tried alone, so that only the one at fault fails.
                    self._results = dict(enumerate(self.function(self.shared, items)))
        return self._results.pop(index) if index in self._results else self.function(self.shared, [item])[0]


class Later(Generic[R]):
    """A hook's answer, which the engine asks for once the other judgments have reached the same hook."""

    def __init__(self, call: _Call, item: object) -> None:
        self._call, self._index, self._item = call, len(call.items), item
        call.items.append(item)

    def result(self) -> R:
        result: R = self._call.result(self._index, self._item)
        return result


class Calls:
    """The calls that are still gathering items."""

    def __init__(self) -> None:
        self._open: dict[Hashable, _Call] = {}

    def add(
        self, function: Callable[[Any, Sequence[Any]], Sequence[R]], shared: object, item: object, characters: int
    ) -> Later[R]:
        call = self._open.get(key := (function, id(shared)))
        if call is None or call.is_made or call.characters + characters > _MOST_CHARACTERS:
            call = self._open[key] = _Call(function, shared)
        call.characters += characters
        return Later(call, item)
