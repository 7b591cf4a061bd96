"""The authorities that judgments cite, counted as the command `authorities` counts them."""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ...corpus.querying.citing import PRIVATE_ADDRESS, identifier_key
from ...marks.judgment import Judgment, Mark
from ...marks.kinds import CITATION, CITED_AS, IDENTIFIER
from ...text.document import Document
from ..case_names import name_before
from .excerpts import Excerpts, standing
from .numbering import Numbering

_LEADING = 3
"""How many authorities of each class the overview shows before it has loaded them all."""
_WITHIN = re.compile("#|~|/section/")
_UNREADABLE = ("urn:", "CELEX:", "http", "/")
"""How the names start that nobody reads."""
_BY_EXAMPLE = "The authority in"
"""Starts the title of one that is cited only with a provision, as a code is."""


def own_identifiers(judgment: Judgment) -> list[str]:
    return [found.value for found in judgment.findings if found.concept.name == CITED_AS and found.value]


def without_provision(address: str) -> str:
    return _WITHIN.split(address)[0]


def cited_in(judgment: Judgment, excerpts: Excerpts) -> list[dict[str, Any]]:
    """List what a judgment cites, each authority once and with its first citation. It does not cite itself."""
    own, citations = set(map(identifier_key, own_identifiers(judgment))), defaultdict[str, list[Mark]](list)
    for mark in (mark for mark in judgment.marks if mark.kind == CITATION):
        if (name := _authority(mark)) and (key := identifier_key(name)) not in own:
            citations[key].append(mark)
    return [_cited(marks, excerpts) | {"title": _title(marks, judgment.document)} for marks in citations.values()]


def _cited(marks: Sequence[Mark], excerpts: Excerpts) -> dict[str, Any]:
    first = marks[0]
    return {
        "name": max(map(_authority, marks)),
        "class": min(mark.concept.name for mark in marks),
        "address": without_provision(_address(first)),
        "roles": sorted(set(map(excerpts.role_of, marks))),
        "standing": standing(first.confidence, first.by),
        "quote": excerpts.of_mark(first),
    }


def _title(marks: Sequence[Mark], document: Document) -> str:
    """Return a case's name; or the printed words of an enactment that is known by a name that nobody reads."""
    if marks[0].concept.name == "Case":
        return next(filter(None, (name_before(document, mark.start) for mark in marks)), "")
    if not _authority(marks[0]).startswith(_UNREADABLE):
        return ""
    whole = (mark for mark in marks if not _WITHIN.search(mark.properties.get(IDENTIFIER) or _address(mark)))
    # Words such as "the Directive" name nothing outside their judgment.
    named = (mark.text for mark in whole if mark.text.isupper() or any(map(str.isdigit, mark.text)))
    return " ".join(next(named, f"{_BY_EXAMPLE} “{max((mark.text for mark in marks[:3]), key=len)}”").split())


def _authority(mark: Mark) -> str:
    """The identifier without its provision; or else the address that the publisher gave, without its fragment."""
    return mark.properties.get(IDENTIFIER, "").partition("~")[0] or _address(mark).partition("#")[0]


def _address(mark: Mark) -> str:
    address = str(mark.value or "")
    return "" if re.match(PRIVATE_ADDRESS, address) else address


@dataclass(slots=True)
class _Authority:
    name: str
    kind: str
    judgments: int = 0


class Authorities:
    """Gathers the citations of all judgments."""

    def __init__(self) -> None:
        self._numbers, self._role_sets = Numbering[str](), Numbering[tuple[str, ...]]()
        self._all: list[_Authority] = []
        self._titles = Counter[tuple[int, str]]()
        self._own: dict[str, int] = {}
        self._counts, self._cited, self._roles = array("L"), array("L"), array("L")

    def add(self, cites: Sequence[Mapping[str, Any]], cited_as: Iterable[str]) -> None:
        """Add the next judgment."""
        for identifier in cited_as:
            self._own.setdefault(identifier_key(identifier), len(self._counts))
        self._counts.append(len(cites))
        for cited in cites:
            if (number := self._numbers[identifier_key(cited["name"])]) == len(self._all):
                self._all.append(_Authority(cited["name"], cited["class"]))
            known = self._all[number]
            known.name, known.kind = max(known.name, cited["name"]), min(known.kind, cited["class"])
            known.judgments += 1
            self._cited.append(number)
            self._roles.append(self._role_sets[tuple(cited["roles"])])
            if cited["title"]:
                self._titles[number, cited["title"]] += 1

    def tables(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """Return the few most cited authorities, and then all of them with each judgment's citations.

        `cited` and `roles` run through the judgments' ledgers in order, and `counts` says how many each judgment has.
        """
        ranked = sorted(range(len(self._all)), key=lambda at: (-self._all[at].judgments, self._all[at].name))
        ranks, keys, kinds = dict(zip(ranked, range(len(ranked)), strict=True)), list(self._numbers), Numbering[str]()
        # The name that is printed most often wins, so that one misreading does not rename a case.
        titles = dict(sorted(self._titles, key=lambda pair: (not pair[1].startswith(_BY_EXAMPLE), self._titles[pair])))
        leading, taken = [], Counter[str]()
        for at in ranked:
            known = self._all[at]
            taken[known.kind] += 1
            if taken[known.kind] <= _LEADING:
                leading.append(
                    {"name": known.name, "kind": known.kind, "title": titles.get(at, ""), "count": known.judgments}
                )
        table = {
            "names": [self._all[at].name for at in ranked],
            "titles": [titles.get(at, "") for at in ranked],
            "kinds": [kinds[self._all[at].kind] for at in ranked],
            "kindNames": list(kinds),
            "own": {ranks[at]: self._own[key] for at, key in enumerate(keys) if key in self._own},
            "counts": self._counts.tolist(),
            "cited": [ranks[at] for at in self._cited],
            "roles": self._roles.tolist(),
            "roleSets": list(self._role_sets),
        }
        return {"leading": leading, "each": _LEADING}, table
