"""SQL on the table of citations: which authority a row cites, and whether that is a judgment of the index."""

import re
from collections.abc import Callable
from typing import Any

from ...errors import UsageError
from ...marks.kinds import CITED_AS

PRIVATE_ADDRESS = "^(urn:akn-annotator:|#|$)"
"""An expression for the addresses that lead nowhere outside their judgment."""
PUBLIC_ADDRESS = f"NOT regexp_matches(value, '{PRIVATE_ADDRESS}')"
_MOST_NAMED = 5
_IGNORED, _ALIKE = " .,", {"[": "(", "]": ")", "‑": "-", "–": "-", "’": "'"}
_KEY_SIGNS = str.maketrans("".join(_ALIKE), "".join(_ALIKE.values()), _IGNORED)


def identifier_key(identifier: str) -> str:
    """Spaces, stops, commas, letter case and the kind of bracket, dash or apostrophe do not count in an identifier."""
    return identifier.lower().translate(_KEY_SIGNS)


def key_of(text: str) -> str:
    """The SQL for `identifier_key`."""
    others, plain = "".join(_ALIKE), "".join(_ALIKE.values()).replace("'", "''")
    return f"translate(lower({text}), '{others}{_IGNORED}', '{plain}')"


def _spelt_as(words: str) -> str:
    """An expression for all that has the key of these words. It is many times as fast as comparing the keys."""
    plain = [_ALIKE.get(sign, sign) for sign in words if sign not in _IGNORED]
    signs = (sign + "".join(other for other, own in _ALIKE.items() if own == sign) for sign in plain)
    classes = ("[" + "".join(f"\\x{{{ord(each):x}}}" for each in own) + "]" for own in signs)
    return "".join(f"[{_IGNORED}]*{each}" for each in classes) + f"[{_IGNORED}]*"


def authority() -> str:
    """The identifier without its provision; or else the address that the publisher gave, without its fragment."""
    return f"coalesce(split_part(identifier, '~', 1), CASE WHEN {PUBLIC_ADDRESS} THEN split_part(value, '#', 1) END)"


def own_identifiers() -> str:
    return f"(SELECT judgment, {key_of('value')} AS cited FROM findings WHERE name = '{CITED_AS}')"


def in_corpus() -> str:
    """The key of the judgment that has each identifier. Of two that have one, the first is taken."""
    return (
        f"(SELECT cited, min(key) AS cited_key FROM {own_identifiers()} JOIN judgments USING (judgment) GROUP BY cited)"
    )


def is_foreign(key: str) -> str:
    """A judgment that prints its own number does not cite itself."""
    return f"(judgment, {key}) NOT IN {own_identifiers()}"


def cites(written: str, table: str, run: Callable[[str], list[dict[str, Any]]], bind: Callable[[object], str]) -> str:
    """The condition that a row cites this identifier, or what a citation in the index with these words cites."""
    name, _, provision = written.partition("~")
    if not name.strip(_IGNORED):
        raise UsageError(f"--cites {written!r}: write it like 'Equality Act 2010~s6', with the enactment first")
    is_named = _is_named(name, bind)
    if not run(f'SELECT 1 FROM "{table}" WHERE {is_named} LIMIT 1') and (meant := _meant(name, table, run, bind)):
        name, _, own = meant.partition("~")
        is_named, provision = _is_named(name, bind), provision or own
    if not provision.strip():
        return f"({is_named} AND {is_foreign(key_of(bind(name)))})"
    # A section takes in its subsections, and `6` stands for `s6` or `art6`.
    wanted = (re.escape("".join(each.lower().split())) for each in provision.split(","))
    pattern = f"[~,]({'|'.join('[a-z]*' * each[:1].isdigit() + each for each in wanted)})($|[(,]|para)"
    return f"({is_named} AND regexp_matches(lower(identifier), {bind(pattern)}))"


def _is_named(name: str, bind: Callable[[object], str]) -> str:
    return f"regexp_matches(coalesce(identifier, value), {bind(f'(?i)^{_spelt_as(name)}($|[~#])')})"


def _meant(
    words: str, table: str, run: Callable[[str], list[dict[str, Any]]], bind: Callable[[object], str]
) -> str | None:
    """The identifier of the citations that are printed so; else the authority that starts so, or is printed last so."""
    spelt = _spelt_as(words)
    for column, condition in [
        ("identifier", f"regexp_matches(text, {bind(f'(?i)^{spelt}$')})"),
        (authority(), f"starts_with(lower(identifier), lower({bind(words.strip())}) || ' ')"),
        (authority(), f"regexp_matches(text, {bind(f'(?i){spelt}$')})"),
    ]:
        select = f'SELECT min({column}) AS name FROM "{table}" WHERE identifier IS NOT NULL AND {condition}'
        names = [row["name"] for row in run(f"{select} GROUP BY {key_of(column)} ORDER BY name LIMIT {_MOST_NAMED}")]
        if names[1:]:
            raise UsageError(f"--cites {words!r} may mean several authorities; give one, such as: {'; '.join(names)}")
        if names:
            return str(names[0])
    return None
