"""Turning a judgment into the rows of an index or an export."""

import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from decimal import Decimal
from itertools import starmap
from typing import Any

import numpy as np

from ..files.collection import Member
from ..marks.awards import Award, Order
from ..marks.judgment import Judgment, Mark, Sentence
from ..marks.kinds import AMOUNT, QUANTITY, as_text, as_type
from ..marks.overlaps import hosts
from ..taxonomy.tree import Concept
from ..text.document import Document
from ..text.spans import Ints
from .declarations import SQL_TYPES
from .money import EURO, comparable
from .orders import Quote, award_cells, verdict
from .schema import CLASSES, NUMBER_LIMITS, Columns, Schema, column_name, fitting
from .sums import distinct_sums

Cells = dict[str, Any]
Table = Mapping[str, Sequence[Any]]
"""A table as a list for each column, in schema order. That avoids a Python loop over thousands of sentences."""

Concepts = dict[tuple[str, tuple[str, ...]], Concept]
"""Classes by taxonomy and path. A class that moved between versions of its taxonomy appears under both paths."""

_CONTEXT = 1000
"""The most characters of its sentence that a mark's row keeps on each side, since one may list many sums."""


_PYTHON_TYPES = {sql: kind for kind, sql in SQL_TYPES.items()}


def tabulate(judgment: Judgment, member: Member, position: int, schema: Schema) -> dict[str, Table]:
    """Return the judgment's rows for each table. `position` is the judgment's index in its file."""
    facts = judgment.document.metadata
    quote = _quoter(judgment.document)
    own = vars(facts) | {"key": member.key(position), "collection": member.collection, "file": member.file}
    own |= {"date": iso_date(facts.date), "models": " ".join(judgment.models)}
    decided = verdict(judgment, Order.of(judgment), quote)
    rows: dict[str, list[Cells]] = {
        "judgments": [{name: fact or None for name, fact in own.items()} | decided],
        "parties": [{"name": party.name, "role": party.role or None} for party in facts.parties],
        "findings": [
            vars(f) | vars(f.concept) | {"task": f.task or None, "marked_by": f.by} for f in judgment.findings
        ],
        "sentences": [_declared(each, schema.added_to("sentences")) for each in judgment.sentences]
        if judgment.sentences.labels
        else [],
        **_marks(judgment, quote, schema),
    }
    rows["awards"] = [decided | row for row in rows.get("awards", ())]
    tables = {name: _by_column(columns, rows.get(name, ())) for name, columns in schema.tables.items()}
    blank = [None] * len(judgment.sentences)
    tables["sentences"] = {name: cells or blank for name, cells in tables["sentences"].items()} | _sentences(
        judgment, quote
    )
    return dict(tables)


def _quoter(document: Document) -> Quote:
    """Return the function that gives a range of the text as a cell has it: on one line, with struck words marked."""
    document = document.unbroken()
    return document.quote if len(document.struck) else lambda start, end: document.text[start:end]


def concepts_in(judgment: Judgment) -> list[Concept]:
    # Deduplicate by identity first, since hashing a concept is a Python call and each sentence has one.
    roles = dict(zip(map(id, judgment.sentences.concepts), judgment.sentences.concepts, strict=True)).values()
    others = [*(mark.concept for mark in judgment.marks), *(finding.concept for finding in judgment.findings)]
    return list(dict.fromkeys(filter(None, [*roles, *others, *(label.concept for *_, label in judgment.labels)])))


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
    return _by_column(CLASSES, [rows[key] for key in sorted(rows)])


def records(table: Table) -> list[dict[str, Any]]:
    return [dict(zip(table, row, strict=True)) for row in zip(*table.values(), strict=True)]


def _by_column(columns: Iterable[str], rows: Sequence[Cells]) -> dict[str, Sequence[Any]]:
    return {column: [row.get(column) for row in rows] for column in columns}


def _sentences(judgment: Judgment, quote: Quote) -> dict[str, Sequence[Any]]:
    sentences = judgment.sentences
    parts, paragraphs = _places(judgment, sentences.spans.starts)
    return {
        "number": list(range(1, len(sentences) + 1)),
        "part": parts,
        "paragraph": paragraphs,
        "role": [concept and concept.name for concept in sentences.concepts],
        "confidence": list(sentences.confidences),
        "marked_by": list(sentences.stamps),
        "text": list(starmap(quote, sentences.spans)),
    }


def _places(judgment: Judgment, offsets: Ints) -> tuple[list[str], list[str | None]]:
    document = judgment.document
    places, numbers, blocks = document.places, document.numbers, document.block_spans.locate(offsets).tolist()
    return [places[block].part for block in blocks], [numbers[block] or None for block in blocks]


def _marks(judgment: Judgment, quote: Quote, schema: Schema) -> dict[str, list[Cells]]:
    """Make rows for the sums, marks and awards. Undeclared kinds go to `amounts` if quantities, or else to `marks`."""
    if not (marks := judgment.marks):
        return {}
    sums, sum_numbers = _sums(judgment)
    rows: dict[str, list[Cells]] = {"sums": sums, "awards": []}
    starts, numbers = np.array([mark.start for mark in marks]), list[int]()
    sentences, around = judgment.sentences.spans.locate(starts).tolist(), hosts((m.start, m.end) for m in marks)
    added = {table: schema.added_to(table) for table in ("marks", *schema.kinds.values())}
    for mark, index, host, part, paragraph in zip(marks, sentences, around, *_places(judgment, starts), strict=True):
        name = schema.kinds.get(mark.kind, "amounts" if mark.element == QUANTITY else "marks")
        numbers.append(len(rows.setdefault(name, [])) + 1)
        rows[name].append(
            {
                "number": numbers[-1],
                "text": quote(mark.start, mark.end),
                **(_figures(mark) if mark.element == QUANTITY else {"value": mark.value and str(mark.value)}),
                **_class(mark.concept),
                **{"confidence": mark.confidence, "marked_by": mark.by, "sum_number": sum_numbers.get(id(mark))},
                **{"part": part, "paragraph": paragraph, **_sentence(judgment, quote, mark, index)},
                **({"inside": marks[host].kind, "inside_number": numbers[host]} if host >= 0 else {}),
                **_declared(mark, added[name]),
            }
        )
        if mark.kind == AMOUNT and (award := Award.of(mark)):
            own = {"number": len(rows["awards"]) + 1, "amount_number": numbers[-1]}
            rows["awards"].append(rows[name][-1] | award_cells(award) | own)
    return rows


def _sums(judgment: Judgment) -> tuple[list[Cells], dict[int, int]]:
    """Return the rows of `sums`, and the number of each mention's row by the mention's `id`."""
    addable = [mark for mark in judgment.marks if fitting(mark.value) is not None]
    numbered = enumerate(distinct_sums(replace(judgment, marks=addable)), 1)
    sums = [(number, found) for number, found in numbered if fitting(found.value) is not None]
    rows = [
        vars(found)
        | _class(found.concept)
        | {"number": number, "mentions": len(found.mentions)}
        | {"totals": _numbers(found.totals), "divides": _numbers(found.divides)}
        for number, found in sums
    ]
    return rows, {id(mark): number for number, found in sums for mark in found.mentions}


def _numbers(indexes: Sequence[int]) -> str | None:
    return " ".join(str(index + 1) for index in indexes) or None


def _declared(item: Sentence | Mark, columns: Columns) -> Cells:
    """The cells of an item's fields and labels. Whatever has no column, or does not fit it, goes to `properties`."""
    texts = dict(item.properties) if isinstance(item, Mark) else {}
    for task, label in item.labels.items():
        texts |= {task: label.name, f"{task}_by": label.by}
        texts |= {} if label.confidence is None else {f"{task}_confidence": str(label.confidence)}
    cells = {}
    for name in list(texts):
        with suppress(KeyError, ValueError):
            value = as_type(texts[name], _PYTHON_TYPES[columns[column_name(name)]])
            if (
                fitting(value) is not None
                if isinstance(value, Decimal)
                else not isinstance(value, int) or abs(value) < 2**63
            ):
                cells[column_name(name)] = value
                del texts[name]
    return cells | {"properties": json.dumps(texts, ensure_ascii=False) if texts else None}


def _class(concept: Concept) -> Cells:
    return {
        "kind": concept.kind,
        "taxonomy": concept.taxonomy,
        "class": concept.name,
        "class_path": "/".join(concept.path),
    }


def _figures(mark: Mark) -> Cells:
    value, currency = fitting(mark.value), None if mark.unit else mark.currency
    converted, into = comparable(value, currency) if value is not None and currency else (None, None)
    written = None if mark.value is None else as_text(mark.value)
    euro = converted if into == EURO else None
    return {"value": value, "currency": currency, "unit": mark.unit, "euro": euro, "normalized": written}


def _sentence(judgment: Judgment, quote: Quote, mark: Mark, index: int) -> Cells:
    start, end = judgment.sentences.spans[index] if index >= 0 else (0, 0)
    if mark.start >= end:
        return {}
    left, right = max(start, mark.start - _CONTEXT), min(end, mark.end + _CONTEXT)
    role, words = judgment.sentences.concepts[index], "…" * (left > start) + quote(left, right) + "…" * (right < end)
    return {"role": role and role.name, "sentence_number": index + 1, "sentence": words}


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
