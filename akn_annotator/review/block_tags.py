"""The HTML around each block of a judgment: its own element, and the part, table, note or quotation that holds it."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import lru_cache
from html import escape
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from ..marks.anchors import AnchoredBlocks
from ..marks.kinds import QUANTITY
from ..text.document import Cell, Document, Place
from .markup import Layer, attributes
from .style_tags import inset_tag

_MARGIN_CHARACTERS = 5
_Spot = tuple[Place, Cell | None, tuple[int, str] | None]
"""Where a block stands: its place, its cell, and the first block and the printed mark of its note."""


class _Holder(NamedTuple):
    start: str
    end: str
    number: int = 0
    """Distinguishes the element from a neighbour with the same tags."""


def block_anchor(index: int) -> str:
    return f"b{index}"


def block_layer(document: Document, around: AnchoredBlocks, headings: Collection[int]) -> tuple[Layer, str]:
    """Return the blocks' tags, and the HTML of any images that follow the last block."""
    images, figures = _lone_insets(document), _publishers_figures(document)
    starts, ends = [], []
    previous: _Spot | None = None
    columns = _spots(document), document.numbers, around.occurrences, around.keys
    for index, (spot, number, occurrence, key) in enumerate(zip(*columns, strict=True)):
        tag, details = ("h3", f' id="{block_anchor(index)}"') if index in headings else ("p", "")
        style = "block long-number" if len(number) > _MARGIN_CHARACTERS else "block"
        details += f' data-number="{escape(number)}"' if number else ""
        details += f' data-occurrence="{occurrence}"' if occurrence else ""
        details += f' data-row="{around.rows[index]}"' if spot[1] else ""
        details += f' data-figures="{" ".join(figures[index])}"' if index in figures else ""
        way = "" if spot == previous else _way(previous, spot)
        starts.append(f'{way}{images.get(index, "")}<{tag} class="{style}"{details} data-key="{key}">')
        ends.append(f"</{tag}>")
        previous = spot
    if ends:
        ends[-1] += _way(previous, None)
    return Layer(document.block_spans, starts, ends), images.get(len(starts), "")


def _lone_insets(document: Document) -> dict[int, str]:
    """Make a paragraph of the insets that stand by themselves before each block."""
    tags = defaultdict[int, str](str)
    for inset in document.styling.insets if document.styling else ():
        if inset.at is None:
            tags[inset.block] += inset_tag(inset)
    return {block: f'<p class="lone">{own}</p>' for block, own in tags.items()}


def _publishers_figures(document: Document) -> dict[int, list[str]]:
    """List each block's own `quantity` elements as start-end, since no amount can be added on top of one."""
    found = defaultdict(list)
    for markup in (each for each in document.markup if each.tag == QUANTITY):
        index = int(document.block_spans.starts.searchsorted(markup.start, "right")) - 1
        first = document.block_spans[index][0]
        found[index].append(f"{markup.start - first}-{markup.end - first}")
    return found


def _spots(document: Document) -> Iterator[_Spot]:
    notes, note = document.styling.notes if document.styling else {}, None
    for index, place in enumerate(document.places):
        note = (index, notes[index]) if index in notes else note
        yield place, document.cells.get(index), note if place.inside == "note" else None


@lru_cache(4096)
def _way(left: _Spot | None, entered: _Spot | None) -> str:
    """Return the tags that close the elements around one block and open those around the next."""
    old, new = (list(_holders(spot)) if spot else [] for spot in (left, entered))
    shared = len(list(takewhile(bool, map(eq, old, new))))
    opened = [holder.start for holder in new[shared:]]
    # An empty cell has no block, so add a filler to keep the columns aligned.
    if entered and (cell := entered[1]) and (cell_at := 3 - shared) >= 0:
        before = left[1] if left and cell_at == 0 else None
        if (gap := cell.column - (before.column + before.width if before else 0)) > 0:
            opened.insert(cell_at, f'<td colspan="{gap}"></td>')
    return "".join([*(holder.end for holder in reversed(old[shared:])), *opened])


def _holders(spot: _Spot) -> Iterator[_Holder]:
    """The elements around a block, from the outside in."""
    place, cell, note = spot
    part = escape(place.part)
    yield _Holder(f'<section data-part="{part}"><h2 class="eyebrow" lang="en">{part}</h2>', "</section>")
    if cell:
        yield _Holder('<div class="inset table"><table>', "</table></div>", cell.table)
        yield _Holder("<tr>", "</tr>", cell.row)
        yield _Holder(f'<td colspan="{cell.width}">', "</td>", cell.column)
    if note:
        yield _Holder(f'<div class="inset note" role="note"{attributes(mark=note[1])}>', "</div>", note[0])
    elif place.inside and not cell:
        yield _Holder(f'<div class="inset {place.inside}">', "</div>")
