"""The one reader of annotated XML. It joins fragments back into whole sentences and amounts."""

from collections.abc import Mapping
from decimal import Decimal

from lxml.etree import _Element as Element

from ..errors import InputError
from ..judgment import Judgment, Mark, Sentences
from ..records import Finding
from ..spans import Spans
from ..taxonomy import Concept
from .dialects import BY, OURS, local_name
from .parse import Parsed, Source, parse
from .strip import stamps
from .view import View, view
from .write import CONTINUES, REJECTED, SENTENCE, VALUE_ATTRIBUTES

_OUR = f"{{{OURS}}}"
_CONFIDENCE, _EVIDENCE = f"{_OUR}confidence", f"{_OUR}evidence"


def read(source: Source, *, name: str | None = None) -> list[Judgment]:
    """The judgments in a file, with whatever marks of ours they have. The file is not validated."""
    parsed = parse(source, name)
    return [read_judgment(parsed, element) for element in parsed.judgments]


def read_judgment(parsed: Parsed, element: Element) -> Judgment:
    stamp = next((_our_attributes(found) for found in stamps(parsed, element)), {})
    seen = view(element, parsed.dialect, language=stamp.get("language"), marked=True)
    tag = parsed.dialect.tag
    entries = element.iterfind("/".join(map(tag, ["meta", "references", f"TLCConcept[@{BY}]"])))
    concepts = {f"#{entry.get(parsed.dialect.identifier)}": _concept(entry) for entry in entries}

    rows: list[tuple[int, int, Concept | None, float | None, str]] = []
    marks, rejected, findings = [], [], []
    evidence: dict[str, list[int]] = {}
    inline, text, at = tag("inline"), seen.document.text, element
    try:
        for at, start, end in _joined(seen, parsed.dialect.identifier):
            link = at.get("refersTo")
            if at.tag != inline:
                marks.append(_mark(at, start, end, text, concepts[link or ""]))
            elif (name := at.get("name")) == SENTENCE:
                for finding in at.get(_EVIDENCE, "").split():
                    evidence.setdefault(finding, []).append(len(rows))
                rows.append(
                    (
                        start,
                        end,
                        concepts[link] if link else None,
                        _number(at.get(_CONFIDENCE)),
                        at.get(BY, ""),
                    )
                )
            elif name == REJECTED:
                rejected.append((start, end))
        for at in element.iterfind("/".join([*map(tag, ["meta", "analysis", "otherAnalysis"]), f"{_OUR}finding"])):
            link = at.get("refersTo", "")
            details = (
                at.get("value"),
                _number(at.get("confidence")),
                evidence.get(link, []),
                at.get("explanation"),
            )
            findings.append(Finding(concepts[link], *details, by=at.get("by", "")))
    except KeyError as error:
        raise InputError(
            f"refersTo {error} has no entry; annotate the file again", parsed.name, at.sourceline
        ) from error
    except (ValueError, ArithmeticError) as error:
        raise InputError("a value or confidence is not a number", parsed.name, at.sourceline) from error
    sentences = Sentences(
        text,
        Spans.of(row[:2] for row in rows),
        [r[2] for r in rows],
        [r[3] for r in rows],
        [r[4] for r in rows],
    )
    return Judgment(seen.document, sentences, marks, rejected, findings, stamp.get("models", "").split())


def _joined(seen: View, identifier: str) -> list[tuple[Element, int, int]]:
    """The first fragment of each mark, with the range of the whole."""
    joined: list[tuple[Element, int, int]] = []
    places: dict[str, int] = {}
    for element, start, end in sorted(seen.ours, key=lambda found: found[1]):
        place = places.get(element.get(CONTINUES, " ")[1:])
        if place is None:
            places[element.get(identifier, " ")] = len(joined)
            joined.append((element, start, end))
        else:
            joined[place] = *joined[place][:2], end
    return joined


def _our_attributes(element: Element) -> dict[str, str]:
    return {name.removeprefix(_OUR): value for name, value in element.items() if name.startswith(_OUR)}


def _concept(entry: Element) -> Concept:
    facts = _our_attributes(entry)
    *ancestors, name = facts.get("path", "").split("/")
    labels: Mapping[str, str] = {"en": entry.get("showAs", name)}
    return Concept(
        entry.get("href", ""),
        name,
        facts.get("taxonomy", ""),
        facts.get("kind", ""),
        tuple(ancestors),
        labels,
    )


def _number(text: str | None) -> float | None:
    return None if text is None else float(text)


def _mark(element: Element, start: int, end: int, text: str, concept: Concept) -> Mark:
    facts = _our_attributes(element)
    name = local_name(element.tag)
    value = element.get(VALUE_ATTRIBUTES[name]) if name in VALUE_ATTRIBUTES else facts.pop("value", None)
    return Mark(
        start=start,
        end=end,
        text=text[start:end],
        concept=concept,
        by=facts.pop("by"),
        element=name,  # type: ignore[arg-type]
        value=Decimal(value) if name == "quantity" and value is not None else value,
        currency=facts.pop("currency", None),
        unit=facts.pop("unit", None),
        confidence=_number(facts.pop("confidence", None)),
        best=facts.pop("best", None),
        properties=facts,
    )
