"""Turning a judgment into the rows of an index or an export."""

from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal

from ..files.collection import Member
from ..marks.awards import Order
from ..marks.judgment import Finding, Judgment
from ..taxonomy.tree import Concept
from .columns import Cells, Table, as_float, by_column, row_count
from .declared_cells import declared_columns
from .mark_tables import mark_tables
from .orders import verdict
from .passages import Passages
from .schema import CLASSES, NUMBER_LIMITS, Schema, fitting

Concepts = dict[tuple[str, tuple[str, ...]], Concept]
"""Classes by taxonomy and path. A class that moved between versions of its taxonomy appears under both paths."""


def tabulate(judgment: Judgment, member: Member, position: int, schema: Schema) -> dict[str, Table]:
    """Return the judgment's rows for each table. `position` is the judgment's index in its file."""
    facts, passages = judgment.document.metadata, Passages(judgment.document)
    own = vars(facts) | {"key": member.key(position), "collection": member.collection, "file": member.file}
    own |= {"date": iso_date(facts.date), "models": " ".join(judgment.models)}
    decided = verdict(judgment, Order.of(judgment), passages)
    rows: dict[str, list[Cells]] = {
        "judgments": [{name: fact or None for name, fact in own.items()} | decided],
        "parties": [{"name": party.name, "role": party.role or None} for party in facts.parties],
        "findings": list(map(_finding, judgment.findings)),
    }
    tables = {name: by_column(schema.tables[name], own) for name, own in rows.items()}
    tables["sentences"] = _sentences(judgment, passages, schema)
    tables |= mark_tables(judgment, passages, decided, schema)
    return {name: _in_order(columns, tables.get(name, {})) for name, columns in schema.tables.items()}


def _in_order(columns: Iterable[str], table: Table) -> Table:
    """Return the table with exactly these columns. One that it lacks is empty in every row."""
    blank = [None] * row_count(table)
    return {column: table.get(column, blank) for column in columns} if blank else dict.fromkeys(columns, blank)


def _finding(finding: Finding) -> Cells:
    own = {"confidence": as_float(finding.confidence), "task": finding.task or None, "marked_by": finding.by}
    return vars(finding) | vars(finding.concept) | own


def _sentences(judgment: Judgment, passages: Passages, schema: Schema) -> Table:
    sentences = judgment.sentences
    return {
        "number": list(range(1, len(sentences) + 1)),
        **passages.places(sentences.spans.starts),
        "role": [concept and concept.name for concept in sentences.concepts],
        "confidence": list(sentences.confidences),
        "marked_by": list(sentences.stamps),
        "text": passages.quoted(sentences.spans),
        **(declared_columns(sentences, schema.added_to("sentences")) if sentences.labels else {}),
    }


def concepts_in(judgment: Judgment) -> list[Concept]:
    labelled = [*judgment.sentences.labels.values(), *(mark.labels for mark in judgment.marks)]
    concepts = [
        *judgment.sentences.concepts,
        *[mark.concept for mark in judgment.marks],
        *[finding.concept for finding in judgment.findings],
        *[label.concept for labels in labelled for label in labels.values()],
    ]
    # Deduplicate by identity first, since hashing a concept is a Python call and each sentence has one.
    return list(dict.fromkeys(filter(None, dict(zip(map(id, concepts), concepts, strict=True)).values())))


def by_place(concepts: Iterable[Concept]) -> Concepts:
    return {(concept.taxonomy, concept.path): concept for concept in concepts}


def class_table(concepts: Iterable[Concept]) -> Table:
    """Make the table of classes. An ancestor that is not in `concepts` is known only by name, and has no IRI."""
    rows: dict[tuple[str, tuple[str, ...]], Cells] = {}
    for concept in concepts:
        for level, name in enumerate(concept.path):
            path = concept.path[: level + 1]
            row = {"taxonomy": concept.taxonomy, "kind": concept.kind, "name": name, "class_path": "/".join(path)}
            rows.setdefault((concept.taxonomy, path), row | {"parent": path[-2] if level else None, "level": level})
        rows[concept.taxonomy, concept.path] |= {"iri": concept.iri, "label": concept.label()}
    return by_column(CLASSES, [rows[key] for key in sorted(rows)])


def iso_date(text: str) -> date | None:
    """Parse an ISO date, or return None if it is not a valid one."""
    try:
        return date.fromisoformat(text)
    except ValueError:
        return None


def remarks(judgments: Sequence[Judgment]) -> list[str]:
    """Return notes that explain why a file may have fewer rows than the user expects."""
    values = (mark.value for judgment in judgments for mark in judgment.marks if isinstance(mark.value, Decimal))
    doubts = {
        "no sentences or amounts are marked; run `akn-annotator annotate` first": not any(
            judgment.sentences or judgment.marks or not judgment.document.text for judgment in judgments
        ),
        f"an amount exceeds {NUMBER_LIMITS}; it is kept in `normalized`, but is neither compared nor added": any(
            fitting(value) is None for value in values
        ),
    }
    return [message for message, applies in doubts.items() if applies]
