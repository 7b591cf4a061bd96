"""Making our own elements, which are empty when they are made. No text of the judgment passes through here."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import count, islice

from lxml import etree
from lxml.etree import _Element as Element

from .dialects import BY, OURS
from .parse import Parsed

Attributes = Mapping[str, str | None]
"""Attribute values by name, where `ann:` stands for our prefix. An attribute whose value is None is left out."""

_SPECIAL = re.compile('[<&"\t\n\r]')
_BATCH = 4096
_register = lru_cache(1)(etree.register_namespace)


class Elements:
    """Makes our elements for one file, and declares our namespace on that file's root."""

    def __init__(self, parsed: Parsed) -> None:
        self._prefix = parsed.our_prefix or _declare(parsed)
        self._identifier = parsed.dialect.identifier
        self._opening = f'<batch xmlns="{parsed.dialect.namespace}" xmlns:{self._prefix}="{OURS}">'

    def serialise(self, attributes: Attributes) -> str:
        """Return the attributes as they are written in a start tag."""
        return "".join(map(partial(_serialised, self._prefix), attributes, attributes.values()))

    def serialise_each(self, name: str, values: Iterable[str | None]) -> Iterator[str]:
        """Serialise one attribute with each of many values, which mostly repeat."""
        return map(partial(_serialised, self._prefix, name), values)

    def make(self, names: Sequence[str], identifiers: Sequence[str], serialised: Sequence[str]) -> list[Element]:
        """Make empty elements by parsing them in batches, which is three times as fast as `SubElement`."""
        joined, key = "".join(identifiers), self._identifier
        if not joined.isidentifier() and _SPECIAL.search(joined):
            identifiers = [_escaped(identifier) for identifier in identifiers]
        rows = zip(names, identifiers, serialised, strict=True)
        elements: list[Element] = []
        while tags := [f'<{n} {key}="{i}"{s}/>' for n, i, s in islice(rows, _BATCH)]:
            elements += etree.fromstring(f"{self._opening}{''.join(tags)}</batch>".encode())[:]
        return elements


@lru_cache(4096)
def _serialised(prefix: str, name: str, value: str | None) -> str:
    return "" if value is None else f' {name.replace("ann:", f"{prefix}:")}="{_escaped(value)}"'


def _escaped(value: str) -> str:
    return _SPECIAL.sub(lambda sign: f"&#{ord(sign[0])};", value)


def _declare(parsed: Parsed) -> str:
    """Declare our namespace on the root, and return its prefix: one that the publisher does not use."""
    used = {prefix for prefix, _ in parsed.declarations}
    prefix = next(name for number in count(1) if (name := "ann" + (str(number) if number > 1 else "")) not in used)
    # lxml cannot add a declaration directly, but it keeps the one that a deleted attribute needed.
    _register(prefix, OURS)
    parsed.root.set(BY, "")
    del parsed.root.attrib[BY]
    return prefix
