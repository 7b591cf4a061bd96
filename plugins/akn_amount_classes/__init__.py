"""Classifies each amount by the words around it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from akn_annotator import hookimpl

if TYPE_CHECKING:
    from collections.abc import Sequence

    from akn_annotator import Context, Document, Later, Poi, Resources, Scores, Taxonomy
    from akn_annotator.learning import Method


@hookimpl
def register_methods(resources: Resources) -> list[Method]:
    from .network import ContextNetwork
    from .weighted import WeightedContext

    return [WeightedContext(resources), ContextNetwork()]


@hookimpl
def classify(
    document: Document, pois: Sequence[Poi], contexts: Sequence[Context], taxonomy: Taxonomy, resources: Resources
) -> Scores | Later[Scores] | None:
    from akn_annotator import Spans
    from akn_annotator.learning import Sample

    model = resources.model("amounts", document.language, taxonomy)
    if model is None:
        if len(taxonomy.concepts) > 1:
            resources.note(
                f"no model classifies by the taxonomy {taxonomy.name} in language {document.language}, "
                f"so each {taxonomy.kind} has the class {taxonomy.root.name}"
            )
        return None
    return resources.score_together(
        model, Sample(document, Spans.of((poi.start, poi.end) for poi in pois), pois, contexts)
    )
