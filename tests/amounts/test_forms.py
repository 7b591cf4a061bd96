"""Written forms of amounts, and things that only look like them. "?" is a mark without a value."""

from decimal import Decimal, localcontext

import pytest
from lxml import etree

from akn_annotator import annotate
from tests.amounts.reading import found, values
from tests.support import judgment

FORMS = {
    ("en", "gb"): """
        £5 to £10m => 5000000 GBP; 10000000 GBP
        £500 to £1 million => 500 GBP; 1000000 GBP
        from £10 to £2 million => 10 GBP; 2000000 GBP
        from US$3.5 to 1.5 billion => 3500000000 USD; 1500000000 USD
        £500k-1m => 500000 GBP; 1000000 GBP
        £1-5,000 => 1 GBP; 5000 GBP
        1 PLN, under section 4 CAD => 1 PLN
        two billion and five million dollars => 2005000000 USD
        £ five thousand => 5000 GBP
        1900 PLN, as valued in 2019 PLN => 1900 PLN
        £5-6,000 => 5000 GBP; 6000 GBP
        between £500 and 700. => 500 GBP; 700 GBP
        between 5 and 10 million dollars => 5000000 USD; 10000000 USD
        five to ten thousand pounds => 5000 GBP; 10000 GBP
        between two hundred and three hundred pounds => 200 GBP; 300 GBP
        paid £200 to 300 employees => 200 GBP
        £100 - 140 days => 100 GBP
        rose in 1992 to nine million dollars => 9000000 USD
        one and a half million pounds => 1500000 GBP
        a million and a half dollars => 1500000 USD
        a quarter of a million pounds => 250000 GBP
        one point five million euros => 1500000 EUR
        fifteen hundred dollars => 1500 USD
        five pounds and fifty pence => 5.5 GBP
        £2 1/2 million => 2500000 GBP
        £1 million 200 thousand => 1200000 GBP
        One Hundred and 50/100 Dollars ($100.50) => 100.5 USD
        Five Hundred ($500.00) Dollars => 500 USD
        EUR 1,508.31 (one thousand five hundred and eight euros) => 1508.31 EUR
        £5,000 (six thousand pounds) => ? GBP
        £9,0333 (nine thousand and thirty-three pounds) => 9033 GBP
        £600 (£500) => 600 GBP; 500 GBP
        £5 10s 6d => 5.525 GBP
        £3 4s. 1d. => ? GBP
        2.5p => 0.025 GBP
        $.05 => 0.05 USD
        a loss of -£500 => -500 GBP
        Costs -£500 => 500 GBP
        €1.234,56 => 1234.56 EUR
        €1.500 => ? EUR
        £1,25,000 => ? GBP
        £5,OOO => ? GBP
        £41 420 days => 41 GBP
        £500² => 500 GBP
        £5 M&S voucher => 5 GBP
        $5 MM => 5000000 USD
        $5,000 CAD => 5000 CAD
        5,000 Australian dollars => 5000 AUD
        500 Irish pounds => 500 IEP
        500 francs => ?
        CHF 20, and later 500 francs => 20 CHF; 500 CHF
        PHP 7 was used =>
        PHP 5,000 and PHP 70 => 5000 PHP; 70 PHP
        Article 41 EUR 500 => 500 EUR
        5,000 EUR 3 days later => 5000 EUR
        500 euros 2019 => 500 EUR
        £'000, £000, £m and £1,000s =>
        a few hundred pounds, millions of pounds =>
        He weighed 180 pounds. =>
        200 pounds of flour =>
        at 5p.m. on a 1080p screen =>
        [2001] 2 SCR 534; [2001] 1 ALL ER 5; 5 Eur. L. Rev. 3 =>
        Euro 2020, an EUR.1 certificate, 3 Rand Street =>
        in 1990 dollars =>
        R500 =>
        exhibits DM1 and JMD2, the NIS 2 Directive, 500 sterling silver spoons =>
        DM 5,000, or 6,000 DM => 5000 DEM; 6000 DEM
        CYP 55 and CYP 4 => 55 CYP; 4 CYP
        £5X,XXX => ? GBP
    """,
    ("en", "us"): """
        500 pounds =>
        500 pounds sterling => 500 GBP
        ten cents => 0.1 USD
        $12 3/8 => 12.375 USD
        a limit of $50,000.5 The insurer => 50000 USD
        $2,475.76.3 => 2475.76 USD
        $500 or 30 days => 500 USD
    """,
    ("en", "au"): "$5 and 20 dollars and US$7 => 5 AUD; 20 AUD; 7 USD",
    ("en", "pk"): "Rs. 500 => 500 PKR",
    ("en", "in"): """
        Rs.5000/-(Rupees five thousand only) => 5000 INR
        Rupees Five Lakhs Fifty Thousand => 550000 INR
        Rs 1.5 lakh crore => 1500000000000 INR
        Rs. 2, 38, 000 => 238000 INR
        Rs. 252-8-0 => 252.5 INR
        Rs. five thousand and six months => 5000 INR
    """,
    ("en", "za"): """
        R2 500,50 => 2500.5 ZAR
        between R2 and R3 million => 2000000 ZAR; 3000000 ZAR
        R1 took the R21 road, under GN R123 =>
    """,
    ("en", "ng"): "N500,000.00 => 500000 NGN",
    ("it", "it"): """
        euro 1.000,00 (diconsi euro mille/00) => 1000 EUR
        € 3.000 (duemila) => ? EUR
        da euro 258 a 2.065 => 258 EUR; 2065 EUR
        tra euro 1,5 e euro 2 milioni => 1500000 EUR; 2000000 EUR
        da lire centomila a un milione => 100000 ITL; 1000000 ITL
        euro 500 a 800 persone => 500 EUR
        un milione e mezzo di euro => 1500000 EUR
        1 milione e 200 mila euro => 1200000 EUR
        euro centottanta => 180 EUR
        ventitré euro => 23 EUR
        euro tremila e sei mesi di reclusione => 3000 EUR
        10 euro e 50 centesimi => 10.5 EUR
        € 5.334,OO => 5334 EUR
        € 1,500 => ? EUR
        € 1.000, 14 giorni dopo => 1000 EUR
        100 € 200 € => 100 EUR; 200 EUR
        il 12.3.2019 euro 500 => 500 EUR
        10 per cento euro 500 => 500 EUR
        5.000 dollari canadesi => 5000 CAD
        pari a Euro 5 => 5 EUR
        L. 50 milioni => 50000000 ITL
        L. 689 del 1981, L. 1.089/1939, DM 55/2014 =>
        un veicolo euro 4 della Euro 2000 s.r.l. =>
        espresso in euro. 3. Il motivo =>
        3 miliardi e 500 milioni di lire => 3500000000 ITL
        lire tre miliardi e cinquecento milioni => 3500000000 ITL
        in euro un importo =>
        gli articoli 20 e 21 CAD =>
    """,
    ("el", "gr"): """
        1.234,56 ευρώ => 1234.56 EUR
        1.500 € => ? EUR
        € 5 εκατομμύρια => ? EUR
        $500 =>
    """,
}
ROWS = [
    (*place, *map(str.strip, line.split("=>"))) for place, lines in FORMS.items() for line in lines.strip().splitlines()
]


@pytest.mark.parametrize(("language", "country", "text", "expected"), ROWS)
def test_form(language, country, text, expected):
    assert values(text, language, country) == expected


def test_a_mark_covers_the_currency_the_multiplier_and_the_repetition():
    text = "Pay £2-3 million, and five dollars ($5), today."
    assert [words for words, _ in found(text)] == ["£2", "3 million", "five dollars ($5)"]


def test_an_amount_never_runs_into_the_next_block():
    assert values("£5\nmillion\nEUR\n700") == "5 GBP"


def test_values_are_exact_whatever_the_callers_context():
    with localcontext(prec=3):
        [(_, poi)] = found("£123,456,789,012,345,678,901,234,567.891 million")
    assert poi.value == Decimal("123456789012345678901234567891000")


def test_a_language_without_patterns_is_noted():
    result = annotate(judgment("<p>Οφείλει 40.000 ευρώ.</p>", language="ell", country="gr"))
    assert etree.fromstring(result.xml).find(".//{*}quantity").get("normalized") == "40000"
    assert any("only unambiguous figures" in note for note in result.notes)


@pytest.mark.parametrize("language", ["en", "it", "el"])
@pytest.mark.parametrize("run", ["9", ".", "1.", "1,", "000 ", "one ", "mille", "million "])
def test_a_long_run_is_given_no_value(language, run):
    assert all(poi.value is None for _, poi in found(f"€1{run * 20_000}.5.5 €", language) if run[0] in "91")
    assert len(found(f"€ {run * 20_000} euro", language)) <= 2
