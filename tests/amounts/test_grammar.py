"""Write a random sum in a random form and read it back; damage it, and find the right value or none."""

import re
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from akn_amounts.sums.shortcuts import Shortcuts
from tests.amounts.reading import found
from tests.amounts.writing import IN_WORDS


class Style(NamedTuple):
    country: str
    frame: str
    point: str
    group_marks: list[str]
    multipliers: dict[str, int]
    forms: dict[str, str]
    """Forms for digits, with their currencies. The first is also used for words."""
    cents: str
    hedges: list[str]


STYLES = {
    "en": Style(
        "gb",
        "The court awarded {} in all.",
        ".",
        [",", " ", "'"],
        {" million": 10**6, "m": 10**6, "bn": 10**9, "k": 1000, " crores": 10**7},
        {"{} euros": "EUR", "£{}": "GBP", "US$ {}": "USD", "EUR {}": "EUR", "{} Swiss francs": "CHF", "{} PLN": "PLN"},
        "{} euros and {} cents",
        ["odd", "or so", "roughly", "(sic)", "something"],
    ),
    "it": Style(
        "it",
        "Condanna al pagamento di {} oltre interessi.",
        ",",
        [".", " "],
        {" milioni": 10**6, "mila": 1000, " mld": 10**9},
        {"{} euro": "EUR", "€ {}": "EUR", "€.{}": "EUR", "euro {}": "EUR", "{}€": "EUR", "lire {}": "ITL"},
        "{} euro e {} centesimi",
        ["circa", "(sic)", "pressappoco"],
    ),
    "de": Style(
        "de",
        "Er wird verurteilt, {} nebst Zinsen zu zahlen.",
        ",",
        [".", " "],
        {" Millionen": 10**6, " Mio": 10**6, " Mrd": 10**9},
        {"{} Euro": "EUR", "{} €": "EUR", "EUR {}": "EUR", "{} DM": "DEM", "{} US-Dollar": "USD", "CHF {}": "CHF"},
        "{} Euro und {} Cent",
        ["rund", "(sic)", "ungefähr"],
    ),
    "fr": Style(
        "fr",
        "Condamne la société à payer {} au titre des frais.",
        ",",
        [" ", "."],
        {" millions": 10**6, " milliards": 10**9, " Mds": 10**9},
        {"{} euros": "EUR", "{} €": "EUR", "{} francs suisses": "CHF", "{} FCFA": "XOF", "EUR {}": "EUR"},
        "{} euros et {} centimes",
        ["environ", "(sic)", "approximativement"],
    ),
    "es": Style(
        "ar",
        "Condena a pagar {} más intereses.",
        ",",
        ["."],
        {" millones": 10**6, " mil": 1000},
        {"{} dólares": "USD", "$ {}": "ARS", "U$S {}": "USD", "{} euros": "EUR", "{} pesos chilenos": "CLP"},
        "{} dólares con {} centavos",
        ["aproximadamente", "(sic)", "quizás"],
    ),
    "pt": Style(
        "br",
        "Condeno o réu a pagar {} ao autor.",
        ",",
        [".", " "],
        {" milhões": 10**6, " mil": 1000, " bilhões": 10**9},
        {"{} euros": "EUR", "R$ {}": "BRL", "€ {}": "EUR", "{} reais": "BRL", "US$ {}": "USD"},
        "{} euros e {} cêntimos",
        ["aproximadamente", "(sic)", "talvez"],
    ),
}
each_language = pytest.mark.parametrize("language", STYLES)
WHOLE = st.integers(2, 999) | st.integers(2, 10**6) | st.integers(2, 10**12 - 1)
CENTS = st.integers(1, 99)


def read(text, language):
    style = STYLES[language]
    return [(words, poi.value, poi.currency) for words, poi in found(style.frame.format(text), language, style.country)]


@st.composite
def figures(draw, language):
    """A figure, perhaps with cents or a multiplier, and its value."""
    style = STYLES[language]
    multiplier = draw(st.sampled_from(["", "", *style.multipliers]))
    whole, cents = draw(st.integers(1, 999) if multiplier else WHOLE), draw(st.none() | CENTS)
    text = f"{whole:,}".replace(",", draw(st.sampled_from(style.group_marks)))
    text += f"{style.point}{cents:02}" if cents else ""
    return text + multiplier, (whole + Decimal(cents or 0) / 100) * style.multipliers.get(multiplier, 1)


@each_language
@given(st.data())
def test_digits_read_back(language, data):
    figure, value = data.draw(figures(language))
    form, currency = data.draw(st.sampled_from(list(STYLES[language].forms.items())))
    assert read(form.format(figure), language) == [(form.format(figure), value, currency)]


@each_language
@given(WHOLE, st.none() | CENTS, st.sampled_from([str, str.upper, str.title]))
def test_words_read_back(language, whole, cents, case):
    style, write = STYLES[language], IN_WORDS[language]
    form, currency = next(iter(style.forms.items()))
    text = case(style.cents.format(write(whole), write(cents)) if cents else form.format(write(whole)))
    assert read(text, language) == [(text, whole + Decimal(cents or 0) / 100, currency)]


@each_language
@given(WHOLE, WHOLE, st.booleans())
def test_a_repetition_must_agree(language, figure, other, words_lead):
    style = STYLES[language]
    form, currency = next(iter(style.forms.items()))
    digits = form.format(f"{figure:,}".replace(",", style.group_marks[0]))
    for repeated in (figure, other):
        words = form.format(IN_WORDS[language](repeated))
        text = f"{words} ({digits})" if words_lead else f"{digits} ({words})"
        assert read(text, language) == [(text, figure if repeated == figure else None, currency)]


STRAYS = ["#", "*", "~", "_", "|", "^", "¬"]


def damages(number, style):
    """Yield the ways to damage a number that leave a trace. A changed digit, say, would be another good number."""
    for mark in re.finditer(r"(?<=\d)[.,'](?=\d)", number):
        for new in (f"{mark[0]} ", f" {mark[0]}", mark[0] * 2, *(mark[0] + stray for stray in STRAYS)):
            yield mark.span(), new
        yield from ((mark.span(), new) for new in (";", ":", "`", "°"))
    for inside in re.finditer(r"(?<=\d)(?=\d)", number):
        yield from ((inside.span(), new) for new in (*STRAYS, "l", "O"))
    for group in re.finditer(r"(?<=[.,']\d)(?=\d\d)", number):
        yield group.span(), " "
    for blank in re.finditer(r" (?=[^\W\d]{3})", number):
        yield from ((blank.span(), f" {hedge} ") for hedge in style.hedges)
        yield from ((blank.span(), new) for stray in STRAYS for new in (f"{stray} ", f" {stray}"))
    for word in re.finditer(r"[^\W\d]{7,}", number):
        for at in range(word.start() + 1, word.end() - 1):
            yield from [((at, at + 1), ""), ((at, at), number[at]), ((at, at + 2), number[at + 1] + number[at])]


def assert_right_or_none(data, language, number, value, form):
    ways = list(damages(number, STYLES[language]))
    for (start, end), new in data.draw(st.lists(st.sampled_from(ways), min_size=4, max_size=4)) if ways else ():
        text = form.format(number[:start] + new + number[end:])
        assert {mark[1] for mark in read(text, language)} <= {value, None}, text


@each_language
@given(st.data())
def test_damaged_digits_are_right_or_have_no_value(language, data):
    figure, value = data.draw(figures(language))
    assert_right_or_none(data, language, figure, value, data.draw(st.sampled_from(list(STYLES[language].forms))))


@each_language
@given(WHOLE, st.data())
def test_damaged_words_are_right_or_have_no_value(language, whole, data):
    assert_right_or_none(data, language, IN_WORDS[language](whole), whole, next(iter(STYLES[language].forms)))


PIECES = (
    "£|$|€|EUR|Rs|R|L.|Fr.|euro|lire|pounds|dollars|pesos|francs|cents|p|s|d|0|1|5|12|000|00|999|2019|1,500|2.500,50|"
    + "9" * 29
    + "|.|,|'|·|-|−|/|=|(|)|½|⅓|²| | | |\n|and|to|between|a|half|one|twenty|hundred|thousand|million|trillion|point|m|k"
    "|e|da|di|mille|mila|milioni|cento|mezzo|virgola|centesimi|und|halb|Mio.|et|cent|con|mil|y|costs|O|ſ|İ|K|٣"
).split("|")
NOISE = st.lists(st.sampled_from(PIECES) | st.sampled_from([f"{piece} " for piece in PIECES]), max_size=30).map("".join)
PLACES = st.sampled_from(
    [("en", "za"), ("en", "in"), ("el", "gr"), *((key, each.country) for key, each in STYLES.items())]
)


@given(NOISE, PLACES)
def test_noise_gives_only_sound_marks(text, place):
    marks = found(text, *place)
    assert all(first.end <= second.start for (_, first), (_, second) in pairwise(marks))
    for words, poi in marks:
        assert words.strip() and "\n" not in words
        assert poi.value is None or (poi.currency and poi.value.is_finite() and abs(poi.value.adjusted()) < 100)


@given(st.sampled_from(["£1,500", "€ 2.500,50", "$3m", "EUR 40", "£7 million", "euro 1.250", "Euro 40"]), NOISE, PLACES)
def test_the_shortcut_changes_nothing(start, rest, place):
    quick = found(f"{start} {rest}", *place)
    with patch.object(Shortcuts, "plain_number", return_value=None):
        assert found(f"{start} {rest}", *place) == quick
