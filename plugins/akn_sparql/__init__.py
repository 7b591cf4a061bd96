"""Publishes to an RDF store, through the SPARQL Graph Store Protocol."""

from akn_annotator import hookimpl
from akn_annotator.corpus import RepositoryKind


@hookimpl
def register_repositories() -> list[RepositoryKind]:
    from .store import GraphStore, entries

    return [RepositoryKind("sparql", entries, GraphStore)]
