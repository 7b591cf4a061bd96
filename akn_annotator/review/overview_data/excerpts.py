"""What a row of the overview shows of a mention: its words in their sentence, and how far to trust its label."""

from typing import NamedTuple

from ...marks.judgment import REVIEW, Judgment, Mark, is_reviewed, reviewer_of
from ..markup import mark_anchor, sentence_anchor

_CONTEXT = 140
"""The most characters of its sentence that are kept on each side of a mention."""


class Excerpt(NamedTuple):
    anchor: str
    """The id of the place in the judgment's page."""
    before: str = ""
    words: str = ""
    after: str = ""


def standing(confidence: float | None, by: str) -> str:
    """Say who vouches for a label. "Reviewed" is kept for a person."""
    if is_reviewed(by):
        return "reviewed" if by == REVIEW else f"checked by {reviewer_of(by)}"
    return "" if confidence is None else f"{confidence:.0%} confidence"


class Excerpts:
    """Quotes one judgment, on one line and with its struck words marked."""

    def __init__(self, judgment: Judgment) -> None:
        self._document, self._sentences = judgment.document.unbroken(), judgment.sentences

    def role_of(self, mark: Mark) -> str:
        index = self._sentence_of(mark)
        return role.name if index is not None and (role := self._sentences.concepts[index]) else ""

    def of_mark(self, mark: Mark) -> Excerpt:
        index = self._sentence_of(mark)
        start, end = (mark.start, mark.end) if index is None else self._sentences.spans[index]
        words = self._document.quote(mark.start, mark.end)
        return Excerpt(mark_anchor(mark), self._ending(start, mark.start), words, self._opening(mark.end, end))

    def of_sentence(self, index: int) -> Excerpt:
        return Excerpt(sentence_anchor(index), self._opening(*self._sentences.spans[index], room=2 * _CONTEXT))

    def _sentence_of(self, mark: Mark) -> int | None:
        spans = self._sentences.spans
        index = int(spans.starts.searchsorted(mark.start, "right")) - 1
        return index if index >= 0 and mark.start < spans.ends[index] else None

    def _opening(self, start: int, end: int, room: int = _CONTEXT) -> str:
        if end - start <= room:
            return self._document.quote(start, end)
        cut = self._document.text.rfind(" ", start, start + room)
        return self._document.quote(start, cut if cut > start else start + room) + " …"

    def _ending(self, start: int, end: int) -> str:
        if end - start <= _CONTEXT:
            return self._document.quote(start, end)
        cut = self._document.text.find(" ", end - _CONTEXT, end) + 1
        return "… " + self._document.quote(cut or end - _CONTEXT, end)
