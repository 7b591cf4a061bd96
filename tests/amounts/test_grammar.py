"""Write a random value in a random form and read it back; read noise without harm."""

from decimal import Decimal
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from tests.amounts.reading import found

EN_SMALL = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
]
EN_TENS = ["", "", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
IT_SMALL = [
    "zero",
    "uno",
    "due",
    "tre",
    "quattro",
    "cinque",
    "sei",
    "sette",
    "otto",
    "nove",
    "dieci",
    "undici",
    "dodici",
    "tredici",
    "quattordici",
    "quindici",
    "sedici",
    "diciassette",
    "diciotto",
    "diciannove",
]
IT_TENS = ["", "", "venti", "trenta", "quaranta", "cinquanta", "sessanta", "settanta", "ottanta", "novanta"]


def english(n, joiner):
    for size, name in ((10**9, "billion"), (10**6, "million"), (1000, "thousand"), (100, "hundred")):
        if n >= size:
            rest = n % size
            tail = (joiner if rest < 100 else " ") + english(rest, joiner) if rest else ""
            return f"{english(n // size, joiner)} {name}{tail}"
    return EN_SMALL[n] if n < 20 else EN_TENS[n // 10] + (f"-{EN_SMALL[n % 10]}" if n % 10 else "")


def italian(n):
    for size, one, many in (
        (10**9, "unmiliardo", "miliardi"),
        (10**6, "unmilione", "milioni"),
        (1000, "mille", "mila"),
        (100, "cento", "cento"),
    ):
        if n >= size:
            head, tail = one if n // size == 1 else italian(n // size) + many, italian(n % size) if n % size else ""
            return (head[:-1] if size == 100 and tail.startswith("ottant") else head) + tail
    if n < 20:
        return IT_SMALL[n]
    return IT_TENS[n // 10][: -1 if n % 10 in (1, 8) else None] + (IT_SMALL[n % 10] if n % 10 else "")


def read_back(text, language):
    frame = {"en": "The court awarded {} in all.", "it": "Condanna al pagamento di {} oltre interessi."}[language]
    return [(words, poi.value, poi.currency) for words, poi in found(frame.format(text), language, "")]


WHOLE = st.integers(1, 999) | st.integers(1, 10**6) | st.integers(1, 10**12 - 1)
CENTS = st.none() | st.integers(0, 99)
# For each language: the decimal mark, the marks between groups, the multipliers, and forms with their currencies.
WRITING = {
    "en": (
        ".",
        ["", ",", " ", "'"],
        {"": 1, " million": 10**6, "m": 10**6, "bn": 10**9, "k": 1000, " crores": 10**7},
        {"£{}": "GBP", "US$ {}": "USD", "EUR {}": "EUR", "{} euros": "EUR", "{} Swiss francs": "CHF", "{} PLN": "PLN"},
    ),
    "it": (
        ",",
        ["", ".", " "],
        {"": 1, " milioni": 10**6, "mila": 1000, " mld": 10**9},
        {"€ {}": "EUR", "€.{}": "EUR", "euro {}": "EUR", "{} euro": "EUR", "{}€": "EUR", "lire {}": "ITL"},
    ),
}


@given(st.sampled_from(sorted(WRITING)), WHOLE, CENTS, st.data())
def test_digits_read_back(language, whole, cents, data):
    point, group_marks, multipliers, forms = WRITING[language]
    mark, multiplier, form = (data.draw(st.sampled_from(list(each))) for each in (group_marks, multipliers, forms))
    text = form.format(f"{whole:,}".replace(",", mark) + ("" if cents is None else f"{point}{cents:02}") + multiplier)
    value = (whole + Decimal(cents or 0) / 100) * multipliers[multiplier]
    assert read_back(text, language) == [(text, value, forms[form])]


@given(WHOLE, st.sampled_from([" ", " and "]), st.sampled_from([str.lower, str.upper, str.title]))
def test_english_words_read_back(whole, joiner, case):
    text = case(f"{english(whole, joiner)} dollars")
    assert read_back(text, "en") == [(text, whole, "USD")]


@given(WHOLE, CENTS, st.sampled_from(["euro {}", "{} euro"]))
def test_italian_words_read_back(whole, cents, form):
    text = form.format(italian(whole) + ("" if cents is None else f"/{cents:02}"))
    assert read_back(text, "it") == [(text, whole + Decimal(cents or 0) / 100, "EUR")]


@given(WHOLE, WHOLE)
def test_a_repetition_in_words_must_agree(figure, words):
    for repeated in (figure, words):
        text = f"£{figure:,} ({english(repeated, ' and ')} pounds)"
        assert read_back(text, "en") == [(text, figure if repeated == figure else None, "GBP")]


PIECES = (
    "£|$|€|EUR|Rs|R|L.|euro|lire|pounds|dollars|francs|cents|p|s|d|0|1|5|12|000|00|999|2019|"
    + "9" * 29
    + "|.|,|'|·|-|−"
    "|/|=|(|)|½|⅓|²| | | |\n|and|to|between|a|half|one|twenty|hundred|thousand|million|trillion|point|m|k|e|da|di"
    "|mille|mila|milioni|cento|mezzo|virgola|centesimi|O|ſ|İ|K|٣"
).split("|")


@given(
    st.lists(st.sampled_from(PIECES) | st.sampled_from([f"{piece} " for piece in PIECES]), max_size=30),
    st.sampled_from([("en", "gb"), ("en", "za"), ("en", "in"), ("it", "it"), ("el", "gr")]),
)
def test_noise_gives_only_sound_marks(pieces, place):
    marks = found("".join(pieces), *place)
    assert all(first.end <= second.start for (_, first), (_, second) in pairwise(marks))
    for words, poi in marks:
        assert words.strip() and "\n" not in words
        assert poi.value is None or (poi.currency and poi.value.is_finite() and abs(poi.value.adjusted()) < 100)
