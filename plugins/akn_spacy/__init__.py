"""Takes sentences from the spaCy pipeline that --spacy names."""

from __future__ import annotations

from typing import TYPE_CHECKING

from akn_annotator import hookimpl

if TYPE_CHECKING:
    from akn_annotator import Document, Resources, Spans


@hookimpl
def check_settings(resources: Resources) -> None:
    """Load now the pipelines that the run needs, so that a missing one stops it before the first judgment."""
    settings = resources.settings
    if settings.spacy or settings.model:
        from akn_annotator.learning import load_pipeline, pipeline_of, read_card

        if settings.spacy:
            load_pipeline(settings.spacy, resources)
        for path in settings.model:
            pipeline_of(read_card(path), resources)


# Before the built-in splitter, which always answers.
@hookimpl(tryfirst=True)
def split_sentences(document: Document, resources: Resources) -> Spans | None:
    if not resources.settings.spacy:
        return None
    from akn_annotator.learning import load_pipeline

    pipeline = load_pipeline(resources.settings.spacy, resources)
    if not pipeline.reads(document.language):
        resources.note(f"not split by {pipeline.name}, which is not for the language {document.language}")
        return None
    return pipeline.sentences(document)
