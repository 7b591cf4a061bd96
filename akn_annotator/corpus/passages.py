"""The cells that quote a judgment's text, and that say where it stands."""

from collections.abc import Iterable

from ..text.document import Document
from ..text.spans import Ints
from .columns import Table


class Passages:
    def __init__(self, document: Document) -> None:
        self._document = document.unbroken()

    def quoted(self, spans: Iterable[tuple[int, int]]) -> list[str]:
        """Return each range of the text on one line, with struck words marked."""
        document, text = self._document, self._document.text
        if len(document.struck):
            return [document.quote(start, end) for start, end in spans]
        return [text[start:end] for start, end in spans]

    def places(self, offsets: Ints) -> Table:
        """Return the part of the judgment and the number of the paragraph at each offset."""
        places, numbers = self._document.places, self._document.numbers
        blocks = self._document.block_spans.locate(offsets).tolist()
        return {"part": [places[at].part for at in blocks], "paragraph": [numbers[at] or None for at in blocks]}
