"""Counts, medians and totals of awards or distinct sums, and the sums that lie far from the rest of their class."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

from ...errors import UsageError
from ..money import EXACT, with_cents
from .conditions import Conditions
from .counting import added, what_is_added
from .filters import Filters
from .search import Record, choose, reading

GROUPS = {
    "class": [],
    "court": ["court"],
    "division": ["court", "division"],
    "year": ["year"],
    "judgment": ["date", "key", "collection", "file"],
}
"""The columns that each way of grouping adds. Every record has a class."""

_FEWEST = 5
"""The number of sums that a class needs before any can be called an outlier."""
_DEVIATIONS = 3.5 / 0.6745
"""Iglewicz and Hoaglin's modified z-score of 3.5, in median absolute deviations."""
_FACTOR = 3
"""An outlier differs from the median by at least this factor. Where most sums are equal, the deviation is zero."""


def totals(
    index: str | Path, by: str | Sequence[str], conditions: Conditions | None = None, *, level: int | None = None
) -> list[Record]:
    """A record for each group, taxonomy, class and currency: `sums`, `judgments`, `median`, `total` and `outliers`.

    `adds` says which sums these are: "awards" if the conditions have a payer or the status Ordered alone.
    `doubtful` counts the judgments whose awards are doubtful, and is None if none was annotated with awards.
    `by` is any of "class", "court", "division", "year" and "judgment". Classes are merged into their ancestors `level`
    steps below the root; without it they stay as marked if `by` has "class", and are all merged if not.
    """
    by = [by] if isinstance(by, str) else list(dict.fromkeys(by))
    if unknown := [name for name in by if name not in GROUPS]:
        raise UsageError(f"cannot group by {unknown[0]}; there are: {', '.join(GROUPS)}")
    shown = "class" if "class" in by or level is not None else "root"
    groups = "".join(f"{name}, " for name in dict.fromkeys(name for group in by for name in GROUPS[group]))
    with reading(index) as connection:
        conditions = conditions or Conditions()
        filters = Filters(connection, conditions, adding=True)
        doubtful = filters.column("judgments", "doubtful", "NULL::BOOLEAN")
        judgments = f"""
            SELECT * REPLACE (nullif(standard_name, '') AS court, nullif(division, '') AS division), year(date) AS year
            FROM {filters.with_courts()}"""
        rows = filters.run(f"""
            {_weighed(filters, conditions, level)}
            SELECT {groups} taxonomy, {shown} AS class, currency, count(*) AS sums,
                count(DISTINCT judgment) AS judgments, quantile_disc(value, [0.5, 0.5 + 1e-9]) AS median,
                sum(value) AS total, count(*) FILTER (WHERE is_outlier) AS outliers,
                if(count({doubtful}) > 0, count(DISTINCT judgment) FILTER (WHERE {doubtful}), NULL) AS doubtful
            FROM weighed JOIN ({judgments}) USING (judgment)
            GROUP BY ALL ORDER BY {groups} taxonomy, class, currency
        """)
    adds = what_is_added(filters)
    for row in rows:
        # DuckDB's own median would round the mean of the two middle values.
        row["median"] = with_cents(EXACT.multiply(EXACT.add(*row["median"]), Decimal("0.5")))
        row["total"], row["adds"] = with_cents(row["total"]), adds
    return rows


def outliers(index: str | Path, conditions: Conditions | None = None, *, level: int | None = None) -> list[Record]:
    """The sums that `totals` counts as outliers, each with its `file`, its first `sentence` and the `typical` sum."""
    with reading(index) as connection:
        conditions = conditions or Conditions()
        filters = Filters(connection, conditions, adding=True)
        link = "number" if filters.asks_for_awards else "sum_number"
        rows = filters.run(f"""
            {_weighed(filters, conditions, level)}
            SELECT key, file, court, date, w.taxonomy, w.class, w.value, w.currency, typical,
                arg_min(a.sentence, a.number) AS sentence, {filters.column("judgments", "doubtful")} AS doubtful
            FROM weighed w JOIN judgments USING (judgment)
            JOIN amounts a ON a.judgment = w.judgment AND a.{link} = w.number
            WHERE is_outlier GROUP BY ALL ORDER BY w.taxonomy, w.class, w.currency, w.value DESC, key
        """)
    return [row | {"value": with_cents(row["value"]), "typical": Decimal(f"{row['typical']:.2f}")} for row in rows]


def _weighed(filters: Filters, conditions: Conditions, level: int | None) -> str:
    """The SQL of `weighed`: the sums that the conditions select, with `class`, `root` and `is_outlier`.

    Money spreads over orders of magnitude, so distances are those of logarithms.
    """
    if level is not None and level < 0:
        raise UsageError(f"the level is 0, for the root, or more; not {level}")
    # The role is that of a sum's mentions, which spares reading the sentences unless there is text to find.
    choose(filters, conditions if conditions.text else replace(conditions, role=()))
    depth = "level" if level is None else f"least(level, {min(int(level), 1000)})"
    return f"""
        WITH merged AS (
            SELECT taxonomy, class_path, split_part(class_path, '/', {depth} + 1) AS class,
                split_part(class_path, '/', 1) AS root
            FROM classes
        ), selected AS MATERIALIZED (
            SELECT judgment, number, taxonomy, merged.class, root, currency, value,
                if(value > 0, ln(greatest(value::DOUBLE, 1e-10)), NULL) AS size
            FROM ({added(filters)}) JOIN merged USING (taxonomy, class_path)
        ), spreads AS (
            SELECT taxonomy, class, currency, median(size) AS middle,
                greatest({_DEVIATIONS} * mad(size), ln({_FACTOR})) AS reach
            FROM selected GROUP BY ALL HAVING count(size) >= {_FEWEST}
        ), weighed AS (
            SELECT *, exp(middle) AS typical, coalesce(abs(size - middle) > reach, false) AS is_outlier
            FROM selected LEFT JOIN spreads USING (taxonomy, class, currency)
        )"""
