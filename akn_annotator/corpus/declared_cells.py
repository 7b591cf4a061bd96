"""The cells of the fields and labels that plugins declare for marks and sentences."""

import json
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache

from ..marks.judgment import Mark, Sentence
from ..marks.kinds import as_type
from .columns import Cells, Table, by_column
from .declarations import SQL_TYPES
from .schema import Columns, column_name, fitting

_PYTHON_TYPES = {sql: kind for kind, sql in SQL_TYPES.items()}


def declared_columns(items: Iterable[Sentence | Mark], columns: Columns) -> Table:
    """Return the items' fields and labels. Whatever has no column, or does not fit it, goes to `properties`."""
    return by_column([*columns, "properties"], [_cells(item, columns) for item in items])


def _cells(item: Sentence | Mark, columns: Columns) -> Cells:
    texts = dict(item.properties) if isinstance(item, Mark) else {}
    for task, label in item.labels.items():
        texts[task], texts[f"{task}_by"] = label.name, label.by
        if label.confidence is not None:
            texts[f"{task}_confidence"] = str(label.confidence)
    cells: Cells = {}
    others = {}
    for name, text in texts.items():
        sql = columns.get(column := column_name(name))
        if (value := text if sql == "VARCHAR" else _typed(text, sql)) is None:
            others[name] = text
        else:
            cells[column] = value
    if others:
        cells["properties"] = json.dumps(others, ensure_ascii=False)
    return cells


@lru_cache(1024)
def _typed(text: str, sql: str | None) -> object:
    """Return the value that a column of this type holds for a text, or None if it cannot hold it."""
    try:
        value = as_type(text, _PYTHON_TYPES[sql or ""])
    except (KeyError, ValueError):
        return None
    if isinstance(value, Decimal):
        return fitting(value)
    return None if isinstance(value, int) and abs(value) >= 2**63 else value
