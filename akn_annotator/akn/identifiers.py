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
    """Makes identifiers that are unique in the whole file."""

    def __init__(self, parsed: Parsed | None = None) -> None:
        self._taken = set(parsed.identifiers if parsed else ())
        self._counters: defaultdict[str, Iterator[int]] = defaultdict(partial(count, 1))

    def named(self, name: str) -> str:
        """Reserve the name as an identifier, with a numeric suffix if it is already taken."""
        name = _UNSAFE.sub("_", name)
        if name in self._taken:
            self._counters.setdefault(f"{name}-", count(2))
            return self.numbered([f"{name}-"])[0]
        self._taken.add(name)
        return name

    def numbered(self, stems: Sequence[str]) -> list[str]:
        """Reserve an identifier for each stem, such as `para_7__inline_`, by adding the next free number."""
        counters = self._counters
        identifiers = [f"{stem}{next(counters[stem])}" for stem in stems]
        if not self._taken.isdisjoint(identifiers):
            for index, stem in enumerate(stems):
                while identifiers[index] in self._taken:
                    identifiers[index] = f"{stem}{next(counters[stem])}"
        self._taken.update(identifiers)
        return identifiers
