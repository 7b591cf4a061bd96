"""A judgment's text as HTML.

The text of each `.block` element is exactly the block's plain text, since the page makes corrections from it.
Numbers, classes, footnote marks and the places of images are therefore attributes, which the style sheet shows.
"""

from collections.abc import Collection, Sequence
from html import escape

import numpy as np

from ..marks.anchors import AnchoredBlocks
from ..marks.judgment import Judgment, Mark
from ..text.normalize import BLOCK_END, LINE_BREAK
from ..text.spans import Ints
from .block_tags import block_layer
from .markup import Layer, mark_layers, sentence_layer
from .style_tags import inset_tag, style_layer

# A placeholder for each tag, so that the text can be escaped in one piece. XML text never contains it.
_CUT = "\x00"
_Tags = tuple[Ints, list[str]]
"""Tags, and the offset at which each stands."""


def text_as_html(
    judgment: Judgment, around: AnchoredBlocks, kinds: Collection[str], headings: Collection[int], links: Sequence[Mark]
) -> str:
    """`headings` has the indexes of the blocks that are headings, and `links` has the publisher's own citations."""
    document = judgment.document
    inline = [each for each in (document.styling.insets if document.styling else ()) if each.at is not None]
    insets: _Tags = np.array([each.at for each in inline], np.int64), list(map(inset_tag, inline))
    blocks, last_images = block_layer(document, around, headings)
    layers = [sentence_layer(judgment), *mark_layers(judgment, kinds)]
    edges = [edge for spans, *_ in (blocks, *layers) for edge in (spans.starts, spans.ends)]
    layers.append(style_layer(document, links, np.concatenate([*edges, insets[0]])))
    # At one offset, inner elements close before outer ones, and then outer ones open before inner ones.
    # An inset at either end of a block stays inside the block.
    events = [*map(_closings, reversed(layers)), _openings(blocks), insets, _closings(blocks), *map(_openings, layers)]
    offsets = np.concatenate([at for at, _ in events])
    order = np.argsort(offsets, kind="stable")
    tags = [tag for _, group in events for tag in group]
    cuts = [0, *offsets[order].tolist()]
    text = _CUT.join(map(document.text.__getitem__, map(slice, cuts, cuts[1:])))
    pieces = [""] * (2 * len(order))
    if pieces:
        pieces[::2] = escape(text, quote=False).replace(LINE_BREAK, BLOCK_END).split(_CUT)
        pieces[1::2] = map(tags.__getitem__, order.tolist())
    return "".join(pieces) + last_images


def _openings(layer: Layer) -> _Tags:
    return _without_empty(layer, layer.spans.starts, layer.openings)


def _closings(layer: Layer) -> _Tags:
    return _without_empty(layer, layer.spans.ends, layer.closings)


def _without_empty(layer: Layer, offsets: Ints, tags: list[str]) -> _Tags:
    kept = np.flatnonzero(layer.spans.starts < layer.spans.ends)
    return (offsets, tags) if len(kept) == len(tags) else (offsets[kept], [tags[at] for at in kept.tolist()])
