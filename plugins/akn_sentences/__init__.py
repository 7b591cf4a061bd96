"""Sentence boundaries that survive legal citations."""

from __future__ import annotations

from typing import TYPE_CHECKING

from akn_annotator import hookimpl

if TYPE_CHECKING:
    from akn_annotator import Document, Spans


@hookimpl
def split_sentences(document: Document) -> Spans:
    from .split import split

    return split(document)
