"""Publishes to an OpenSearch index."""

from akn_annotator import hookimpl
from akn_annotator.corpus import RepositoryKind


@hookimpl
def register_repositories() -> list[RepositoryKind]:
    from .store import SearchIndex, entries

    return [RepositoryKind("opensearch", entries, SearchIndex)]
