"""One name for each court, however its judgments spell it. `query --by court` and the report both group by it."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from .names import folded

Written = tuple[str, str]
"""A court's name as a judgment gives it, and the judgment's country. Either may be empty."""
_DIVIDED = re.compile(r"(?:the )?(.+?)(?: ?\(([^()]+)\))?", re.IGNORECASE)
_COUNTRIES = {"uk": "gb"}


class Court(NamedTuple):
    name: str
    division: str = ""

    def __str__(self) -> str:
        return f"{self.name} ({self.division})" if self.division else self.name


def standard_courts(written: Iterable[Written]) -> dict[Written, Court]:
    """Name the courts of one corpus. Spellings that differ only in case, accents or punctuation are one court.

    Courts of one name in several countries stay apart, each with its country's code.
    """
    parsed = {(name, country): _parsed(name, _COUNTRIES.get(country, country)) for name, country in set(written)}
    countries = defaultdict[str, set[str]](set)
    for (_, country), court in parsed.items():
        countries[_key(court.name)] |= {_COUNTRIES.get(country, country)} - {""}
    texts = {text for court in parsed.values() for text in court}
    # The last one wins, which is one in ordinary letter case if there is any.
    spelling = {
        _key(text): text for text in sorted(texts, key=lambda text: (not text.isupper(), not text.islower(), text))
    }

    def named(court: Court, country: str) -> Court:
        is_shared = court.name and country and len(countries[_key(court.name)]) > 1
        suffix = f", {_COUNTRIES.get(country, country).upper()}" if is_shared else ""
        return Court(spelling[_key(court.name)] + suffix, spelling[_key(court.division)])

    return {(name, country): named(court, country) for (name, country), court in parsed.items()}


def _parsed(written: str, country: str) -> Court:
    if not (match := _DIVIDED.fullmatch(" ".join(written.split()))):
        return Court("")
    name, division = match.groups("")
    for known in _known().get(country, ()):
        if re.fullmatch(known["spellings"], _key(name)):
            found = (own for own, pattern in known.get("divisions", {}).items() if re.search(pattern, _key(written)))
            return Court(known["name"], next(found, division))
    return Court(name, division)


def _key(name: str) -> str:
    return " ".join(re.findall(r"\w+", folded(name).replace("&", " and "))) or name


@cache
def _known() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
