"""The one place that makes identifiers, in the form of the Akoma Ntoso Naming Convention."""

import re

from lxml import etree
from lxml.etree import _Element as Element

from .dialects import Dialect

# In 2.0 an identifier is an xsd:ID. Later versions forbid only white space.
_UNSAFE = re.compile(r"[^A-Za-z0-9_.-]")
_TAKEN = {name: etree.XPath(f"/descendant::*/@{name}", smart_strings=False) for name in ("eId", "id")}


class Identifiers:
    """Unique in the whole file."""

    def __init__(self, root: Element, dialect: Dialect) -> None:
        self.attribute = dialect.identifier
        self._taken: set[str] = {found for search in _TAKEN.values() for found in search(root)}
        self._counts: dict[tuple[str, str], int] = {}

    def named(self, name: str) -> str:
        """The name itself, or with a suffix if it is taken."""
        name = identifier = _UNSAFE.sub("_", name)
        suffix = 1
        while identifier in self._taken:
            suffix += 1
            identifier = f"{name}-{suffix}"
        self._taken.add(identifier)
        return identifier

    def numbered(self, anchor: str, element: str) -> str:
        """The next of `anchor__element_1`, `anchor__element_2`, … that is free."""
        count = self._counts.get((anchor, element), 0)
        while True:
            count += 1
            identifier = f"{anchor}__{element}_{count}"
            if identifier not in self._taken:
                self._counts[anchor, element] = count
                self._taken.add(identifier)
                return identifier
