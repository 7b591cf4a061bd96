"""Writing figures into Markdown, and comparing two versions of a page.

A table stands between the lines `<!-- NAME -->` and `<!-- /NAME -->`. A figure in prose is followed by its source,
as in `0.76<!--awards/en:found-->`, and keeps its number of decimals.
"""

import re
from decimal import Decimal
from itertools import zip_longest

from benchmarks.outside import MeasurementError

_TABLE = re.compile(r"^(<!-- ([\w-]+) -->\n).*?^(<!-- /\2 -->)$", re.DOTALL | re.MULTILINE)
_FIGURE = re.compile(r"\d[\d,]*(?:\.(\d+))?(<!--(\S+?):(\S+?)-->)")
_DECIMAL = re.compile(r"(\d+\.\d+)")


def rewritten(text, tables, record):
    """The text with the record's figures. It must have a place for each of the tables, and for no other."""
    if (places := sorted(found[2] for found in _TABLE.finditer(text))) != sorted(tables):
        raise MeasurementError(f"the page marks the tables {places}, and should mark {sorted(tables)}")

    def figure(found):
        decimals, source, name, key = found.groups("")
        if key not in record.get(name, {}):
            raise MeasurementError(f"{source} names no recorded figure")
        return f"{record[name][key]:,.{len(decimals)}f}{source}"

    text, count = _FIGURE.subn(figure, text)
    if count != len(re.findall(r"<!--\S", text)):
        raise MeasurementError("a figure's source must follow its number directly, as in 0.76<!--awards/en:found-->")
    return _TABLE.sub(lambda found: f"{found[1]}\n{_markdown(tables[found[2]])}\n{found[3]}", text)


def differences(written, measured):
    """The pairs of lines that differ by more than one in a decimal's last digit, which may vary between machines."""
    pairs = zip_longest(written.splitlines(), measured.splitlines(), fillvalue="")
    return [pair for pair in pairs if not _agree(*pair)]


def _agree(one, other):
    one, other = _DECIMAL.split(one), _DECIMAL.split(other)
    numbers = zip(map(Decimal, one[1::2]), map(Decimal, other[1::2]), strict=True)
    return one[::2] == other[::2] and all(abs(a - b).scaleb(-b.as_tuple().exponent) <= 1 for a, b in numbers)


def _markdown(rows):
    head, *body = (" ".join(f"| {' | '.join(row)} |".split()) for row in rows)
    return "".join(f"{line}\n" for line in (head, "|---" * len(rows[0]) + "|", *body))
