"""A judgment as RDF, in Turtle. It is written directly: a graph library would hold it all in memory, and is slow."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from decimal import Decimal
from functools import cache, lru_cache
from itertools import repeat
from json.encoder import encode_basestring as _string  # JSON's escapes are all Turtle's too.
from typing import Any
from urllib.parse import quote

from ..taxonomy.tree import Concept
from .column_writer import ColumnWriter, joined_rows
from .columns import Table, has_rows, row_count
from .json_lines import class_names
from .schema import FORMAT
from .tables import Concepts

VOCABULARY = "urn:akn-annotator:vocabulary#"
PREFIXES = (
    f"@prefix : <{VOCABULARY}> .\n"
    "@prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n"
    "@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .\n"
)
_LITERALS: dict[type, Callable[[Any], str]] = {
    str: _string,
    int: str,
    bool: lambda value: str(value).lower(),
    float: lambda value: f'"{value}"^^xsd:double',
    Decimal: lambda value: f'"{value:f}"^^xsd:decimal',
    date: lambda value: f'"{value}"^^xsd:date',
}
_NUMBERS = ColumnWriter(str)


def judgment_iri(key: str) -> str:
    return f"urn:akn-annotator:judgment:{quote(key)}"


def as_turtle(tables: Mapping[str, Table], concepts: Sequence[Concept], more: Mapping[str, str] | None = None) -> bytes:
    """Write a judgment as Turtle, without `PREFIXES`. Each column is a property, and `more` adds others."""
    iri, ending = judgment_iri(tables["judgments"]["key"][0]), repeat(b" .\n")
    own = {**tables["judgments"], "format": [FORMAT], **{name: [value] for name, value in (more or {}).items()}}
    pieces = [joined_rows([[f"<{iri}> a :Judgment".encode()], *_properties("judgments", own), ending])]
    classes = {(concept.taxonomy, concept.name): concept for concept in concepts}
    for name, table in filter(lambda entry: has_rows(entry[1]), list(tables.items())[1:]):
        link = re.sub("ie$", "y", name.removesuffix("s"))
        opening, kind = f"<{iri}#{link}-".encode(), f"> a :{link.capitalize()} ; :judgment <{iri}>".encode()
        columns = [repeat(opening), _NUMBERS(range(1, row_count(table) + 1)), repeat(kind), *_properties(name, table)]
        if "class" in table:
            keys = list(zip(table["taxonomy"], table["class"], strict=True))
            links = {key: _class_links(classes[key].iri, key[0], classes[key].path) for key in set(keys)}
            columns.append(map(links.__getitem__, keys))
        pieces.append(joined_rows([*columns, ending]))
    return b"".join(pieces)


def describe_classes(known: Concepts) -> str:
    """Describe the classes as SKOS concepts. A class is linked to its parent only if that is in `known`."""
    lines = []
    for concept in known.values():
        parent = known.get((concept.taxonomy, concept.ancestors))
        above = f" ; skos:broader {_bracketed(parent.iri)}" if parent else ""
        names = f"skos:notation {_string(concept.name)} ; skos:prefLabel {_string(concept.label())}"
        lines.append(f"{_bracketed(concept.iri)} a skos:Concept ; {names}{above} .\n")
    return "".join(sorted(lines))


def _properties(name: str, table: Table) -> list[Iterable[bytes]]:
    if "currency" in table:
        table = {column: _spelt_alike(values) for column, values in table.items()}
    return [_property(name, column)(values) for column, values in table.items()]


def _spelt_alike(values: Sequence[Any]) -> Sequence[Any]:
    """Spell equal figures as the first of them, since 5 and 5.00 are two terms in RDF."""
    return list(map(dict[Any, Any]().setdefault, values, values))


@cache
def _property(table: str, column: str) -> ColumnWriter:
    verb = re.sub("_(.)", lambda found: found[1].upper(), column)
    return ColumnWriter(lambda value: _LITERALS[type(value)](value), f" ; :{verb} ")


@lru_cache(1024)
def _class_links(iri: str, taxonomy: str, path: tuple[str, ...]) -> bytes:
    names = ", ".join(map(_string, class_names(taxonomy, path)))
    return f" ; :concept {_bracketed(iri)} ; :classes {names}".encode()


def _bracketed(iri: str) -> str:
    return "<" + re.sub(r'[\x00-\x20<>"{}|^`\\]', lambda found: quote(found[0]), iri) + ">"
