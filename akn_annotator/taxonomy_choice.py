"""Whether a judgment comes from the court that a taxonomy was made for."""

import re
from collections.abc import Sequence

from .document import Document
from .taxonomy import Taxonomy

_CAPTION_LENGTH = 3000


def names_court(taxonomy: Taxonomy, document: Document) -> bool:
    """The metadata or the header has a name in the scheme's `defaultFor`, before any in its `otherCourt`.

    A higher court's caption names the court appealed from too, but after its own.
    """
    own = taxonomy.properties.get("defaultFor")
    if not own:
        return False
    header = sum(place.part == "header" for place in document.places)
    caption = document.text[: min(document.block_spans.ends[header - 1], _CAPTION_LENGTH)] if header else ""
    text = _letters(" ".join([document.metadata.court, caption, *document.metadata.names]))
    return _first(own, text) < _first(taxonomy.properties.get("otherCourt", ()), text)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.lower())


def _first(names: Sequence[str], text: str) -> int:
    return min((at for name in names if (at := text.find(_letters(name))) >= 0), default=len(text))
