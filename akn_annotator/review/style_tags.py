"""The HTML of a judgment's own styles, struck text, links, footnote marks and images.

A style may start in one sentence and end in the next, so styled text is cut into pieces that hold no other element.
"""

from collections.abc import Sequence
from functools import cache
from html import escape

import numpy as np

from ..marks.judgment import Mark
from ..marks.kinds import IDENTIFIER
from ..text.document import Document
from ..text.draft import BOLD, ITALIC, LOWERED, RAISED, STRUCK, UNDERLINE
from ..text.spans import Ints, Spans
from ..text.styling import Inset
from .form import value_text
from .markup import Layer, attributes, mark_anchor

_ELEMENTS = {ITALIC: "i", BOLD: "b", UNDERLINE: "u", RAISED: "sup", LOWERED: "sub"}


def inset_tag(inset: Inset) -> str:
    """An empty element for a footnote's mark or for the place of an image."""
    return f'<span class="{inset.kind}-place"{attributes(text=inset.text)}></span>'


def style_layer(document: Document, links: Sequence[Mark], edges: Ints) -> Layer:
    """Cut the styled, struck and linked text at `edges`, which are the offsets of all other tags."""
    runs, styles = (document.styling.runs, document.styling.styles) if document.styling else (Spans.of(()), ())
    struck, linked = document.struck, Spans.of((link.start, link.end) for link in links)
    if not (len(runs) or len(struck) or links):
        return Layer(Spans.of(()), [], [])
    cuts = np.unique(np.concatenate([edges, *(at for own in (runs, struck, linked) for at in (own.starts, own.ends))]))
    starts, ends = cuts[:-1], cuts[1:]
    holders = np.array([_holder(own, starts) for own in (runs, struck, linked, document.block_spans)])
    kept = np.flatnonzero((holders[:3] >= 0).any(0) & (holders[3] >= 0))
    pieces, openings, closings = Spans(starts[kept], ends[kept]), [], []
    for (start, end), (run, strike, link) in zip(pieces, holders[:3, kept].T.tolist(), strict=True):
        opening, closing = _style_tags(styles[run] & ~STRUCK if run >= 0 else 0)
        if link >= 0:
            opening, closing = _link_tag(links[link], start) + opening, f"{closing}</span>"
        if strike >= 0:
            # The style sheet says in words where struck text starts and ends, which a screen reader reads out.
            sides = " data-first" * (start == struck[strike][0]) + " data-last" * (end == struck[strike][1])
            opening, closing = f"<del{sides}>{opening}", f"{closing}</del>"
        openings.append(opening)
        closings.append(closing)
    return Layer(pieces, openings, closings)


def _holder(spans: Spans, offsets: Ints) -> Ints:
    """For each offset, the index of the span that holds it, or -1."""
    found = spans.locate(offsets)
    return np.where(offsets < np.append(spans.ends, 0)[found], found, -1)


@cache
def _style_tags(style: int) -> tuple[str, str]:
    names = [name for bit, name in _ELEMENTS.items() if style & bit]
    return "".join(f"<{name}>" for name in names), "".join(f"</{name}>" for name in reversed(names))


def _link_tag(link: Mark, start: int) -> str:
    anchor = f' id="{escape(mark_anchor(link))}"' * (start == link.start)
    facts = attributes(kind=link.kind, identifier=link.properties.get(IDENTIFIER), value=value_text(link.value))
    return f'<span class="theirs"{anchor}{facts}>'
