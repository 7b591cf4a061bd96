"""Finding the header of a judgment, and the facts in it."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import product
from typing import TypeAlias, get_args

from ..facts import Fact, FactKind, Header, Line
from ..languages import Language
from .courts import Courts
from .dates import Dates
from .extent import find_opening
from .habits import Habits
from .judges import find_judges
from .numbers import find_citation, find_ecli, find_number
from .parties import Parties, PartyReader
from .passages import Passage, Row, Span

_CLOSING = 2500
"""How many characters at the end are searched for the closing formula."""
_FIRST_PAGE, _LONGEST_STAMP = 6000, 120
_MOST_FURNITURE = 30
_COUNTRY_WITHIN = 300
"""How far after the court's name its country may be named."""

KINDS = get_args(FactKind)
_Found: TypeAlias = tuple[Passage, Span]


class HeaderReader:
    """Reads the headers of one language, by the habits in its `header.toml`."""

    def __init__(self, language: Language) -> None:
        self._habits = Habits(language)
        self._dates, self._parties = Dates(self._habits), PartyReader(self._habits)

    @cached_property
    def _courts(self) -> Courts:
        return Courts(self._habits)

    def is_generic_title(self, title: str) -> bool:
        """Whether a title, such as "Approved Judgment", names only the kind of document."""
        return bool(self._habits.pattern("generic-title").fullmatch(Row.of(Line(title), 0).folded))

    def read(self, lines: Sequence[Line], furniture: Sequence[str] = (), wanted: Collection[str] = KINDS) -> Header:
        """`lines` are the whole judgment. `furniture` is what was dropped from its pages, which may state facts too.

        It stops once it has looked for the `wanted` kinds of fact, and for the country. `end` may then be too early.
        """
        opening = find_opening(lines, self._habits)
        passages = _Passages(lines, furniture, opening.rows, self._habits)
        citation, country = self._citation(passages)
        court, country = self._court(passages, citation[1].value if citation else "", country)
        # Each step masks what it finds, so none may be left out before one that is wanted.
        steps: list[tuple[set[str], Callable[[], list[Fact]]]] = [
            ({"citation", "court", "date"}, lambda: self._dated(passages, citation, court, country)),
            ({"number"}, lambda: self._numbers(passages)),
            ({"party", "title"}, lambda: self._named(passages.header)),
            ({"judge"}, lambda: self._judges(passages)),
        ]
        while steps and steps[-1][0].isdisjoint(wanted):
            steps.pop()
        facts = [fact for _, step in steps for fact in step()]
        stated = (fact.line + 1 for fact in facts if opening.rows and fact.line <= opening.rows[-1].line)
        end = max([opening.end, *(end for end in stated if end <= opening.limit)])
        return Header(end, _apart(facts), country)

    def _dated(self, passages: "_Passages", citation: _Found | None, court: _Found | None, country: str) -> list[Fact]:
        date, facts = self._dates.of_judgment(passages.named, country), []
        first: dict[FactKind, _Found | None] = {"citation": citation, "court": court, "date": date}
        for kind, found in first.items():
            if found:
                facts.append(found[0].fact(kind, found[1]))
                found[0].mask([found[1][:2]])
        return facts

    def _numbers(self, passages: "_Passages") -> list[Fact]:
        numbers: dict[str, Fact] = {}
        for key, name in product(("decision", "case"), ("header", "stamps")):
            passage = passages.named(name)
            earlier = passages.earlier if passage is passages.header and key == "case" else ()
            if key not in numbers and (number := find_number(passage, self._habits, key, earlier)):
                numbers[key] = passage.fact("number", number)
        return list(numbers.values())

    def _named(self, header: Passage) -> list[Fact]:
        parties = self._parties.read(header)
        facts = [header.fact("party", party) for party in parties.all]
        header.mask(party[:2] for party in parties.all)
        return facts + self._title(header, parties)

    def _citation(self, passages: "_Passages") -> tuple[_Found | None, str]:
        header = passages.header
        if found := find_citation(header, self._habits, passages.first_earlier_decision):
            return (header, found[0]), found[1]
        for name in ("header", "stamps", "closing"):
            passage = passages.named(name)
            if found := find_ecli(passage, is_header=passage is header):
                return (passage, found[0]), found[1]
        return None, ""

    def _court(self, passages: "_Passages", citation: str, country: str) -> tuple[_Found | None, str]:
        for name in ("header", "stamps"):
            passage = passages.named(name)
            limit = passages.first_earlier_decision if name == "header" else len(passage.text)
            if found := self._courts.find(passage, limit, citation):
                return (passage, found[0]), country or found[1] or self._country_near(passage, found[0].end)
        return None, country

    def _country_near(self, passage: Passage, start: int) -> str:
        """The country that is named before the court's name ends, or soon after and above the parties."""
        end, parties = start + _COUNTRY_WITHIN, self._habits.compile(["{between}", "{side}", "{versus}"], r"\b%s\b")
        end = found.start() if (found := parties.search(passage.folded, start, end)) else end
        return self._habits.first_name(self._habits.get("court.countries", {}), passage.folded[:end])

    def _title(self, header: Passage, parties: Parties) -> list[Fact]:
        """The judgment's own name for the case, or else the parties' names, its subject, or its only side."""
        # A name below the parties may be that of a case that is cited.
        limit = parties.all[0].start if parties.title else len(header.text)
        for key in ("case-name",) if parties.title else ("case-name", "subject"):
            if found := self._habits.pattern(key).search(header.folded, 0, limit):
                start, end = found.span(found.lastindex or 0)
                return [header.fact("title", Span(start, end, header.words(start, end).rstrip(",;")))]
        title = parties.title or next((party.value for party in parties.all), "")
        return [Fact("title", title)] if title else []

    def _judges(self, passages: "_Passages") -> list[Fact]:
        places = ("header", "opener"), ("stamps", "stamp"), ("header", "unannounced"), ("closing", "closing")
        for name, key in places:
            if self._habits.get(f"judges.{key}") and not (key == "unannounced" and passages.earlier):
                passage = passages.named(name)
                if judges := find_judges(passage, self._habits, f"judges.{key}"):
                    return [passage.fact("judge", judge) for judge in judges]
        return []


class _Passages:
    """The places where a judgment states its facts. What they say of an earlier decision is masked."""

    def __init__(self, lines: Sequence[Line], furniture: Sequence[str], opening: list[Row], habits: Habits) -> None:
        self._lines, self._furniture, self._after = lines, furniture, opening[-1].line + 1 if opening else 0
        self._habits = habits
        self.header = Passage(opening)
        earlier = [found.span() for found in habits.pattern("earlier", r"(?<!\w)%s").finditer(self.header.folded)]
        self.header.mask(earlier)
        self.earlier = earlier
        self.first_earlier_decision = earlier[0][0] if earlier else len(self.header.text)

    def named(self, name: str) -> Passage:
        return self.closing if name == "closing" else self.stamps if name == "stamps" else self.header

    @cached_property
    def stamps(self) -> Passage:
        """The furniture, and any stamp of the first page that was left among the paragraphs."""
        texts = list(dict.fromkeys(self._furniture[: 10 * _MOST_FURNITURE]))[:_MOST_FURNITURE]
        rows = [Row.of(Line(text), -1) for text in texts]
        if self._habits.get("stamp"):
            stamp = self._habits.pattern("stamp")
            rows += (row for row in self._short_rows() if stamp.match(row.folded))
        return Passage(rows)

    def _short_rows(self) -> Iterator[Row]:
        size = 0
        for index in range(self._after, len(self._lines)):
            line = self._lines[index]
            if (size := size + len(line.text) + 1) > _FIRST_PAGE:
                return
            if len(line.text) < _LONGEST_STAMP:
                yield Row.of(line, index)

    @cached_property
    def closing(self) -> Passage:
        rows, room = [], _CLOSING
        for index in reversed(range(max(self._after - 1, 0), len(self._lines))):
            line = self._lines[index]
            if index >= self._after or len(line.text) > _CLOSING:
                rows.append(Row.of(line, index, max(len(line.text) - room, 0)))
            if (room := room - len(line.text) - 1) <= 0:
                break
        return Passage([row for row in reversed(rows) if row.text])


def _apart(facts: Iterable[Fact]) -> list[Fact]:
    """The facts without repeats. One whose text an earlier fact has taken keeps its value and loses its place."""
    kept: dict[tuple[str, str], Fact] = {}
    taken: dict[int, list[Fact]] = {}
    for fact in facts:
        others = taken.setdefault(fact.line, [])
        if any(fact.start < other.end and other.start < fact.end for other in others):
            fact = Fact(fact.kind, fact.value, fact.side)
        others.append(fact)
        kept.setdefault((fact.kind, fact.value), fact)
    return list(kept.values())
