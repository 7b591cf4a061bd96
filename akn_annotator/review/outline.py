"""A judgment's outline on its page: its parts, and the headings in each."""

import re
from collections.abc import Collection, Iterator
from html import escape
from itertools import groupby

import numpy as np

from ..marks.judgment import Judgment
from ..text.document import HEADING_TAGS, Document
from .block_tags import block_anchor

_WITHOUT_HEADINGS = {"header", "conclusions"}
"""Their short lines are names, dates and signatures."""
_LONGEST_HEADING = 140
_LONGEST_RUN = 3
"""More short lines in a row than this are a title page or a table of contents."""
_LEADS_ON = re.compile(r"[,;]$| [a-z]+:$")
_STRIDE = 10


def headings_of(judgment: Judgment) -> set[int]:
    """Return the indexes of the blocks that are headings. Most publishers mark none, so the role Title counts too."""
    document, sentences = judgment.document, judgment.sentences
    places, blocks = document.places, document.block_spans
    found = {index for index, place in enumerate(places) if place.tag in HEADING_TAGS and not place.inside}
    is_title = np.array([concept is not None and concept.name == "Title" for concept in sentences.concepts], np.bool_)
    hosts = blocks.locate(sentences.spans.starts)
    titles = np.setdiff1d(hosts[is_title], hosts[~is_title])
    titles = titles[(blocks.ends - blocks.starts)[titles] <= _LONGEST_HEADING].tolist()
    lines = [index for index in titles if not places[index].inside and places[index].part not in _WITHOUT_HEADINGS]
    for _, group in groupby(enumerate(lines), key=lambda pair: pair[1] - pair[0]):
        run = [index for _, index in group]
        # A heading has text under it, unlike the signature at the end.
        has_text = run[-1] + 1 < len(places) and places[run[-1] + 1].part != "conclusions"
        if has_text and len(run) <= _LONGEST_RUN:
            found.update(index for index in run if _reads_as_heading(document, index))
    return found


def _reads_as_heading(document: Document, index: int) -> bool:
    """Tell a heading from a row of stars, an item of a list, and the words that lead into a quotation."""
    words = _words(document, index)
    is_bulleted = document.numbers[index] and not any(map(str.isalnum, document.numbers[index]))
    return any(map(str.isalpha, words)) and not is_bulleted and not _LEADS_ON.search(words)


def outline(document: Document, headings: Collection[int]) -> str:
    return "".join(
        f'<li class="{style}"><a href="#{block_anchor(index)}" dir="auto">{escape(text)}</a></li>'
        for style, index, text in _entries(document, headings)
    )


def _entries(document: Document, headings: Collection[int]) -> Iterator[tuple[str, int, str]]:
    for part, group in groupby(range(len(document.places)), key=lambda index: document.places[index].part):
        blocks = list(group)
        yield "part", blocks[0], part.capitalize()
        if own := [index for index in blocks if index in headings]:
            yield from (("heading", at, f"{document.numbers[at]} {_words(document, at)}".strip()) for at in own)
        else:
            yield from _milestones(document, blocks)


def _milestones(document: Document, blocks: list[int]) -> Iterator[tuple[str, int, str]]:
    """Name every tenth numbered paragraph, for a part that has no headings."""
    last = 0
    for index in blocks:
        number = document.numbers[index].strip(".[]")
        is_round = number.isdecimal() and len(number) < 6 and int(number) % _STRIDE == 0
        if is_round and int(number) > last and not document.places[index].inside:
            last = int(number)
            yield "heading", index, f"Paragraph {number}"


def _words(document: Document, index: int) -> str:
    return " ".join(document.quote(*document.block_spans[index]).split())
