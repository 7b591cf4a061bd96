from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from akn_annotator import read
from akn_annotator.corpus import EURO_RATES, comparable, distinct_sums
from tests.corpus.support import annotated


@pytest.mark.parametrize(
    ("value", "currency", "expected"),
    [
        ("1936.27", "ITL", ("1.00", "EUR")),
        ("1000000", "ITL", ("516.46", "EUR")),
        ("100", "DEM", ("51.13", "EUR")),
        ("100", "IEP", ("126.97", "EUR")),
        ("0.125", "GBP", ("0.125", "GBP")),
    ],
)
def test_only_former_euro_currencies_are_converted(value, currency, expected):
    assert tuple(map(str, comparable(Decimal(value), currency))) == expected


@given(st.integers(0, 10**40), st.sampled_from(sorted(EURO_RATES)))
def test_conversion_rounds_the_exact_quotient_half_up(value, currency):
    cents = int(Fraction(value) / Fraction(EURO_RATES[currency]) * 100 + Fraction(1, 2))
    assert Fraction(comparable(Decimal(value), currency)[0]) == Fraction(cents, 100)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("CourtFee EUR 500, CourtFee EUR 500.00", ["CourtFee 500 EUR x2"]),
        ("Equity EUR 500, Disservice EUR 500, JudiciaryAct EUR 500", ["Disservice 500 EUR x3"]),
        ("Sanction EUR 500, CourtFee EUR 500", ["Sanction 500 EUR x1", "CourtFee 500 EUR x1"]),
        ("CourtFee EUR 500, CourtFee GBP 500", ["CourtFee 500 EUR x1", "CourtFee 500 GBP x1"]),
        ("CourtFee EUR 500, CourtFee EUR 500.01", ["CourtFee 500 EUR x1", "CourtFee 500.01 EUR x1"]),
        ("Image ITL 1000000, Image EUR 516.46", ["Image 516.46 EUR x2"]),
        ("Image ITL 1000000, Image EUR 516.45", ["Image 516.45 EUR x2"]),
        ("Image ITL 1000000, Credit EUR 516", ["Credit 516 EUR x2"]),
        ("Image ITL 1000000, Image ITL 1000020", ["Image 516.46 EUR x1", "Image 516.47 EUR x1"]),
        ("Image ITL 1000, Image EUR 1", ["Image 0.52 EUR x1", "Image 1 EUR x1"]),
        ("Sanction months 18, Sanction EUR ?", []),
    ],
)
def test_each_sum_counts_once(text, expected):
    [judgment] = read(annotated(text))
    found = [f"{s.concept.name} {s.value} {s.currency} x{len(s.mentions)}" for s in distinct_sums(judgment)]
    assert found == expected
