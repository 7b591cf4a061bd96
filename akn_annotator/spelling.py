"""Advice for a name that is not known."""

from collections.abc import Iterable
from difflib import get_close_matches


def suggestion(name: str, known: Iterable[str]) -> str:
    """The question whether the nearest known name was meant. Empty if none is near."""
    by_lower = {each.lower(): each for each in sorted(known)}
    return "".join(f"did you mean {by_lower[near]}?" for near in get_close_matches(name.lower(), by_lower, n=1))


def advice(name: str, known: Iterable[str]) -> str:
    """The nearest known name, or all of them if none is near."""
    names = sorted(set(known))
    return suggestion(name, names) or f"there are: {', '.join(names) or 'none'}"
