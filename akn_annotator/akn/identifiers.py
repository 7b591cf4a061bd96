"""The one place that makes identifiers, in the form of the Akoma Ntoso Naming Convention."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count

from .parse import Parsed

# In 2.0 an identifier is an xsd:ID. Later versions forbid only white space.
_UNSAFE = re.compile(r"[^A-Za-z0-9_.-]")


class Identifiers:
    """Unique in the whole file."""

    def __init__(self, parsed: Parsed) -> None:
        self._taken = {*parsed.values_of("eId"), *parsed.values_of("id")}
        self._counters: defaultdict[str, Iterator[int]] = defaultdict(partial(count, 1))

    def named(self, name: str) -> str:
        """The name itself, or with a suffix if it is taken."""
        name = _UNSAFE.sub("_", name)
        if name in self._taken:
            next(self._counters[f"{name}-"])
            return self.numbered([f"{name}-"])[0]
        self._taken.add(name)
        return name

    def numbered(self, stems: Sequence[str]) -> list[str]:
        """Each stem, such as `para_7__inline_`, with the next number that is free."""
        counters = self._counters
        identifiers = [f"{stem}{next(counters[stem])}" for stem in stems]
        if not self._taken.isdisjoint(identifiers):
            for index, stem in enumerate(stems):
                while identifiers[index] in self._taken:
                    identifiers[index] = f"{stem}{next(counters[stem])}"
        self._taken.update(identifiers)
        return identifiers
