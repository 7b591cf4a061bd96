"""The facts that the overview filters and adds, as a column for each, which a browser reads fast."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from ...corpus.courts import Written, standard_courts
from ...corpus.names import folded
from ...corpus.tables import iso_date
from .numbering import Numbering

Class = tuple[str, tuple[str, ...], str]
"""A class's taxonomy, path and label."""


class _Judgment(NamedTuple):
    court: int
    date: int
    """As the digits YYYYMMDD, or 0."""
    outcome: int
    """The number of its outcome's name, and of whether that is uncertain."""
    doubtful: bool | None


class _Money(NamedTuple):
    """An award or a distinct sum."""

    judgment: int
    place: int
    """Its index among its judgment's awards or sums."""
    kind: int
    """The number of its class and currency."""
    value: str | None
    terms: int
    """The number of an award's payer and period, or of the statuses and roles of a sum's mentions."""


class Columns:
    def __init__(self) -> None:
        self.classes = Numbering[Class]()
        self._courts, self._kinds = Numbering[Written](), Numbering[tuple[int, str]]()
        self._outcomes = Numbering[tuple[str, bool]]()
        self._labels: dict[str, str] = {}
        self._terms, self._said = Numbering[tuple[str, str | None]](), Numbering[tuple[tuple[str, str], ...]]()
        self._judgments: list[_Judgment] = []
        self._earlier = 0
        self._titles: list[str] = []
        self._awards: list[_Money] = []
        self._sums: list[_Money] = []
        self._links: dict[int, Sequence[Mapping[str, Any]]] = {}
        """The values and links of the sums of each judgment that has a total with parts."""

    def add(self, summary: Mapping[str, Any], ledger: Mapping[str, Any]) -> None:
        """Add the next judgment."""
        number, day, outcome = len(self._judgments), iso_date(summary["date"]), ledger["outcome"] or {}
        classes = [self.classes[taxonomy, tuple(path), label] for taxonomy, path, label in summary["classes"]]
        court, name = self._courts[summary["court"], summary["country"]], outcome.get("name", "")
        date = day.year * 10_000 + day.month * 100 + day.day if day else 0
        verdict = self._outcomes[name, outcome.get("isUncertain", False)]
        self._judgments.append(_Judgment(court, date, verdict, ledger["doubtful"]))
        self._earlier += "isEarlier" in ledger
        self._labels.setdefault(name, outcome.get("label", ""))
        self._titles.append(folded(summary["title"]))
        for place, award in enumerate(ledger["awards"]):
            kind, terms = self._kinds[classes[award["class"]], award["currency"]], (award["payer"], award.get("period"))
            self._awards.append(_Money(number, place, kind, award["value"], self._terms[terms]))
        for place, found in enumerate(ledger["sums"]):
            kind = self._kinds[classes[found["class"]], found["currency"]]
            said = self._said[tuple(sorted((each["status"], each["role"]) for each in found["said"]))]
            # A total that gives way to its parts stands only for what they leave.
            self._sums.append(_Money(number, place, kind, found.get("rest", found["value"]), said))
        if any("totals" in found for found in ledger["sums"]):
            self._links[number] = [found | {"said": None} for found in ledger["sums"]]

    def facts(self) -> dict[str, Any]:
        """Return all that the overview needs to open: the judgments and their awards."""
        courts, kinds = standard_courts(self._courts), Counter(found.kind for found in self._sums)
        pairs = {pair for said in self._said for pair in said}
        return {
            "classes": [{"taxonomy": taxonomy, "path": path, "label": label} for taxonomy, path, label in self.classes],
            "kinds": [[*kind, kinds[number]] for kind, number in self._kinds.items()],
            "courts": [{"written": written[0], **courts[written]._asdict()} for written in self._courts],
            "outcomes": [[name, self._labels[name], is_uncertain] for name, is_uncertain in self._outcomes],
            "earlier": self._earlier,
            "statuses": sorted({status for status, _ in pairs} - {""}),
            "roles": sorted({role for _, role in pairs} - {""}),
            "judgments": _by_column(_Judgment._fields, self._judgments),
            "byTitle": sorted(range(len(self._titles)), key=self._titles.__getitem__),
            "awards": _by_column(_Money._fields, _ascending(self._awards)),
            "terms": list(self._terms),
        }

    def sums(self) -> dict[str, Any]:
        """Return the distinct sums. `parts` has each part's row with those of its totals, after any of those totals."""
        ordered = _ascending(self._sums)
        rows = {(found.judgment, found.place): at for at, found in enumerate(ordered) if found.judgment in self._links}
        parts, divided = [], []
        for number, sums in self._links.items():
            for place, found in sorted(enumerate(sums), key=lambda pair: -Decimal(pair[1]["value"])):
                above = ([rows[number, total] for total in found.get(name, ())] for name in ("totals", "divides"))
                parts += [[rows[number, place], *above]] if "totals" in found else []
                divided += [rows[number, place]] if "rest" in found else []
        return {
            "sums": _by_column(_Money._fields, ordered),
            "said": list(self._said),
            "parts": parts,
            "divided": divided,
        }


def _ascending(rows: Iterable[_Money]) -> list[_Money]:
    """Sort by value, so that every group that is drawn from the rows has its median in the middle."""
    return sorted(rows, key=lambda row: Decimal(row.value or "-Infinity"))


def _by_column(names: Sequence[str], rows: Sequence[tuple[Any, ...]]) -> dict[str, list[Any]]:
    return {name: [row[at] for row in rows] for at, name in enumerate(names)}
