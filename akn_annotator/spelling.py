"""Advice for a name that is not known."""

from collections.abc import Iterable
from difflib import get_close_matches


def advice(name: str, known: Iterable[str]) -> str:
    """The nearest known name, or all of them if none is near."""
    by_lower = {each.lower(): each for each in sorted(known)}
    near = get_close_matches(name.lower(), by_lower, n=1)
    return f"did you mean {by_lower[near[0]]}?" if near else f"there are: {', '.join(by_lower.values()) or 'none'}"
