"""Sentence boundaries that survive legal citations."""

from __future__ import annotations

from typing import TYPE_CHECKING

from akn_annotator import hookimpl

if TYPE_CHECKING:
    from akn_annotator import Document, Later, Resources, Spans


@hookimpl
def split_sentences(document: Document, resources: Resources) -> Spans | Later[Spans]:
    from .lexicon import lexicon_of
    from .split import split_all

    return resources.together(split_all, resources.from_language(document.language, lexicon_of), document, document)
