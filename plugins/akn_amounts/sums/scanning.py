"""Going through a document from one currency to the next, and reading the mentions of sums around each."""

import re
from collections.abc import Iterator

from akn_annotator import Document

from ..currencies.history import day_of
from ..currencies.markers import Marker, Markers
from ..numbers.digits import DATE, YEAR, tight_end
from ..numbers.expressions import Expressions
from ..numbers.terms import Kind
from ..tables.keys import CENTS, NAMES, NATIONAL, SIGNS
from ..tables.stretch import Stretch
from ..tables.vocabulary import Vocabulary
from ..tables.words import LETTER
from .completing import complete, joined_repetitions
from .fragments import is_fragment
from .guards import is_ruled_out
from .habits import follow_habits
from .mention import Mention
from .old_money import add_old_units
from .places import Places
from .ranges import doubt_series, link_end, pair
from .reading import SumReader
from .shortcuts import Shortcuts

_TOKEN = re.compile(rf"(?:{LETTER}+|[0-9]+|\S)\s?|\s")
_SEQUEL = re.compile(r"[.:=]?\s?[0-9$£(\[]|\s[A-Z]{3}\b")
"""What must follow a word such as "real", if nothing before it makes it a currency."""


class Readers:
    """All that reads the sums of one language, with one decimal mark. It is kept from one judgment to the next."""

    def __init__(self, vocabulary: Vocabulary, decimal_mark: str) -> None:
        self.expressions = Expressions(vocabulary, decimal_mark)
        self.places = Places(self.expressions)
        self.shortcuts = Shortcuts(self.expressions, self.places)


class Scan:
    """The reading of one document."""

    def __init__(self, document: Document, readers: Readers) -> None:
        self._document, self._expressions = document, readers.expressions
        self._places, self._shortcuts, self._words = readers.places, readers.shortcuts, readers.expressions.words
        markers = Markers(self._expressions.vocabulary, document.country, day_of(document.metadata.date))
        self._reader = SumReader(self._expressions, markers)

    def run(self) -> tuple[list[Mention], list[Marker]]:
        """Return the mentions that have a currency, and the currencies that stand without a number, in order."""
        items = list(self._items())
        mentions = [item for item in items if isinstance(item, Mention) and item.marker]
        follow_habits(self._expressions, self._document.text, mentions)
        doubt_series(self._document.text, mentions)
        return joined_repetitions(self._document.text, mentions), [item for item in items if isinstance(item, Marker)]

    def _items(self) -> Iterator[Mention | Marker]:
        text, blocks = self._document.text, self._document.block_spans
        anchors = self._places.anchors(self._document.tokens)
        inside = blocks.locate(anchors)
        columns = anchors.tolist(), blocks.starts[inside].tolist(), blocks.ends[inside].tolist()
        done = 0
        for anchor, low, high in zip(*columns, strict=True):
            block = Stretch(text, low, high)
            if anchor < done or (start := self._start(block.since(max(low, done)), anchor)) is None:
                continue
            done = anchor + 1
            for item in self._read(block, start, anchor):
                done = max(done, item.end)
                yield item

    def _start(self, block: Stretch, anchor: int) -> int | None:
        """Return where to start reading for the currency at an anchor, or None if no sum can have it."""
        found = block.find(self._expressions.vocabulary.currencies, anchor)
        if not found or self._shortcuts.is_hopeless(block, anchor, found, self._reader.markers):
            return None
        start = self._places.start(block, anchor, found.end)
        if start == anchor and found.meaning.startswith((NATIONAL, CENTS)) and not block.match(_SEQUEL, found.end):
            return None
        return start

    def _read(self, block: Stretch, at: int, anchor: int) -> Iterator[Mention | Marker]:
        """Read from an offset until past the anchor, and on through any range that the last mention opens."""
        previous: Mention | None = None
        linked: int | None = None
        while at < block.high and (at <= anchor or at == linked):
            item = self._item(block, at)
            if isinstance(item, Mention):
                if item.value is not None and is_fragment(self._expressions, block, item):
                    item.value = None
                if previous and at == linked:
                    pair(self._expressions, block, previous, item)
                is_open = item.may_open_range and not item.range_end
                previous, linked = item, link_end(self._expressions, block, item) if is_open else None
                at = linked or block.skip(item.end)
            else:
                at = block.skip(item.end) if item else block.past(_TOKEN, at)
            if item:
                yield item

    def _item(self, block: Stretch, at: int) -> Mention | Marker | None:
        """Return the mention or the lone currency at an offset."""
        if marker := self._reader.markers.read(block, at):
            mention = self._plain(block, marker) or self._led(block, marker)
            if mention and not self._is_ruled_out(block, mention):
                return self._signed(block, mention)
            # A word such as the French "cents" may be a number too.
            if mention or marker.table not in (NATIONAL, CENTS):
                return marker
        mention = self._bare(block, at)
        if mention and mention.marker and self._is_ruled_out(block, mention):
            mention.marker = mention.value = None
        return mention or marker

    def _plain(self, block: Stretch, marker: Marker) -> Mention | None:
        """Return the mention that starts with a sign, a code or a name that may lead, if it needs no further tests."""
        may_lead = marker.is_code or self._words["leading"].meaning(marker.spelling)
        is_certain = marker.table == SIGNS or (marker.table == NAMES and may_lead)
        plain = self._shortcuts.plain_number(block, marker.end) if is_certain else None
        if not plain:
            return None
        mention = Mention(marker.start, plain.terms[-1].end, plain.terms, marker, is_led=True)
        mention.may_open_range = plain.may_open_range
        return self._reader.evaluate(mention)

    def _led(self, block: Stretch, marker: Marker) -> Mention | None:
        mention = self._reader.led(block, marker)
        if mention:
            add_old_units(block, mention, marker.family or marker.meaning)
        return mention and complete(self._reader, block, mention)

    def _signed(self, block: Stretch, mention: Mention) -> Mention:
        """Add the minus before a currency, where it is plainly a sign and no dash."""
        sign = mention.start - 1
        if block.char(sign) in ("-", "−") and not block.char(sign - 1).isdigit():
            is_announced = block.char(sign - 1) == " " and self._words["signed"].meaning(block.word_before(sign))
            if block.char(sign) == "−" or block.char(sign - 1) in ("(", "=") or is_announced:
                mention.start, mention.value = sign, mention.value and mention.value.copy_negate()
        return mention

    def _bare(self, block: Stretch, at: int) -> Mention | None:
        """Return the mention that starts with a number. It has no marker unless a currency follows."""
        if not self._places.may_start_number(block, at):
            return None
        before = block.word_before(at)
        is_numbered = bool(self._words["numbered"].meaning(before)) or self._is_in_date(block, at, before)
        # "Article 700 500 euros" has two numbers.
        end = tight_end(block, at) if is_numbered else at
        mention = self._reader.bare(block.until(end) if end > at and block.char(end + 1) != "0" else block, at)
        if not mention:
            return None
        is_reference = is_numbered and not (mention.is_shaped or mention.in_words)
        if is_reference or DATE.fullmatch(mention.figure) or self._is_vague(block, mention, before):
            mention.value = None
            return mention
        return self._first_of_range(block, mention, before) or complete(self._reader, block, mention)

    def _is_in_date(self, block: Stretch, at: int, before: str) -> bool:
        """Whether a number after the name of a month is its year or its day."""
        vocabulary = self._expressions.vocabulary
        if before not in vocabulary.months:
            return False
        figure = block.text[at : tight_end(block, at)]
        # The languages that write the currency last write the day first.
        return bool(YEAR.fullmatch(figure)) or (len(figure) <= 2 and not vocabulary.currency_follows)

    def _is_vague(self, block: Stretch, mention: Mention, before: str) -> bool:
        """Whether words such as "a few hundred", "millions" or "half" name no number."""
        first, vague = mention.terms[0], self._words["vague"]
        if first.kind is Kind.MULTIPLIER:
            is_plural = vague.meaning(block.text[first.start : first.end])
            if mention.terms[-1].kind is Kind.FRACTION:  # millón y medio
                return False
            return bool(is_plural) or not self._words["the"].meaning(before)
        if len(mention.terms) == 1 and first.kind in (Kind.FRACTION, Kind.DOUBT):
            return True
        return mention.in_words and first.value >= 100 and bool(vague.meaning(before))

    def _first_of_range(self, block: Stretch, whole: Mention, before: str) -> Mention | None:
        """Return the first number of "between two hundred and three hundred", which make no single one."""
        if not self._words["between"].meaning(before):
            return None
        for term, following in zip(whole.terms, whole.terms[1:], strict=False):
            if block.after(self._words["and"], block.skip(term.end)) == following.start:
                first = self._reader.bare(block.until(term.end), whole.start)
                second = self._reader.bare(block, following.start)
                if first and second and first.value and second.value and first.value < second.value:
                    return first
        return None

    def _is_ruled_out(self, block: Stretch, mention: Mention) -> bool:
        return is_ruled_out(self._expressions.vocabulary, block, mention, self._document.country)
