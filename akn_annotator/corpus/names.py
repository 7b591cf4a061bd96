"""Names as people type them: without accents, capitals or the letters that their keyboard lacks."""

import unicodedata

PLAIN_LETTERS = {
    "ł": "l", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "ß": "ss", "æ": "ae", "œ": "oe", "þ": "th", "ς": "σ",
}  # fmt: skip
"""The small letters that Unicode does not take apart into a plain letter and an accent."""


class _Plain(dict[int, str]):
    """A table for `str.translate` that learns each character when it is first met."""

    def __missing__(self, code: int) -> str:
        signs = unicodedata.normalize("NFKD", chr(code)).lower()
        self[code] = "".join(PLAIN_LETTERS.get(sign, sign) for sign in signs if unicodedata.category(sign)[0] != "M")
        return self[code]


_PLAIN = _Plain()


def folded(text: str) -> str:
    """Return the text in small letters without accents. The report's `search.js` does the same to what is typed."""
    return text.translate(_PLAIN)


def folded_sql(text: str) -> str:
    """Return an SQL expression for `text` in small letters without accents."""
    sql = f"lower(strip_accents({text}))"
    for letter, plain in PLAIN_LETTERS.items():
        sql = f"replace({sql}, '{letter}', '{plain}')"
    return sql
