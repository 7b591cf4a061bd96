"""The tables that are made of a judgment's marks: one for each kind, and those of the sums and the awards."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..marks.awards import Award
from ..marks.judgment import Judgment, Mark, Sentences
from ..marks.kinds import AMOUNT, QUANTITY, as_text
from ..marks.overlaps import hosts
from ..taxonomy.tree import Concept
from ..text.spans import Spans
from .columns import Cells, Table, as_float, by_column
from .declared_cells import declared_columns
from .money import EURO, comparable
from .orders import award_cells
from .passages import Passages
from .schema import Schema, fitting
from .sums import distinct_sums

_CONTEXT = 1000
"""The most characters of its sentence that a mark's row keeps on each side, since one may list many sums."""
_FIGURES = "value", "currency", "unit", "euro", "normalized"


def mark_tables(judgment: Judgment, passages: Passages, verdict: Cells, schema: Schema) -> dict[str, Table]:
    """Make the tables that have rows. Undeclared kinds go to `amounts` if quantities, or else to `marks`."""
    if not (marks := judgment.marks):
        return {}
    members: dict[str, list[int]] = {}
    numbers = []
    for at, mark in enumerate(marks):
        name = schema.kinds.get(mark.kind) or ("amounts" if mark.element == QUANTITY else "marks")
        (indexes := members.setdefault(name, [])).append(at)
        numbers.append(len(indexes))
    spans = [(mark.start, mark.end) for mark in marks]
    around, (sums, sum_numbers) = hosts(spans), _sums(judgment)
    tables = {"sums": sums}
    for name, indexes in members.items():
        own, own_spans = [marks[at] for at in indexes], Spans.of([spans[at] for at in indexes])
        own_hosts = [around[at] for at in indexes]
        tables[name] = {
            "number": list(range(1, len(own) + 1)),
            "text": passages.quoted(own_spans),
            **_values(own),
            **_classes([mark.concept for mark in own]),
            "confidence": [as_float(mark.confidence) for mark in own],
            "marked_by": [mark.by for mark in own],
            "sum_number": list(map(sum_numbers.get, map(id, own))),
            **passages.places(own_spans.starts),
            **_sentences(judgment.sentences, passages, own_spans),
            "inside": [marks[host].kind if host >= 0 else None for host in own_hosts],
            "inside_number": [numbers[host] if host >= 0 else None for host in own_hosts],
            **declared_columns(own, schema.added_to(name)),
        }
        if awards := _awards(own, tables[name], verdict):
            tables["awards"] = by_column(schema.tables["awards"], awards)
    return tables


def _values(marks: Sequence[Mark]) -> Table:
    if not any(mark.element == QUANTITY for mark in marks):
        return {"value": [mark.value and str(mark.value) for mark in marks]}
    return by_column(_FIGURES, list(map(_figures, marks)))


def _figures(mark: Mark) -> Cells:
    if mark.element != QUANTITY:
        return {"value": mark.value and str(mark.value)}
    value, currency = fitting(mark.value), None if mark.unit else mark.currency
    converted, into = comparable(value, currency) if value is not None and currency else (None, None)
    written = None if mark.value is None else as_text(mark.value)
    euro = converted if into == EURO else None
    return {"value": value, "currency": currency, "unit": mark.unit, "euro": euro, "normalized": written}


def _classes(concepts: Sequence[Concept]) -> Table:
    return {
        "kind": [concept.kind for concept in concepts],
        "taxonomy": [concept.taxonomy for concept in concepts],
        "class": [concept.name for concept in concepts],
        "class_path": ["/".join(concept.path) for concept in concepts],
    }


def _sentences(sentences: Sentences, passages: Passages, marks: Spans) -> Table:
    """Return the role, the number and the words of the sentence in which each mark starts, if there is one."""
    if not len(sentences):
        return {}
    located = sentences.spans.locate(marks.starts)
    starts, ends = sentences.spans.starts[located], sentences.spans.ends[located]
    shown = Spans(np.maximum(starts, marks.starts - _CONTEXT), np.minimum(ends, marks.ends + _CONTEXT))
    words = passages.quoted(shown)
    for at in (shown.ends - shown.starts < ends - starts).nonzero()[0].tolist():
        words[at] = "…" * int(shown.starts[at] > starts[at]) + words[at] + "…" * int(shown.ends[at] < ends[at])
    numbers = np.where(marks.starts < ends, located + 1, 0).tolist()
    roles = [sentences.concepts[number - 1] if number else None for number in numbers]
    return {
        "role": [role and role.name for role in roles],
        "sentence_number": [number or None for number in numbers],
        "sentence": [text if number else None for number, text in zip(numbers, words, strict=True)],
    }


def _awards(marks: Sequence[Mark], table: Table, verdict: Cells) -> list[Cells]:
    """Make a row for each of the table's marks that stands for an award."""
    rows: list[Cells] = []
    for at, mark in enumerate(marks):
        if mark.labels and mark.kind == AMOUNT and (award := Award.of(mark)):
            amount = {column: cells[at] for column, cells in table.items()}
            rows.append(verdict | amount | award_cells(award) | {"number": len(rows) + 1, "amount_number": at + 1})
    return rows


def _sums(judgment: Judgment) -> tuple[Table, dict[int, int]]:
    """Return the table `sums`, and the number of each mention's row by the mention's `id`."""
    if not (addable := [mark for mark in judgment.amounts if fitting(mark.value) is not None]):
        return {}, {}
    numbered = enumerate(distinct_sums(replace(judgment, marks=addable)), 1)
    sums = {number: found for number, found in numbered if fitting(found.value) is not None}
    table = {
        "number": list(sums),
        **by_column(("value", "currency", "counted", "rest"), list(map(vars, sums.values()))),
        **_classes([found.concept for found in sums.values()]),
        "mentions": [len(found.mentions) for found in sums.values()],
        "totals": [_numbers(found.totals) for found in sums.values()],
        "divides": [_numbers(found.divides) for found in sums.values()],
    }
    return table, {id(mark): number for number, found in sums.items() for mark in found.mentions}


def _numbers(indexes: Sequence[int]) -> str | None:
    return " ".join([str(index + 1) for index in indexes]) or None
