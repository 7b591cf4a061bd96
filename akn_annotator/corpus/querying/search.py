"""Finding judgments in an index."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from typing import Any

import duckdb

from ...errors import UsageError
from ...marks.kinds import CITATION, IDENTIFIER
from ..indexing.database import Connection, first_line, open_index
from ..money import with_cents
from ..schema import MATCHED_JUDGMENT, MATCHED_MARK, MATCHED_ORDER, MATCHED_PLACE
from .citing import in_corpus, key_of
from .conditions import Conditions
from .filters import Filters, any_of

Record = dict[str, Any]

_SENTENCE = ["number", "part", "paragraph", "role", "confidence", "text"]


def query(index: str | Path, conditions: Conditions | None = None, *, limit: int | None = None) -> list[Record]:
    """The judgments that meet every condition, oldest first, each with the rows of each table that matched.

    A record is a line of `query --format jsonl`, with decimals and dates as such.
    """
    conditions = conditions or Conditions()
    with reading(index) as connection:
        filters = Filters(connection, conditions)
        choose(filters, conditions, limit)
        facts = [*MATCHED_JUDGMENT, *(f"{filters.column('judgments', name)} AS {name}" for name in MATCHED_ORDER)]
        rows = filters.run(
            f"SELECT judgment, {', '.join(facts)} FROM judgments SEMI JOIN chosen USING (judgment)"
            " JOIN files USING (collection, file) ORDER BY date, key"
        )
        found = {row.pop("judgment"): {**row, "amounts": [], "sentences": []} for row in rows}
        wanted = {table: sql for table, sql in filters.rows.items() if table != "findings"}
        wanted |= {"amounts": any_of(filters.amounts)} if filters.amounts else {}
        wanted |= {filters.citations(): filters.of_citations} if filters.cites else {}
        wanted |= (
            {"sentences": f"{filters.sentence} AND {any_of(filters.texts)}"} if _reads_sentences(conditions) else {}
        )
        for table, condition in wanted.items():
            for row in _matching(filters, table, condition):
                found[row.pop("judgment")].setdefault(table, []).append(row)
    return list(found.values())


def count_undated(index: str | Path, conditions: Conditions) -> int:
    """Count the judgments that `date_from` or `date_to` leaves out only because they have no date."""
    if conditions.date_from is None and conditions.date_to is None:
        return 0
    with reading(index) as connection:
        filters = Filters(connection, conditions, undated=True)
        choose(filters, conditions)
        return int(filters.run("SELECT count(*) AS judgments FROM chosen")[0]["judgments"])


def count_without_awards(index: str | Path, conditions: Conditions) -> int:
    """Count the judgments that `status`, `payer`, `total` or `outcome` cannot test, for want of their labels."""
    of_awards = conditions.status or conditions.payer or conditions.total
    unknown = ["doubtful"] * bool(of_awards) + ["outcome"] * bool(conditions.outcome)
    if not unknown:
        return 0
    others = replace(conditions, status=(), payer=(), total=(), outcome=())
    with reading(index) as connection:
        filters = Filters(connection, others)
        lacking = any_of(f"{filters.column('judgments', name)} IS NULL" for name in unknown)
        if not filters.run(f"SELECT 1 FROM judgments WHERE {lacking} LIMIT 1"):
            return 0
        choose(filters, others)
        [row] = filters.run(f"SELECT count(*) AS n FROM judgments SEMI JOIN chosen USING (judgment) WHERE {lacking}")
        return int(row["n"])


def query_sql(index: str | Path, sql: str) -> tuple[list[str], list[tuple[Any, ...]]]:
    """The column names and rows of one SELECT. It can change nothing, and read nothing but the index."""
    with open_index(index) as connection:
        try:
            statements = connection.extract_statements(sql)
            if [statement.type for statement in statements] != [duckdb.StatementType.SELECT]:
                raise UsageError("--sql takes one SELECT statement; the index is read-only")
            result = connection.execute(statements[0])
            names, rows = [column[0] for column in result.description], result.fetchall()
        except duckdb.Error as error:
            raise UsageError(f"--sql: {first_line(error)}") from error
    distinct = [f"{name}_{at + 1}" if name in names[:at] else name for at, name in enumerate(names)]
    return distinct, [tuple(map(_tidy, row)) for row in rows]


def _tidy(cell: object) -> object:
    """Drop the zeros that pad a decimal, and turn the keys of a map into text, which JSON needs."""
    if isinstance(cell, dict):
        return {str(_tidy(key)): _tidy(value) for key, value in cell.items()}
    if isinstance(cell, list):
        return list(map(_tidy, cell))
    return with_cents(cell) if isinstance(cell, Decimal) else cell


@contextmanager
def reading(index: str | Path) -> Iterator[Connection]:
    with open_index(index) as connection:
        try:
            yield connection
        except (duckdb.IOException, duckdb.SerializationException, duckdb.CatalogException) as error:
            raise UsageError(f"{index}: the index is damaged; make it again ({first_line(error)})") from error


def choose(filters: Filters, conditions: Conditions, limit: int | None = None) -> None:
    """Put the numbers of the judgments that meet every condition in the temporary table `chosen`."""
    if limit is not None and limit < 0:
        raise UsageError(f"the limit is 0 or more, not {limit}")
    where = filters.judgments
    if _reads_sentences(conditions):
        # As an aggregate, the text is searched only after the other conditions have narrowed the judgments.
        each = " AND ".join(f"bool_or({text})" for text in filters.texts) or "true"
        narrowed = f"{filters.sentence} AND judgment IN (SELECT judgment FROM judgments WHERE {where})"
        where = f"judgment IN (SELECT judgment FROM sentences WHERE {narrowed} GROUP BY judgment HAVING {each})"
    first = "" if limit is None else f" ORDER BY date, key LIMIT {min(int(limit), 2**31)}"
    filters.run(f"CREATE TEMP TABLE chosen AS SELECT judgment FROM judgments WHERE {where}{first}")


def _reads_sentences(conditions: Conditions) -> bool:
    """Whether the table `sentences` is needed. A mark's row already has the role of its sentence."""
    of_marks = conditions.amount or conditions.where or conditions.cites or conditions.status or conditions.payer
    return bool(conditions.text or (conditions.role and not of_marks))


def _matching(filters: Filters, table: str, condition: str) -> list[Record]:
    """The table's rows that meet the condition, with the usual columns and those of fields and tasks."""
    own = filters.schema.tables[table]
    usual = _SENTENCE if table == "sentences" else [name for name in (*MATCHED_MARK, *MATCHED_PLACE) if name in own]
    names = [*usual, *filters.schema.added_to(table)]
    columns = ", ".join("normalized AS value" if name == "value" and "euro" in own else f'"{name}"' for name in names)
    source = f'"{table}"'
    if table == filters.schema.kinds.get(CITATION):
        columns, source = f"{columns}, cited_key", f"{source} LEFT JOIN {in_corpus()} ON cited = {key_of(IDENTIFIER)}"
    rows = filters.run(
        f"SELECT judgment, {columns} FROM {source} SEMI JOIN chosen USING (judgment)"
        f" WHERE {condition} ORDER BY judgment, number"
    )
    for row in rows:
        row.update({name: with_cents(cell) for name, cell in row.items() if isinstance(cell, Decimal)})
        row.update({"value": row["value"] and Decimal(row["value"])} if "euro" in own else {})
    return rows
