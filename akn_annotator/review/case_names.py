"""Reading the name of a case from the words before its citation, for the list of a judgment's authorities."""

import re

from ..text.document import Document

_REACH = 220
_WORDS = re.compile(r"\((?:[^()]|\([^()]*\))*\),?|\S+")
"""Words in brackets count as one, so that those of "R (on the application of Doe)" need no capitals."""
_VERSUS = {"v", "v.", "V", "V.", "vs", "vs.", "-v-"}
_JOINTS = {"of", "for", "the", "and", "&", "de", "van", "von", "plc", "t/a", "upon", "another", "others", "anor", "ors"}
_SECOND_PARTYS_JOINTS = {*_JOINTS, "ex", "p", "p.", "parte"}
_OPENERS = {"In", "See", "Cf", "Cf.", "And", "But", "Following", "Applying", "Per", "Under", "Both", "Compare", "Thus"}
"""Capitalised words that introduce a name and are no part of it."""
_ENDS_A_CLAUSE = re.compile(r"(?:[,;:”\"]|[a-z]{4}\.|\d\.|[)\]’]\.)$")
_IN_NO_NAME = re.compile(r"\d/\d|[;:)]$")
_AFTER_DATE = re.compile(r"\b\d{1,2} [A-Z][a-z]+ \d{4}, ((?:[^,;():]|\([^()]*\)){2,70}),$")
"""The Court of Justice cites as in "judgment of 9 June 2016, Hansson, C‑481/14"."""


def name_before(document: Document, start: int) -> str:
    """Return the case's name that ends just before an offset, or "" if the words there do not look like one."""
    first = max(document.text.rfind("\n", 0, start) + 1, start - _REACH)
    if document.struck_in(first, start):
        return ""
    text = " ".join(document.text[first:start].split())
    if dated := _AFTER_DATE.search(text):
        return dated[1]
    words = _WORDS.findall(text.rstrip(", ("))
    at = len(words)
    while at and words[at - 1] not in _VERSUS and words[at - 1].lstrip("(") not in ("Re", "re"):
        if not _is_in_name(words[at - 1].rstrip(","), _SECOND_PARTYS_JOINTS):
            return ""
        at -= 1
    if not 0 < at < len(words) or words[-1] in _SECOND_PARTYS_JOINTS - {"plc", "another", "others", "anor", "ors"}:
        return ""
    if words[at - 1] not in _VERSUS:
        return " ".join(["Re", *words[at:]])
    party = _first_party(words[: at - 1])
    return " ".join([*party, *words[at - 1 :]]) if party else ""


def _first_party(words: list[str]) -> list[str]:
    party: list[str] = []
    for word in reversed(words):
        if word in _VERSUS:  # In "A v B and C v D", nothing says where one name ends.
            return []
        bare = word if word.endswith(")") else word.lstrip("(‘“")
        if bare in _OPENERS or (party and _ENDS_A_CLAUSE.search(bare)) or not _is_in_name(bare, _JOINTS):
            break
        party.insert(0, bare)
        if bare != word:
            break
    while party and not party[0][:1].isupper():
        del party[0]
    return party


def _is_in_name(word: str, joints: set[str]) -> bool:
    is_bracketed = word.startswith("(") and word.endswith(")")
    return is_bracketed or word in joints or (word[:1].isupper() and not _IN_NO_NAME.search(word))
