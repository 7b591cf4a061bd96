"""Finds the lines that come back on page after page, unchanged or with the page's number."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple, TypeVar

_Line = TypeVar("_Line")
# A pattern that starts with a class of signs, and not with a lookbehind, is searched for several times as fast.
_NUMBER = re.compile(r"\d(?<!\d\d)(?<!\d[.,]\d)\d{0,3}(?![.,]?\d)")
LONGEST = 200
"""No longer line is taken for furniture."""


class Pattern(NamedTuple):
    """What the lines of one running header share."""

    before: str
    after: str = ""
    offset: int | None = None
    """How far the number between the two texts is ahead of the page's own; None if the whole line is constant."""


def patterns(text: str, page: int) -> Iterator[Pattern]:
    """The running headers that a line could belong to. A figure may change only in step with the pages."""
    if len(text) <= LONGEST:
        text = " ".join(text.split())
        yield Pattern(text)
        for number in _NUMBER.finditer(text):
            yield Pattern(text[: number.start()], text[number.end() :], int(number[0]) - page)


def recurring(lines: Iterable[tuple[int, str, Hashable, _Line]], pages: int) -> Iterator[tuple[Pattern, list[_Line]]]:
    """Group the lines that recur. Each comes as its page's number, its text, its place on the page, and itself."""
    groups: defaultdict[tuple[Pattern, Hashable], dict[int, _Line]] = defaultdict(dict)
    for page, text, place, line in lines:
        for pattern in patterns(text, page):
            groups[pattern, place].setdefault(page, line)
    for (pattern, _), found in groups.items():
        # A header may be on every other page only, or in one annex only.
        if len(found) > 1 and len(found) >= 0.4 * (pages if len(found) < 3 else max(found) - min(found) + 1):
            yield pattern, list(found.values())
