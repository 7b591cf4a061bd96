"""Publishes to an XML database over REST: BaseX or eXist-db."""

from akn_annotator import hookimpl
from akn_annotator.corpus import RepositoryKind


@hookimpl
def register_repositories() -> list[RepositoryKind]:
    from .store import XmlDatabase, entries

    return [RepositoryKind("xmldb", entries, XmlDatabase)]
