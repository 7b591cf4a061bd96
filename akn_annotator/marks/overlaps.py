"""Resolving overlaps among marks, and between marks and sentences."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from ..text.document import Document, Markup
from ..text.spans import Spans
from .judgment import REVIEW, Sentences
from .kinds import AMOUNT, QUANTITY, MarkKind, may_hold
from .patterns import Poi

_MOST_NAMED = 100


def choose_pois(
    document: Document, found: Sequence[tuple[str, Poi]], kinds: Mapping[str, MarkKind], note: Callable[[str], None]
) -> list[tuple[str, Poi]]:
    """Keep the marks that are disjoint, or that nest as their kinds allow, in the order of the text.

    The publisher's `quantity` beats every mark of ours that cannot hold it, and any element of theirs beats one of
    ours with the same name. Among ours the longer wins, then the earlier, then the plugin whose name sorts first.
    A sum of money inside a longer mark for the same sum becomes that mark's core.
    """
    if not found:
        return []
    tags = {QUANTITY, *(poi.element for _, poi in found)}
    markup = [each for each in document.markup if each.tag in tags]
    # The text is cut into cells at each offset where anything starts or ends.
    items: list[Poi | Markup] = [*markup, *(poi for _, poi in found)]
    edges = sorted({-1, *(each.start for each in items), *(each.end for each in items)})
    cell = {edge: index for index, edge in enumerate(edges)}
    theirs = {tag: np.zeros(len(edges), np.int32) for tag in {each.tag for each in markup}}
    for number, each in enumerate(markup, 1):
        theirs[each.tag][cell[each.start] : cell[each.end]] = number

    def collides(poi: Poi, tag: str) -> bool:
        numbers, low, high = theirs[tag], cell[poi.start], cell[poi.end]
        if tag == QUANTITY != poi.element and may_hold(kinds, poi.kind, AMOUNT):
            return any(numbers[edge] and numbers[edge] == numbers[edge - 1] for edge in (low, high))
        return bool(numbers[low:high].any())

    kept: list[tuple[str, Poi]] = []
    losers: list[str] = []
    owners = [0] * len(edges)  # the innermost kept mark in each cell, from 1
    depths = {kind: sum(may_hold(kinds, outer, kind) for outer in kinds) for kind in {poi.kind for _, poi in found}}
    for plugin, poi in sorted(found, key=lambda f: (f[1].start - f[1].end, f[1].start, depths[f[1].kind], f[0])):
        # Longer marks come first, so this one can overlap a kept mark only at one of its own ends.
        low, high = cell[poi.start], cell[poi.end]
        first, last = owners[low], owners[high - 1]
        if tag := next((tag for tag in (QUANTITY, poi.element) if tag in theirs and collides(poi, tag)), None):
            note(f"left alone: the publisher's own <{tag}> where {plugin} found {poi.kind}")
        elif first and first == last and _is_same_sum(poi, wider := kept[first - 1][1]):
            core, properties = wider.core or (poi.start, poi.end), {**poi.properties, **wider.properties}
            kept[first - 1] = kept[first - 1][0], replace(wider, core=core, properties=properties)
        elif first != last or (first and not may_hold(kinds, kept[first - 1][1].kind, poi.kind)):
            winner, other = kept[max(first, last) - 1]
            losers.append(
                f"dropped: {poi.kind} {document.text[poi.start : poi.end]!r} by {plugin}, which overlaps "
                f"{other.kind} {document.text[other.start : other.end]!r} by {winner}"
            )
        else:
            kept.append((plugin, poi))
            owners[low:high] = [len(kept)] * (high - low)
    for loser in losers[:_MOST_NAMED]:
        note(loser)
    if len(losers) > _MOST_NAMED:
        note(f"dropped: {len(losers) - _MOST_NAMED} more marks that overlap others")
    return sorted(kept, key=lambda item: item[1].start)


def _is_same_sum(one: Poi, other: Poi) -> bool:
    return bool(one.currency) and (one.kind, one.value, one.currency) == (other.kind, other.value, other.currency)


def hosts(spans: Iterable[tuple[int, int]]) -> list[int]:
    """Return the index of the innermost span around each span, or -1. Spans are ordered as `Judgment.marks`."""
    found: list[int] = []
    around = [(-1, float("inf"))]
    for index, (_, end) in enumerate(spans):
        while around[-1][1] < end:
            around.pop()
        found.append(around[-1][0])
        around.append((index, end))
    return found


def depths(spans: Iterable[tuple[int, int]]) -> list[int]:
    """Count the spans around each span. Spans are ordered as `Judgment.marks`."""
    found: list[int] = []
    for host in hosts(spans):
        found.append(found[host] + 1 if host >= 0 else 0)
    return found


def keep_whole(sentences: Sentences, spans: Iterable[tuple[int, int]]) -> Sentences:
    """Join or stretch sentences so that none ends or starts inside a span.

    Joined ones take the role of the longest that a person reviewed, or else of the longest.
    """
    whole, own = Spans.of(spans), sentences.spans
    if not len(whole):
        return sentences
    firsts, lasts = own.ends.searchsorted(whole.starts, "right"), own.starts.searchsorted(whole.ends) - 1
    touching = np.flatnonzero(firsts <= lasts)
    firsts, lasts = firsts[touching], lasts[touching]
    starts, ends = own.starts.copy(), own.ends.copy()
    np.minimum.at(starts, firsts, whole.starts[touching])
    np.maximum.at(ends, firsts, np.maximum(whole.ends[touching], own.ends[lasts]))
    if (starts == own.starts).all() and (ends == own.ends).all():
        return sentences
    ends = np.maximum.accumulate(ends)
    bounds = [0, *(np.flatnonzero(starts[1:] >= ends[:-1]) + 1).tolist(), len(own)]
    lengths = (own.ends - own.starts).tolist()
    groups = [range(low, high) for low, high in pairwise(bounds)]
    leaders = [max(group, key=lambda index: (sentences.stamps[index] == REVIEW, lengths[index])) for group in groups]
    return replace(
        sentences,
        spans=Spans.of((starts[group.start : group.stop].min(), ends[group[-1]]) for group in groups),
        concepts=[sentences.concepts[index] for index in leaders],
        confidences=[sentences.confidences[index] for index in leaders],
        stamps=[sentences.stamps[index] for index in leaders],
    )
