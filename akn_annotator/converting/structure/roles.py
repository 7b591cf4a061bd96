"""Placing the boundaries that no heading or formula gives, by the roles of a sample of the sentences."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from ...engine.resources import Resources
from ...engine.stages import label_sentences, split_sentences
from ...files.steps import finish
from ...text.document import Document, Metadata, Place
from .lines import Line

_MOST_SAMPLES, _SAMPLE_LENGTH = 32, 240
_LAST_LINES, _LAST_LENGTH = 20, 400
"""The end is read more closely, since the decision is there."""
_TOWARDS_REASONING = {"Fact": -1.0, "Issue": -0.3, "Law": 0.7, "Reasoning": 1.0, "Holding": 0.5}
_HEADING_BONUS = 3.0
"""How many samples' worth it counts for a boundary that it cuts no section of the top rank."""


class Roles:
    """Asks the plugins, at most once, for the roles in a stretch of lines. Where they give none, it finds nothing."""

    def __init__(self, lines: Sequence[Line], stretch: range, language: str, resources: Resources) -> None:
        self._lines, self._stretch, self._language, self._resources = lines, stretch, language, resources

    def start_of_holdings(self, cuts: Sequence[int]) -> int | None:
        """Return the cut from which the rest of the stretch is mostly Holding, if there is one."""
        best, most, score, holding = None, 0.0, 0.0, 0.0
        for index in reversed(self._stretch[-_LAST_LINES:]):
            if (share := self._shares.get(index)) and not self._lines[index].is_heading:
                holding = share["Holding"]
                score += 2 * holding - 0.7 * (1 - share["Title"])
            if score > most and holding and index in cuts:
                best, most = index, score
            elif best == index + 1 and self._lines[index].is_heading:
                best = index
        return best

    def start_of_reasoning(self, cuts: Sequence[int], end: int) -> int | None:
        """Return the cut that best parts the facts from the reasoning, which may be `end`; None without roles."""
        if not cuts or not self._shares:
            return None
        sampled = [index for index in self._sampled if index < end and index in self._shares]
        # The highest heading may be a title over the whole.
        ranks = sorted([self._lines[cut].rank for cut in cuts if self._lines[cut].rank])
        top = max(ranks[:2], default=1)
        best, most, score = end, 0.0, 0.0
        for cut in reversed(cuts):
            while sampled and sampled[-1] >= cut:
                share = self._shares[sampled.pop()]
                score += sum([_TOWARDS_REASONING.get(role, 0) * part for role, part in share.items()])
            rank = self._lines[cut].rank
            if score > 0 and (own := score + (rank and _HEADING_BONUS / max(rank - top + 1, 1))) > most:
                best, most = cut, own
        return best

    @cached_property
    def _sampled(self) -> list[int]:
        prose = [
            index for index in self._stretch if not (self._lines[index].is_heading or self._lines[index].quotation)
        ]
        return prose[:: len(prose) // _MOST_SAMPLES + 1]

    @cached_property
    def _shares(self) -> dict[int, dict[str, float]]:
        """Each role's share of the characters that were read, by the index of the line."""
        lengths = dict.fromkeys(self._sampled, _SAMPLE_LENGTH)
        lengths |= {index: _LAST_LENGTH for index in self._stretch[-_LAST_LINES:] if not self._lines[index].quotation}
        indexes = sorted(lengths)
        texts = [_opening(self._lines[index].text, lengths[index]) for index in indexes]
        places = [Place(tag="heading" if self._lines[index].is_heading else "p") for index in indexes]
        spans = [(number, 0, len(text)) for number, text in enumerate(texts)]
        document, blocks = Document.from_texts(texts, Metadata(language=self._language), places, spans)
        with self._resources.without_notes():
            splitter, pieces = finish(split_sentences(document, self._resources))
            sentences = finish(label_sentences(document, splitter, pieces, self._resources, []))
        shares: dict[int, dict[str, float]] = {}
        sizes = (blocks.ends - blocks.starts).tolist()
        owners = blocks.ends.searchsorted(sentences.spans.starts, "right").clip(max=len(blocks) - 1).tolist()
        for (start, stop), concept, owner in zip(sentences.spans, sentences.concepts, owners, strict=True):
            if concept:
                share = shares.setdefault(indexes[owner], defaultdict(float))
                share[concept.name] += (stop - start) / max(sizes[owner], 1)
        return shares


def _opening(text: str, length: int) -> str:
    """The start of a text, cut at the end of a sentence if one is near."""
    if len(text) <= length:
        return text
    stop = text.rfind(". ", length // 2, length)
    return text[: stop + 1] if stop > 0 else text[:length].rpartition(" ")[0] + "."
