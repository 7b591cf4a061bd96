"""A total counts each sum once, whichever way it is taken."""

import csv
from decimal import Decimal
from itertools import combinations

import pytest

from akn_annotator import read
from akn_annotator.corpus import Conditions, distinct_sums, export, index, query, totals
from tests.corpus.orders import decided, random_orders
from tests.corpus.support import write

COSTS = "Ordered Costs GBP 1000 [total]:", "LegalCosts GBP 800 [of=1000] and CourtFee GBP 200 [of=1000]."
CASES = {
    "range": (["Price GBP 2000 [from] to Price GBP 3000 [to]."], {"Price": 2000}),
    "upper-alone": (["Price GBP 2000 [from] to Price GBP 3000 [to].", "Price GBP 3000."], {"Price": 5000}),
    "lower-alone": (["Price GBP 2000 [from] to Price GBP 3000 [to].", "Price GBP 2000."], {"Price": 2000}),
    "lower-unread": (["Price GBP 7.", "Price GBP ? [from] to Price GBP 3000 [to]."], {"Price": 3007}),
    "one-class": (["Debt GBP 30 [total]: Debt GBP 10 [of=30], Amount GBP 20 [of=30]."], {"Debt": 30}),
    "two-classes": (COSTS, {"LegalCosts": 800, "CourtFee": 200}),
    "part-alone": (["CourtFee GBP 200.", *COSTS, "Amount GBP 800."], {"LegalCosts": 800, "CourtFee": 200}),
    "repeated": ([*COSTS, *COSTS], {"LegalCosts": 800, "CourtFee": 200}),
    "other-breakdown": (
        [*COSTS, "Costs GBP 1000 [total]: Costs GBP 600 [of=1000], Tax GBP 400 [of=1000]."],
        {"LegalCosts": 800, "CourtFee": 200},
    ),
    "equal-parts": (
        ["Costs GBP 10 [total]: CourtFee GBP 5 [of=10], CourtFee GBP 5 [of=10]."] * 2,
        {"CourtFee": 10},
    ),
    "vague-part": (
        ["Debt GBP 30 [total]: Amount GBP 20 [of=30], Interest GBP 10 [of=30]."],
        {"Debt": 20, "Interest": 10},
    ),
    "nested": (
        [
            *(t.replace("[total]", "[total of=1500]") for t in COSTS),
            "Debt GBP 500 [of=1500].",
            "Amount GBP 1500 [total].",
        ],
        {"LegalCosts": 800, "CourtFee": 200, "Debt": 500},
    ),
    "in-two-subtotals": (
        [
            "Tax GBP 1 [of=3], Debt GBP 2 [of=3], Amount GBP 3 [total of=9].",
            "Tax GBP 1 [of=6], Debt GBP 5 [of=6], Amount GBP 6 [total of=9].",
            "Amount GBP 9 [total].",
        ],
        {"Tax": 1, "Debt": 7, "Amount": 1},
    ),
    "part-rejected": (["Costs GBP 1000 [total]: CourtFee GBP 200 [of=1000]."], {"Costs": 800, "CourtFee": 200}),
    "total-rejected": (["Debt GBP 10 [of=30], Debt GBP 20 [of=30]."], {"Debt": 30}),
    "other-currency": (["Debt EUR 30 [total]: Debt GBP 10 [of=30], Debt GBP 20 [of=30]."], {"Debt": 60}),
    "lire": (
        ["Costs ITL 3000 [total]: Tax ITL 1000 [of=3000], Debt ITL 2000 [of=3000]."],
        {"Tax": "0.52", "Debt": "1.03"},
    ),
}


@pytest.fixture(scope="module")
def top(tmp_path_factory):
    top = tmp_path_factory.mktemp("counting")
    write(top / "in", {f"{name}.xml": decided(*text, court=f"({name})") for name, (text, _) in CASES.items()})
    assert not index(top / "in", top / "cases.duckdb").failed
    assert not export(top / "in", top / "sums.csv").failed
    assert not index(write(top / "random", random_orders(40)), top / "random.duckdb").failed
    return top


def added(rows, name="class", figure="total"):
    found = {}
    for row in (row for row in rows if Decimal(row[figure])):
        found[row[name]] = found.get(row[name], 0) + Decimal(row[figure])
    return found


@pytest.mark.parametrize("name", CASES)
def test_query_an_export_and_python_count_each_sum_once(top, name):
    expected = {label: Decimal(total) for label, total in CASES[name][1].items()}
    for selecting in ({}, {"status": "Mentioned"}):
        conditions = Conditions(court=f"({name})", **selecting)
        assert added(totals(top / "cases.duckdb", "class", conditions)) == expected
        assert sum(row["total"] for row in totals(top / "cases.duckdb", "court", conditions)) == sum(expected.values())
    with (top / "sums.csv").open(encoding="utf-8-sig") as file:
        assert added((row for row in csv.DictReader(file) if row["court"] == f"({name})"), figure="counted") == expected
    [judgment] = read(top / f"in/{name}.xml")
    assert sum(found.counted for found in distinct_sums(judgment)) == sum(expected.values())


@pytest.mark.parametrize(
    ("name", "conditions", "sums", "total"),
    [
        ("two-classes", {"amount": "Costs"}, 2, 1000),
        ("two-classes", {"amount": "CourtFee"}, 1, 200),
        ("two-classes", {"amount": ">900 GBP"}, 2, 1000),
        ("two-classes", {"amount": "<900 GBP"}, 2, 1000),
        ("two-classes", {"amount": "<300 GBP"}, 1, 200),
        ("two-classes", {"role": "Holding"}, 2, 1000),
        ("two-classes", {"role": "Holding", "amount": "CourtFee"}, 1, 200),
        ("one-class", {}, 1, 30),
        ("one-class", {"amount": "Debt<25 GBP"}, 2, 30),
        ("one-class", {"amount": ">15 GBP"}, 1, 30),
        ("equal-parts", {"role": "Fact", "amount": "=5 GBP"}, 2, 10),
        ("nested", {"where": "hasMultipleEnumeration=true"}, 3, 1500),
        ("range", {"amount": ">2500 GBP"}, 1, 2000),
    ],
)
def test_a_part_counts_where_its_total_is_not_selected(top, name, conditions, sums, total):
    [row] = totals(top / "cases.duckdb", "court", Conditions(court=f"({name})", **conditions))
    assert (row["sums"], row["total"]) == (sums, total)


def test_a_bound_still_finds_every_mention(top):
    for name, amount in [("range", "=3000 GBP"), ("one-class", "=10 GBP"), ("two-classes", "=1000 GBP")]:
        assert len(query(top / "cases.duckdb", Conditions(court=f"({name})", amount=amount))) == 1


FILTERS = [
    *({"status": name} for name in ("Claimed", "Ordered")),
    *({"amount": text} for text in ("Costs", ">250 GBP")),
    *({"role": "Holding"}, {"payer": "respondent"}, {"outcome": "Granted"}, {"total": "Sure"}, {"court": "Court 1"}),
    *({"date_from": "2021"}, {"cites": "Equality Act 2010"}, {"party": "Lukasz O'Hare"}, {"text": "UKSC"}),
    {"where": "hasMultipleEnumeration=true"},
]
PAIRS = [a | b for a, b in combinations(FILTERS, 2) if a.keys() != b.keys() and (a, b) != (FILTERS[0], FILTERS[5])]
"""Every two filters that go together. Only an award has a payer, and so no claim has."""


@pytest.mark.parametrize("pair", PAIRS, ids=str)
def test_groups_add_up_to_the_same_and_a_class_is_the_same_as_a_condition(top, pair):
    def rows(by, **more):
        return totals(top / "random.duckdb", by, Conditions(**pair, **more))

    def whole(found):
        return added(found, "currency"), added(found, "currency", "sums")

    by_class = rows("class")
    assert by_class
    assert whole(rows("court")) == whole(rows(["division", "year", "judgment"])) == whole(by_class)
    if "amount" not in pair:
        costs = [row for row in by_class if row["class"] in ("Costs", "LegalCosts", "CourtFee")]
        assert whole(rows("court", amount="Costs")) == whole(costs)


def test_the_stored_count_is_that_of_selecting_every_mention(top):
    every = Conditions(role=["Holding", "Issue", "Fact"])
    stored, selected = (totals(top / "random.duckdb", ["judgment", "class"], each) for each in (None, every))
    assert [row | {"adds": ""} for row in stored] == [row | {"adds": ""} for row in selected]
