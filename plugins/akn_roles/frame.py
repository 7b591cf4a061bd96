"""What the publisher's markup says about a judgment's frame: its caption, headings and signatures.

Labelled data seldom has markup, so these hints are not learned. Each is added to the log odds of Title, which lets
the wording overrule it: publishers put prose in headings, and whole judgments in the header.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from akn_annotator import Document, Ints, Place, Spans
from akn_annotator.learning import Floats, Sample

from .surroundings import Flags, endings

TITLE = "Title"

_CERTAIN, _LIKELY, _SLIGHT = 12, 5, 2
_OTHER, _HEADING, _HEADER, _CONCLUSIONS, _CELL = range(5)
_BY_PLACE = np.array([(0, 0), (_CERTAIN, _SLIGHT), (_LIKELY, _SLIGHT), (_SLIGHT, 0), (-_LIKELY, 0)], np.float32)
"""Each place's hint for a short line, and for prose. A table's cell looks like a heading, but is evidence."""
_PARTS = {"header": _HEADER, "conclusions": _CONCLUSIONS}
_HEADINGS = {"heading", "subheading", "crossHeading", "tocItem"}
_BY_MARKUP = {
    **dict.fromkeys(["signature", "docTitle", "docType", "docNumber", "docketNumber", "docDate"], _CERTAIN),
    **dict.fromkeys(["courtType", "docAuthority", "docProponent", "docJurisdiction", "neutralCitation"], _LIKELY),
    **dict.fromkeys(["judge", "lawyer", "party", "role"], _LIKELY),
}
_PROSE_TOKENS, _LINE_TOKENS = 6, 60
"""Prose has more tokens than the first and ends in punctuation other than "?", or has more than the second."""
_CAPTION_PROSE = 8
"""The most sentences of prose in a caption. A header with more holds a headnote or the judgment."""


def frame_hints(sample: Sample, lengths: Ints, labels: Sequence[str]) -> Floats:
    """Return log odds to add to each sentence (row) and label (column). `lengths` count their tokens."""
    hints = np.zeros((len(lengths), len(labels)), np.float32)
    if TITLE not in labels:
        return hints
    document = sample.document
    asks = document.tokens.codes.take(sample.spans.ends - 1) == ord("?")
    prose = lengths > np.where((endings(document.tokens, sample.spans) > 0) & ~asks, _PROSE_TOKENS, _LINE_TOKENS)
    places = np.array(list(map(_kind, document.places)))[document.block_spans.locate(sample.spans.starts)]
    header_prose = np.flatnonzero(prose & (places == _HEADER))
    if len(header_prose) > min(_CAPTION_PROSE, np.count_nonzero(prose) / 2):
        rest = places[header_prose[0] :]
        rest[rest == _HEADER] = _OTHER
    hints[:, labels.index(TITLE)] = _BY_PLACE[places, prose.view(np.uint8)] + _by_markup(document, sample.spans, prose)
    return hints


@lru_cache(256)
def _kind(place: Place) -> int:
    if place.inside in ("quotation", "note"):
        return _OTHER
    if place.tag in _HEADINGS:
        return _HEADING
    return _PARTS.get(place.part, _CELL if place.inside == "table" else _OTHER)


def _by_markup(document: Document, spans: Spans, prose: Flags) -> Floats:
    """Return each sentence's hint from inline markup, which must cover half of it or, in prose, most of it."""
    hints, covered = np.zeros(len(spans), np.float32), np.zeros(len(spans), np.int64)
    marked = [(start, end, _BY_MARKUP[tag]) for tag, start, end, _ in document.markup if tag in _BY_MARKUP]
    if not marked:
        return hints
    starts, ends, strengths = np.array(marked, np.int64).reshape(-1, 3).T
    # A row for each pair of an element and a sentence that it touches.
    firsts = spans.ends.searchsorted(starts, "right")
    counts = np.maximum(spans.starts.searchsorted(ends) - firsts, 0)
    elements = np.arange(len(marked)).repeat(counts)
    touched = np.arange(len(elements)) + (firsts + counts - counts.cumsum())[elements]
    overlaps = np.minimum(ends[elements], spans.ends[touched]) - np.maximum(starts[elements], spans.starts[touched])
    np.add.at(covered, touched, overlaps)
    np.maximum.at(hints, touched, strengths[elements].astype(np.float32))
    hints *= covered >= np.where(prose, 0.8, 0.5) * (spans.ends - spans.starts)
    return hints
