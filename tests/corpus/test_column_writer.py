"""The exports write their cells by column. They must agree with the libraries, whatever was written before."""

import csv
import io
import json
from datetime import date
from decimal import Decimal

from hypothesis import example, given
from hypothesis import strategies as st

from akn_annotator.corpus import FORMAT, records
from akn_annotator.corpus.exporting.csv_rows import csv_rows
from akn_annotator.corpus.json_lines import as_json
from akn_annotator.files.spreadsheet import FORMULA, append_rows

VALUES = [
    st.text("a é\"',;=-+@\\\t\r\n\u2028", max_size=5),
    st.booleans(),
    st.integers(-1, 2),
    st.sampled_from([0.0, -0.0, 0.5, 1.0, 2.0, 1e-7]),
    st.sampled_from(["0", "0.00", "0.5", "1", "1.00", "2", "1E+3"]).map(Decimal),
    st.dates(date(2020, 1, 1), date(2020, 1, 3)),
]


@st.composite
def tables(draw):
    size = draw(st.integers(0, 4))
    columns = (st.lists(st.none() | draw(st.sampled_from(VALUES)), min_size=size, max_size=size) for _ in "ab")
    return dict(zip("ab", map(draw, columns), strict=True))


def by_csv_module(rows):
    def guarded(cell):
        if isinstance(cell, Decimal):
            return f"{cell:f}"
        return f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell

    stream = io.StringIO()
    csv.writer(stream).writerows(map(guarded, row) for row in rows)
    return stream.getvalue()


@given(tables())
def test_csv_is_that_of_the_csv_module(table):
    expected = by_csv_module(["=k,", *row.values()] for row in records(table))
    assert csv_rows("things", table, {"key": "=k,"}).decode() == expected


@given(st.lists(st.lists(st.one_of(st.none(), st.just([1, "a"]), *VALUES), max_size=3), max_size=3))
@example([[], [None], [""]])
def test_single_rows_are_those_of_the_csv_module(rows):
    stream = io.StringIO()
    append_rows(stream, rows)
    assert stream.getvalue() == by_csv_module(rows)


@given(tables())
def test_json_is_that_of_the_json_module(table):
    record = {"format": FORMAT, "key": "k", "things": records(table), "version": "v"}
    expected = json.dumps(record, ensure_ascii=False, default=lambda v: f"{v:f}" if isinstance(v, Decimal) else str(v))
    assert as_json({"judgments": {"key": ["k"]}, "things": table}, {"version": "v"}).decode() == f"{expected}\n"
