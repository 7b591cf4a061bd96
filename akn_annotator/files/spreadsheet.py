"""Reading CSV as people and spreadsheets save it, and writing CSV whose text is never run as a formula."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from decimal import Decimal
from itertools import chain, islice
from pathlib import Path
from typing import TextIO

from ..errors import InputError
from .rows import Origin, Row
from .writing import written_whole

_SEPARATORS = ",;\t"
_TITLE_ROWS = 50
_LONGEST_CELL = 2**31 - 1
# Leading apostrophes are matched too, so that adding one on writing and removing it on reading is lossless.
FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@])")


def read_rows(path: str | Path, columns: Collection[str], aliases: Mapping[str, str] | None = None) -> Iterator[Row]:
    """The rows below the header, which is the first row that has all of `columns`. Raises InputError.

    `aliases` gives the column that another heading stands for.
    """
    records, names = _open(path, columns, aliases or {})
    for line, cells in records:
        if any(cell.strip() for cell in cells[len(names) :]):
            raise InputError("the row has more cells than the header; quote cells that hold the separator", path, line)
        if any(cell.strip() for cell in cells):
            fields = {name: _unguarded(cell) for name, cell in zip(names, cells, strict=False) if name}
            yield Row(fields, Origin(str(path), line))


def has_columns(path: str | Path, columns: Collection[str], aliases: Mapping[str, str] | None = None) -> bool:
    """Whether `read_rows` would find its header."""
    try:
        _open(path, columns, aliases or {})
    except InputError:
        return False
    return True


def _open(
    path: str | Path, columns: Collection[str], aliases: Mapping[str, str]
) -> tuple[Iterator[tuple[int, list[str]]], list[str]]:
    """Find the header by trying each separator. Return the records after it, and the column names."""
    text = _read_text(path)
    declared = re.match(r'"?sep=(.)', text, re.IGNORECASE)
    missing = list(columns)
    for separator in (declared[1] if declared else "") + _SEPARATORS:
        records = _records(text, separator, path)
        for line, cells in _openings(records):
            names = [re.sub(r"[\s-]+", "_", cell.strip().casefold()) for cell in cells]
            names = [name if aliases.get(name) in names else aliases.get(name, name) for name in names]
            missing = min(missing, [column for column in columns if column not in names], key=len)
            if not missing:
                if twice := next((name for name in names if name and names.count(name) > 1), None):
                    raise InputError(f"two columns are called {twice}; rename or remove one", path, line)
                return records, names
    cause = f"no header row names {', '.join(missing)}" if text.strip() else "the file is empty"
    raise InputError(f"{cause}; these columns are needed: {', '.join(columns)}", path)


def _read_text(path: str | Path) -> str:
    try:
        data = Path(path).read_bytes()
        return data.decode("utf-8-sig")
    except OSError as error:
        raise InputError(f"cannot read the file: {error.strerror}", path) from error
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError('the file is not UTF-8 text; save it again as "CSV UTF-8"', path, line) from error


def _openings(records: Iterator[tuple[int, list[str]]]) -> Iterator[tuple[int, list[str]]]:
    # With the wrong separator, quoted cells fail to parse. The caller then tries the next one.
    with suppress(InputError):
        yield from islice(records, _TITLE_ROWS)


def _records(text: str, separator: str, path: str | Path) -> Iterator[tuple[int, list[str]]]:
    csv.field_size_limit(_LONGEST_CELL)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        cause = f'a quoted cell does not end where it should ({error}); inside quotes, write " as ""'
        raise InputError(cause, path, line) from error


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def csv_cell(value: object) -> str:
    """Format one cell, with an apostrophe before a formula. It quotes as `csv` does, which is slow on long texts."""
    if isinstance(value, str):
        text = f"'{value}" if FORMULA.match(value) else value
    else:
        text = "" if value is None else f"{value:f}" if isinstance(value, Decimal) else str(value)
    if '"' in text:
        return '"' + text.replace('"', '""') + '"'
    return f'"{text}"' if "," in text or "\n" in text or "\r" in text else text


def csv_line(cells: Iterable[object]) -> str:
    """Format one row. A lone empty cell is quoted, since readers skip an empty line."""
    texts = list(map(csv_cell, cells))
    return '""\r\n' if texts == [""] else f"{','.join(texts)}\r\n"


def write_rows(stream: TextIO, header: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    """Write CSV, with an apostrophe before text that looks like a formula. Pass numbers as numbers; None is empty."""
    append_rows(stream, chain([header], rows))


def append_rows(stream: TextIO, rows: Iterable[Iterable[object]]) -> None:
    stream.writelines(map(csv_line, rows))


def save_rows(path: str | Path, header: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    """Write a whole CSV file, with the byte-order mark that Excel needs to read it as UTF-8."""
    with written_whole(Path(path)) as file, io.TextIOWrapper(file, "utf-8-sig", newline="") as stream:
        write_rows(stream, header, rows)
