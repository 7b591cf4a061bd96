"""The overview and `query` count alike, under every pair of filters."""

import re
from decimal import Decimal
from itertools import combinations

import pytest

from akn_annotator import corpus

from ..corpus.orders import random_orders
from .overview import bars, drawn, show, site_of, texts, titles

# Each filter as the overview's address has it, and as `query` takes it.
OF_JUDGMENTS = {
    "court": ({"court": "Court 1"}, {"court": "Court 1"}),
    "division": ({"court": "Court 1", "division": "First Division"}, {"court": "Court 1 (First Division)"}),
    "year": ({"year": "2021"}, {"date_from": "2021", "date_to": "2021"}),
    "outcome": ({"outcome": "Granted"}, {"outcome": "Granted"}),
    "total": ({"total": "Doubtful"}, {"total": "Doubtful"}),
    "cites": ({"cites": "Equality Act 2010"}, {"cites": "Equality Act 2010"}),
    "search": ({"search": "Lukasz O'Hare"}, {"party": "Lukasz O'Hare"}),
}
CLASS = {"class": ({"class": "Costs"}, {"amount": "Costs"})}
FILTERS = {
    "awards": OF_JUDGMENTS | CLASS | {"payer": ({"payer": "respondent"}, {"payer": "respondent"})},
    "figures": OF_JUDGMENTS
    | CLASS
    | {"status": ({"status": "Claimed"}, {"status": "Claimed"}), "role": ({"role": "Holding"}, {"role": "Holding"})},
}
LABELS = {"Amount": "No class", "Costs": "Costs", "Remedy": "Remedy"}
TOLD = re.compile(r"(?:total|median) ([\d,.]+) GBP, (\d+) \w+(?:, (\d+) doubtful)?")


@pytest.fixture(scope="module")
def both(tmp_path_factory):
    top = tmp_path_factory.mktemp("counting")
    address = site_of(top, random_orders(60))
    corpus.index(top / "in", top / "corpus.duckdb", jobs=1)
    return address, top / "corpus.duckdb"


def merged(filters, names, side):
    return {key: value for name in names for key, value in filters[name][side].items()}


def number(text):
    return Decimal(text.replace(",", ""))


@pytest.mark.parametrize(
    ("view", "first"), [(view, name) for view, filters in FILTERS.items() for name in list(filters)[:-1]]
)
def test_every_bar_is_a_row_of_query(page, both, view, first):
    (address, index), filters = both, FILTERS[view]

    def rows(by, names):
        conditions = corpus.Conditions(**{"status": "Ordered"} if view == "awards" else {}, **merged(filters, names, 1))
        found = corpus.totals(index, by, conditions, level=1 if by == "class" else None)
        return [row for row in found if row["currency"] == "GBP"]

    for pair in (pair for pair in combinations(filters, 2) if pair[0] == first):
        show(page, address, view=view, ledger="GBP general", measure="total", **merged(filters, pair, 0))
        shown = {"total": {chart: bars(page, f"by-{chart}") for chart in ("class", "court", "year")}}
        page.select_option("#measure", "median")
        shown["median"] = {chart: bars(page, f"by-{chart}") for chart in shown["total"]}
        for chart in shown["total"]:
            # A chart ignores its own filter, so that the filter can be changed there.
            expected = rows(chart, [name for name in pair if chart not in filters[name][0]])
            assert expected, pair
            for row, measure in ((row, measure) for row in expected for measure in shown):
                value, count, doubtful = TOLD.match(
                    shown[measure][chart][LABELS.get(row[chart], str(row[chart]))]
                ).groups(0)
                assert (number(value), int(count)) == (row[measure], row["sums"]), (pair, chart, row)
                assert int(doubtful) == (row["doubtful"] if view == "awards" else 0), (pair, chart, row)
        [whole] = rows([], pair)
        assert re.findall(r"\d+", page.inner_text("#basis"))[:2] == [str(whole["sums"]), str(whole["judgments"])], pair
        assert [*map(number, texts(page, "#total"))] == [whole["total"]] * (view == "awards"), pair


def test_the_judgments_are_those_of_query(page, both):
    address, index = both
    for pair in combinations(OF_JUDGMENTS, 2):
        show(page, address, **merged(OF_JUDGMENTS, pair, 0))
        listed = titles(page)
        while page.locator("#next").is_enabled():
            page.click("#next")
            listed += titles(page)
        expected = corpus.query(index, corpus.Conditions(**merged(OF_JUDGMENTS, pair, 1)))
        assert sorted(listed) == sorted(found["title"] or found["file"] for found in expected) != [], pair


@pytest.mark.parametrize("names", [(), ("court", "year")])
def test_the_authorities_are_those_of_the_command(page, both, names):
    address, index = both
    found = corpus.authorities(index, corpus.Conditions(**merged(OF_JUDGMENTS, names, 1)))
    expected = {row["authority"]: str(row["judgments"]) for row in found}
    show(page, address, **merged(OF_JUDGMENTS, names, 0))
    assert dict(zip(texts(page, "#most-cited .name"), texts(page, "#most-cited .value"), strict=True)) == expected
    drawn(page).get_by_label("Authorities", exact=True).check()
    assert dict(zip(titles(page), texts(page, "#rows .money"), strict=True)) == expected != {}
