"""From SKOS in Turtle to a `Taxonomy`."""

import re
from collections import defaultdict
from pathlib import Path

from rdflib import RDF, SKOS, Graph, Literal, URIRef
from rdflib.term import Node

from .errors import UsageError
from .taxonomy import AMOUNT, Concept, Taxonomy


def read_skos(turtle: bytes, path: Path) -> Taxonomy:
    graph = Graph().parse(data=turtle, format="turtle", publicID=f"urn:akn-annotator:taxonomy:{path.stem}")
    scheme = graph.value(None, RDF.type, SKOS.ConceptScheme)
    properties = _statements(graph, scheme) if scheme else {}
    kind = properties.get("classifies", [AMOUNT])[0]
    concepts = []
    for node in graph.subjects(RDF.type, SKOS.Concept):
        ancestors: list[Node] = []
        at = node
        while (parent := graph.value(at, SKOS.broader)) is not None:
            if parent in ancestors:
                raise UsageError(f"{path}: {_name(parent)} is its own ancestor")
            ancestors.insert(0, at := parent)
        concepts.append(
            Concept(
                str(node),
                _name(node),
                path.stem,
                kind,
                tuple(map(_name, ancestors)),
                _by_language(graph, node, SKOS.prefLabel),
                _by_language(graph, node, SKOS.definition),
                _statements(graph, node),
            )
        )
    return Taxonomy(path.stem, kind, {c.name: c for c in sorted(concepts, key=lambda c: c.path)}, properties)


def _name(node: Node) -> str:
    return re.split("[#/:]", str(node))[-1] if isinstance(node, URIRef) else str(node)


def _by_language(graph: Graph, node: Node, predicate: URIRef) -> dict[str, str]:
    texts = sorted(text for text in graph.objects(node, predicate) if isinstance(text, Literal))
    return {text.language or "en": str(text) for text in texts}


def _statements(graph: Graph, node: Node) -> dict[str, list[str]]:
    found = defaultdict(list)
    for predicate, target in sorted(graph.predicate_objects(node)):
        if predicate != RDF.type and not str(predicate).startswith(str(SKOS)):
            found[_name(predicate)].append(_name(target))
    return dict(found)
