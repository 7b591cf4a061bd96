"""The authorities at the top of a judgment's page: each case and enactment once, with links to its citations."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape

import numpy as np

from ..marks.judgment import Judgment, Mark
from ..marks.kinds import CITATION, IDENTIFIER
from ..text.document import Document
from .case_names import name_before
from .markup import mark_anchor
from .overview_data.authorities import own_identifiers, without_provision

_SHOWN = 5
"""How many authorities of each class are listed before the reader asks for the rest."""
_MOST_PROVISIONS = 8
_GROUPS = {"Case": "Cases", "Legislation": "Legislation"}
_OTHERS, _UNKNOWN = "Other authorities", "Not identified"
_STALE = "Your corrections enter this list once <code>annotate</code> has applied them."
_BETWEEN_PARALLELS = re.compile(r"\s?[,;]?\s")
_PARAGRAPH_NUMBER = re.compile(r"\[?\d[\d.]*\]?")
"""A list's items have letters, bullets or figures in brackets."""
_AFTER_ARTICLE = re.compile(
    r"[Aa]rt\S* ?\d[\d()]*(?:(?:,| e| and) \d+)* (?:(?:del|della|of the|of) )?+(?!(?:comm[ai]|bis|ter|n)\b)([^\W\d].*)"
)
"""The enactment's name in a plain citation of its articles, such as "art. 47 della legge n. 69/2009"."""
_UNIT = re.compile(r"^([a-z]+)(?=\d)")


@dataclass
class _Authority:
    group: str
    identifiers: list[str]
    """More than one where a case is cited in two reports side by side."""
    case_name: str = ""
    marks: list[Mark] = field(default_factory=list)
    places: dict[str, Mark] = field(default_factory=dict)
    """Its first citation in each paragraph, by the paragraph's name."""


def authority_section(judgment: Judgment) -> str:
    """Make the section, from a judgment that has the publisher's links among its marks."""
    groups = defaultdict[str, list[_Authority]](list)
    for authority in sorted(_authorities(judgment), key=lambda each: -len(each.marks)):
        groups[authority.group].append(authority)
    if not groups:
        return ""
    unknown = groups.pop(_UNKNOWN, [])
    lists = "".join(_group(name, groups[name]) for name in (*_GROUPS.values(), _OTHERS) if name in groups)
    count = sum(len(each.marks) for each in unknown)
    rest = _folded(f"{count} citation{'s' * (count != 1)} not identified", unknown)
    if not lists:
        lists, rest = _group(_UNKNOWN, unknown), ""
    stale = f'<p class="note" id="stale-authorities" hidden>{_STALE}</p>'
    return f'<section id="authorities"><h2>Authorities</h2><div class="columns">{lists}</div>{rest}{stale}</section>'


def _authorities(judgment: Judgment) -> list[_Authority]:
    document = judgment.document
    own = own_identifiers(judgment)
    citations, paragraphs = [mark for mark in judgment.marks if mark.kind == CITATION], _paragraphs(document)
    blocks = document.block_spans.locate(np.array([mark.start for mark in citations], np.int64)).tolist()
    by_key: dict[str, _Authority] = {}
    named: tuple[int, _Authority] | None = None
    """The end of the last citation and its authority, if a case's name stood before it."""
    for mark, block in zip(citations, blocks, strict=True):
        identifier = mark.properties.get(IDENTIFIER, "").partition("~")[0]
        if identifier in own:
            continue
        shown = identifier or " ".join(document.quote(mark.start, mark.end).split())
        group = _GROUPS.get(mark.concept.name, _OTHERS) if identifier else _UNKNOWN
        is_case, key = group == _GROUPS["Case"], f"{bool(identifier)} {shown.casefold()}"
        beside = named[1] if named and _BETWEEN_PARALLELS.fullmatch(document.text, named[0], mark.start) else None
        if key not in by_key:
            by_key[key] = beside if beside and is_case else _Authority(group, [])
            by_key[key].identifiers.append(shown)
        authority = by_key[key]
        name = name_before(document, mark.start) if is_case and not beside else ""
        authority.case_name = authority.case_name or name
        if authority is not beside:
            authority.marks.append(mark)
            authority.places.setdefault(paragraphs[block], mark)
        named = (mark.end, authority) if name or authority is beside else None
    return list({id(each): each for each in by_key.values()}.values())


def _group(name: str, authorities: Sequence[_Authority]) -> str:
    first, rest = (authorities, []) if len(authorities) <= _SHOWN + 1 else (authorities[:_SHOWN], authorities[_SHOWN:])
    heading = f'<h3 class="eyebrow">{name} <span>{len(authorities)}</span></h3>'
    return f"<div>{heading}{_list(first)}{_folded(f'{len(rest)} more', rest)}</div>"


def _folded(summary: str, authorities: Sequence[_Authority]) -> str:
    return f"<details><summary>{summary}</summary>{_list(authorities)}</details>" if authorities else ""


def _list(authorities: Sequence[_Authority]) -> str:
    return f"<ul>{''.join(_item(each) for each in authorities)}</ul>"


def _item(authority: _Authority) -> str:
    marks, name = authority.marks, authority.case_name and f"<cite>{escape(authority.case_name)}</cite> "
    identifiers = ",</span> <span>".join(escape(_readable(each, marks)) for each in authority.identifiers)
    title = f'<a class="name" href="#{mark_anchor(marks[0])}" dir="auto">{name}<span>{identifiers}</span></a>'
    provisions = dict.fromkeys(
        _UNIT.sub("\\1\u00a0", provision)
        for mark in marks
        for provision in mark.properties.get(IDENTIFIER, "").partition("~")[2].split(",")
        if provision
    )
    listed = ", ".join([*provisions][:_MOST_PROVISIONS]) + ", …" * (len(provisions) > _MOST_PROVISIONS)
    links = ", ".join(f'<a href="#{mark_anchor(mark)}">{escape(place)}</a>' for place, mark in authority.places.items())
    details = [escape(listed), f'<span class="places">at {links}</span>', _source(marks)]
    return f'<li>{title}<span class="note">{" · ".join(filter(None, details))}</span></li>'


def _paragraphs(document: Document) -> list[str]:
    """For each block, the number of the paragraph that holds it, or else the name of its part."""
    found, part, paragraph = [], None, ""
    for place, number in zip(document.places, document.numbers, strict=True):
        if place.part != part:
            part, paragraph = place.part, f"the {place.part}"
        if number and not place.inside and _PARAGRAPH_NUMBER.fullmatch(number):
            paragraph = number.strip(".[]")
        found.append(paragraph)
    return found


def _readable(identifier: str, marks: Sequence[Mark]) -> str:
    """Give a URN or a CELEX number as the judgment prints it, since nobody reads those."""
    if not identifier.startswith(("urn:", "CELEX:")):
        return identifier
    texts = [(" ".join(mark.text.split()), "~" in mark.properties[IDENTIFIER]) for mark in marks]
    whole = [text for text, has_provision in texts if not has_provision]
    whole += [found[1] for text, has_provision in texts if has_provision and (found := _AFTER_ARTICLE.fullmatch(text))]
    return next((text for text in whole if any(map(str.isdigit, text))), whole[0] if whole else texts[0][0])


def _source(marks: Sequence[Mark]) -> str:
    """Link to the authority's public address. A judgment may give any address, so only the web's are followed."""
    address = next((str(each.value) for each in marks if re.match("https?://", str(each.value))), "")
    target = escape(without_provision(address))
    return target and f'<a class="source" href="{target}" target="_blank" rel="noreferrer">read it</a>'
