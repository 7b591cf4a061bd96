"""Give each sentence its role: Title, Fact, Issue, Law, Reasoning or Holding."""

from __future__ import annotations

from typing import TYPE_CHECKING

from akn_annotator import hookimpl

if TYPE_CHECKING:
    from akn_annotator import Document, Later, Resources, Scores, Spans
    from akn_annotator.learning import Method


@hookimpl
def label_sentences(document: Document, sentences: Spans, resources: Resources) -> Scores | Later[Scores] | None:
    from akn_annotator.learning import Sample

    model = resources.model("roles", document.language)
    if model is None:
        resources.note(f"no sentence roles: there is no model for the language '{document.language}'")
        return None
    return resources.score_together(model, Sample(document, sentences))


@hookimpl
def register_methods(resources: Resources) -> list[Method]:
    from .keywords import Keywords
    from .two_stage import TwoStage

    return [TwoStage(resources), Keywords()]
