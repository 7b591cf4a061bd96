"""The publisher's facts about a judgment."""

import re
from collections.abc import Sequence

from lxml.etree import _Element as Element

from ..text.countries import country_code
from ..text.document import Markup, Metadata, Party
from ..text.language_codes import language_code
from .dialects import BY, CONVERSION, Dialect, local_name

# Publishers write years such as 1000, 1111 and 9999 for a date that they do not know.
_DATE = re.compile(r"(1[2-9]|2[01])\d\d-\d\d-\d\d")


def read_metadata(judgment: Element, dialect: Dialect, text: str, markup: Sequence[Markup]) -> Metadata:
    """Read a judgment's metadata. Its language is the one that the file declares, if any, and is not detected."""
    frbr: dict[str, Element] = {}
    shown: dict[str, str] = {}
    names: list[str] = []
    meta = next(judgment.iterchildren(dialect.tag("meta")), None)
    for element in () if meta is None else meta.iter(dialect.tag("*")):
        name = local_name(element.tag)
        if name.startswith("FRBR"):
            frbr.setdefault(name, element)
        elif name.startswith("TLC") and not element.get(BY):
            shown[f"#{element.get(dialect.identifier)}"] = element.get("showAs", "")
            if name == "TLCOrganization":
                names += element.get("showAs", ""), element.get("href", "")

    def fact(name: str, attribute: str = "value") -> str:
        return frbr[name].get(attribute, "").strip() if name in frbr else ""

    def marked(tag: str) -> str:
        return next((text[found.start : found.end] for found in markup if found.tag == tag), "")

    author = fact("FRBRauthor", "href")
    dates = [fact("FRBRdate", "date"), *(m.attributes.get("date", "") for m in markup if m.tag == "docDate")]
    parties = [
        Party(
            " ".join(text[m.start : m.end].split()),
            shown.get(role := m.attributes.get("as", ""), role.lstrip("#")),
        )
        for m in markup
        if m.tag == "party" and m.end > m.start
    ]
    given = () if meta is None else meta.iter(f"{{{CONVERSION}}}party")
    parties += [Party(each.get("name", ""), each.get("side", "")) for each in given]
    # The UK National Archives give the neutral citation as `cite`, in a namespace of their own.
    aliases = () if meta is None else meta.iter(dialect.tag("FRBRalias"), "{*}cite")
    return Metadata(
        uri=fact("FRBRuri"),
        title=fact("FRBRname") or " ".join(marked("docTitle").split()),
        court=shown.get(author) or " ".join(marked("courtType").split()) or author.lstrip("#"),
        date=next((date[:10] for date in dates if _DATE.match(date)), ""),
        language=language_code(fact("FRBRlanguage", "language")),
        country=country_code(fact("FRBRcountry")),
        names=tuple(filter(None, [author, fact("FRBRuri"), fact("FRBRsubtype"), fact("FRBRname"), *names])),
        number=fact("FRBRnumber"),
        aliases=tuple(filter(None, ((each.get("value") or each.text or "").strip() for each in aliases))),
        parties=tuple(dict.fromkeys(parties)),
        is_converted=meta is not None and next(meta.iter(f"{{{CONVERSION}}}*"), None) is not None,
    )
