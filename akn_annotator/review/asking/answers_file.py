"""The corrections file that gets a model's answers. It only grows, and is whole after each answer."""

import io
import os
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from ...errors import InputError, UsageError
from ...files.collection import Member
from ...files.spreadsheet import append_rows, has_columns, read_rows, save_rows
from ...files.writing import claim, is_locked_elsewhere, remove_leftovers
from ...marks.corrections import Correction
from .. import form
from ..corrections_file import read_corrections
from ..rows import FormRow, header
from .requests import RequestId


class Answered:
    """The places that a corrections file has a decision on, each with who made it."""

    def __init__(self, corrections: Sequence[Correction] = ()) -> None:
        self._reviewers: dict[object, set[str]] = defaultdict(set)
        self._responses = {(c.collection, c.file, c.made.split(" ")[-1], c.reviewer) for c in corrections}
        for each in corrections:
            own = self._reviewers[each.collection, each.file, each.place]
            (own.discard if each.withdraw else own.add)(each.reviewer)

    def __bool__(self) -> bool:
        return bool(self._reviewers)

    def by(self, member: Member, place: Correction) -> set[str]:
        """The names of the models that answered, and "" if a person decided."""
        keys = ((collection, form.file_cell(member.file), place.place) for collection in ("", member.collection))
        return {name for key in keys for name in self._reviewers.get(key, ())}

    def has(self, member: Member, request: RequestId, model: str) -> bool:
        """Whether the file has rows from this model's response to this request."""
        file = form.file_cell(member.file)
        return any((each, file, request.word, model) in self._responses for each in ("", member.collection))


class AnswersFile:
    """Raises UsageError at once if answers cannot be added to the file."""

    def __init__(self, path: Path, *, overwrite: bool) -> None:
        self._path, self._is_kept = path, path.is_file() and has_columns(path, form.COLUMNS)
        claim(path, lambda _: self._is_kept, overwrite=overwrite)
        self.answered = Answered(read_corrections(path) if self._is_kept else ())
        self._file: BinaryIO | None = None
        self._columns: list[str] = []
        self._shared: Collection[str] = ()

    @contextmanager
    def opened(self, width: int, shared: Collection[str]) -> Iterator[None]:
        """Make room for paragraphs of so many cells. The file's rows stay, however a spreadsheet has saved them."""
        path, self._shared = self._path, shared
        try:
            if path.is_file():
                with path.open("ab") as file:
                    self._lock(file)
            rows = [row.fields for row in read_rows(path, form.COLUMNS)] if self._is_kept else []
            self._columns = list(dict.fromkeys([*header(width), *(name for row in rows for name in row)]))
            remove_leftovers(path.parent)
            save_rows(path, self._columns, (map(row.get, self._columns) for row in rows))
            del rows
            self._file = path.open("ab", buffering=0)
        except InputError as error:
            raise UsageError(str(error)) from error
        except OSError as error:
            raise UsageError(f"{path}: cannot write the file: {error.strerror}") from error
        with self._file:
            self._lock(self._file)
            yield

    def _lock(self, file: BinaryIO) -> None:
        if is_locked_elsewhere(file):
            raise UsageError(f"{self._path}: another run is adding answers to it; wait for that, or write elsewhere")

    def add(self, rows: Sequence[FormRow]) -> None:
        """Add all of the rows or, raising OSError, none."""
        assert self._file
        text = io.StringIO(newline="")
        append_rows(text, (map(row.by_column(self._shared).get, self._columns) for row in rows))
        data, size = memoryview(text.getvalue().encode()), os.fstat(self._file.fileno()).st_size
        try:
            while data:
                data = data[self._file.write(data) :]
        except BaseException:
            self._file.truncate(size)
            raise
