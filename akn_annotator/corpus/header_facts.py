"""Filling in, from a judgment's header, the facts that its metadata lacks. No file is changed."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, overload

from ..marks.judgment import Judgment
from ..text.document import Document, Party
from ..text.facts import Line
from ..text.header.reading import HeaderReader
from ..text.language_codes import UNKNOWN
from ..text.languages import Language, common_words, settle_language
from ..text.normalize import LINE_BREAK

_KINDS = {"title": "title", "court": "court", "date": "date", "parties": "party"}
"""The kind of fact that fills each field of the metadata."""
FIELDS = (*_KINDS, "country")


@dataclass(frozen=True)
class HeaderFacts:
    """Completes the metadata of judgments in these languages. It is small, since it is sent to workers."""

    languages: Mapping[str, Language]
    fields: Collection[str] = FIELDS
    """The fields to fill in. The header is read only as far as they need."""

    def complete(self, judgments: Sequence[Judgment]) -> list[Judgment]:
        return [self._completed(judgment) for judgment in judgments]

    def _completed(self, judgment: Judgment) -> Judgment:
        document = judgment.document
        own = document.metadata
        if own.is_converted or not self.fields or not (reader := self._reader_for(document)):
            return judgment
        given = vars(own) | {"title": "" if reader.is_generic_title(own.title) else own.title}
        lacking = [name for name in self.fields if not given[name]]
        # The country alone is not worth the reading.
        if not lacking or all(given[name] for name in _KINDS):
            return judgment
        header = reader.read(_Lines(document), wanted=[_KINDS[name] for name in lacking if name in _KINDS])
        found: dict[str, Any] = {
            "title": header.first("title"),
            "court": header.first("court"),
            "date": header.first("date"),
            "country": header.country,
            "parties": tuple(Party(fact.value, fact.side) for fact in header.all("party")),
        }
        # A title that names no case goes even if none is found, so that the file's name is shown in its place.
        filled = {name: found[name] for name in lacking if found[name] != vars(own)[name]}
        metadata = replace(own, **filled, from_header=frozenset(filled))
        return replace(judgment, document=replace(document, metadata=metadata))

    def _reader_for(self, document: Document) -> HeaderReader | None:
        code = document.language
        if code == UNKNOWN:
            code = settle_language("", document.text, _common_words(tuple(map(_key, self.languages.values()))))
        return _reader(*_key(self.languages[code])) if code in self.languages else None


def _key(language: Language) -> tuple[str, tuple[Path, ...]]:
    return language.code, tuple(language.folders)


@cache
def _reader(code: str, folders: tuple[Path, ...]) -> HeaderReader:
    return HeaderReader(Language(code, folders))


@cache
def _common_words(keys: tuple[tuple[str, tuple[Path, ...]], ...]) -> dict[str, str]:
    return common_words(Language(*key) for key in keys)


class _Lines(Sequence[Line]):
    """A document's blocks as lines, each made when it is asked for. A note is an empty line."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._starts, self._ends = document.block_spans.starts.tolist(), document.block_spans.ends.tolist()

    def __len__(self) -> int:
        return len(self._document.places)

    @overload
    def __getitem__(self, index: int) -> Line: ...
    @overload
    def __getitem__(self, index: slice) -> list[Line]: ...
    def __getitem__(self, index: int | slice) -> Line | list[Line]:
        if isinstance(index, slice):
            return [self[at] for at in range(len(self))[index]]
        document = self._document
        if document.places[index].inside == "note":
            return Line("")
        text = document.text[self._starts[index] : self._ends[index]]
        return Line(text.replace(LINE_BREAK, "\n"), document.numbers[index])
