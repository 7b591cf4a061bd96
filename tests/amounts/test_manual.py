"""The manual's examples of amounts and of a pattern file."""

import pytest

from akn_annotator import Annotator, Settings, UsageError
from tests.amounts.reading import values
from tests.manual import blocks, table

[FIRST_FILE] = blocks("extend", "json")
# Further cases of the rules that the manual states, in the form of its table.
FURTHER = [
    ("en gb", "£1.5m", "1500000 GBP"),
    ("en gb", "EUR 57 874 768.30", "57874768.3 EUR"),
    ("en gb", "3/4 of a million pounds", "750000 GBP"),
    ("en gb", "50p", "0.5 GBP"),
    ("en gb", "£5 10s 6d", "5.525 GBP"),
    ("en in", "Rs.1,25,000/-", "125000 INR"),
    ("it it", "€ 194,33 (centonovantaquattro/33)", "194.33 EUR"),
    ("it it", "un milione e 200.000 euro", "1200000 EUR"),
    ("de de", "2,5 Mio. Euro", "2500000 EUR"),
    ("de ch", "Fr. 2'000.--", "2000 CHF"),
    ("fr fr", "quatre-vingt-dix mille euros", "90000 EUR"),
    ("es ar", "PESOS DOS MIL CON 52/100", "2000.52 ARS"),
    ("pt br", "R$ 1.500,00 (mil e quinhentos reais)", "1500 BRL"),
    ("pt pt", "1.500$50", "1500.5 PTE"),
    ("it it", "euro 7,851,45", "7851.45 EUR"),
    ("es mx", "$4,125", "4125 MXN"),
    ("it it", "euro 210,000", "210000 EUR"),
    ("en gb", "£1, 250,000", "1250000 GBP"),
    ("de at", "S 1,234.567", "1234567 ATS"),
    ("en gb", "€1.500 and €4.000", "1500 EUR; 4000 EUR"),
    ("en gb", "£45, 250 for it", "? GBP"),
    ("it it", "EUR 700.00,00", "? EUR"),
    ("de de", "2 Mio. 300.000 €", "? EUR"),
    ("en gb", "£3 milion", "? GBP"),
    ("en gb", "£3 4s 1d", "? GBP"),
    ("en gb", "500 francs", "?"),
    ("en gb", "$8,000", "8000 USD"),
    ("en lc", "$8,000", "8000 XCD"),
    ("en ca", "All sums are in US dollars. He paid $8,000.", "8000 USD"),
    ("en ca", "Costs are $8,000. The fare was US$900.", "8000 CAD; 900 USD"),
    ("en ie", "£8,000", "8000 GBP"),
    ("en gi", "£8,000", "8000 GIP"),
    ("it it", "£ 90.000", "90000 ITL"),
    ("fr ci", "50 000 francs", "50000 XOF"),
    ("en za", "R500", "500 ZAR"),
    ("en gb", "R500", ""),
    ("en gb", "between £1.7 and £1.9 million", "1700000 GBP; 1900000 GBP"),
    ("en gb", "from £10 to £2 million", "10 GBP; 2000000 GBP"),
    ("en gb", "£30 to £40,000", "? GBP; 40000 GBP"),
    ("en us", "five to fifty thousand dollars", "? USD; 50000 USD"),
    ("en gb", "£2, £3 or £4 million", "? GBP; 3000000 GBP; 4000000 GBP"),
    ("en gb", "paid £200 to 300 employees", "200 GBP"),
    ("it it", "da 500 a 1.000 euro", "500 EUR; 1000 EUR"),
    ("en gb", "the Euro 5 standard", ""),
    ("en gb", "£'000", ""),
    ("en us", "SCR 22.17", ""),
    ("en gb", "a few hundred pounds", ""),
    ("it it", "L. 241/1990", ""),
    ("it it", "importo di 24.654,23", ""),
    ("el gr", "1.113.349,12 ευρώ", "1113349.12 EUR"),
    ("el gr", "2.700 ευρώ", "? EUR"),
    ("el gr", "€ 5 εκατομμύρια", "? EUR"),
]


@pytest.mark.parametrize(("where", "text", "marks"), [*table("results", "Language, country"), *FURTHER])
def test_a_row_of_the_table(where, text, marks):
    assert values(text, *where.split()) == marks


def test_the_first_file(tmp_path):
    (path := tmp_path / "weights.json").write_text(FIRST_FILE)
    assert values("Two and a half kilos", patterns=[path]) == values("2,5 chili", "it", patterns=[path]) == "2500 gram"


def test_a_mistake_is_named_with_its_place(tmp_path):
    (path := tmp_path / "weights.json").write_text(FIRST_FILE.replace("{{unit}}", "{{unti}}"))
    with pytest.raises(UsageError) as caught:
        Annotator(Settings(patterns=path))
    assert str(caught.value) == f"{path}: patterns[0].match: the part unti is not defined; did you mean unit?"
