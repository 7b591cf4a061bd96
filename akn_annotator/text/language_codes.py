"""The ISO 639 codes of languages, and the other ways in which files write them."""

import re
from functools import lru_cache

UNKNOWN = "und"

# ISO 639-1, then the other ways that files spell it.
_SPELLINGS = """
af afr; ar ara; bg bul; bs bos; ca cat; cs ces cze; cy cym wel; da dan; de deu ger german; el ell gre greek;
en eng english; es spa spanish; et est; eu eus baq; fi fin; fr fra fre french; ga gle; gl glg; he heb; hi hin;
hr hrv; hu hun; id ind; is isl ice; it ita italian italiano; ja jpn; ko kor; lb ltz; lt lit; lv lav; mk mkd mac;
mt mlt; nb nob; nl nld dut; no nor; pl pol; pt por; ro ron rum; ru rus; sk slk slo; sl slv; sq sqi alb; sr srp;
sv swe; sw swa; tr tur; uk ukr; zh zho chi"""
_CODES = {spelling: row.split()[0] for row in _SPELLINGS.split(";") for spelling in row.split()}


@lru_cache(64)
def language_code(spelling: str) -> str:
    """Normalise a language's code or name: `eng`, `EN` and `en-GB` give `en`. `und` and the like give ""."""
    code = re.split("[-_@]", spelling.strip().lower())[0]
    return "" if code in (UNKNOWN, "mul", "mis", "zxx") else _CODES.get(code, code)


def three_letters(code: str) -> str:
    """The ISO 639-2 code for a language's shorter one, as Akoma Ntoso writes it."""
    return next((spelling for spelling, own in _CODES.items() if own == code and len(spelling) == 3), code or UNKNOWN)


def is_code(language: str) -> bool:
    """Whether this is a language code of two or three letters, or empty."""
    return bool(re.fullmatch("([a-z]{2,3})?", language))
