"""Translating a query's conditions to SQL. What the user typed is passed only as bound parameters."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from decimal import Decimal
from difflib import get_close_matches
from functools import cached_property
from typing import Any, NamedTuple

from ...errors import UsageError
from ...marks.awards import AWARD, CERTAINTY, DOUBTFUL, ORDERED, OUTCOME, PAYER, PERIOD, STATUS, SURE, UNKNOWN_PAYER
from ...marks.currencies import checked_currency
from ...marks.kinds import CITATION, IDENTIFIER
from ..courts import Court, Written, standard_courts
from ..indexing.database import Connection
from ..money import EURO, EURO_RATES, comparable
from ..names import folded_sql
from ..schema import NUMBER
from .citing import cites
from .conditions import AmountCondition, Conditions, parse_amount
from .dates import period
from .where import Where

_ROLE = "role"
_OF_AWARDS = (STATUS, AWARD, PAYER, PERIOD, OUTCOME)
_NO_AMOUNTS = (_ROLE, CERTAINTY, CITATION, IDENTIFIER, *_OF_AWARDS)
"""The kinds of class that `--amount` cannot name."""
# A keyboard has straight marks where a judgment has curly ones.
_ALIKE = {sign: f"[{signs}]" for signs in ("'’‘`ʼ", '"“”') for sign in signs}
_MULTIPLIERS = {
    "K", "M", "MM", "MN", "MIL", "MLN", "MIO", "B", "BN", "BLN", "MLD", "MRD", "HUNDRED", "THOUSAND", "THOUSANDS",
    "MILLION", "MILLIONS", "BILLION", "BILLIONS", "TRILLION", "LAKH", "CRORE", "MILA", "MILLE", "MILIONE", "MILIONI",
    "MILIARDO", "MILIARDI",
}  # fmt: skip
"""Words for large numbers, in capitals. They only choose the advice that an error gives."""


class _Class(NamedTuple):
    taxonomy: str
    kind: str
    name: str
    path: str


class Filters:
    """A query's conditions as SQL. Each attribute is a condition on one table, or a list of them.

    With `undated`, the judgments without a date are selected in place of those within the conditions' dates.
    With `adding`, a lone `--amount` leaves the judgments unchosen, since a total tests it on their sums.
    """

    def __init__(
        self, connection: Connection, conditions: Conditions, *, undated: bool = False, adding: bool = False
    ) -> None:
        self._connection = connection
        self._values: list[object] = []
        rows = connection.execute("SELECT taxonomy, kind, name, class_path FROM classes ORDER BY ALL").fetchall()
        self._classes = [_Class(*row) for row in rows]

        roles = {found.name for role in conditions.role for found in self._below(role, _ROLE)}
        self.role = self._among("role", roles) if roles else "true"
        self.rows: dict[str, str] = {}
        """For each table that `--where` is about, the condition that one of its rows must meet."""
        where = Where(connection, self._parameter, self._labels_below)
        self.schema = where.schema
        for name in (name for name in map(where.name_in, conditions.where) if name in _OF_AWARDS):
            self.require(name)
        self.statuses, payers = self._chosen(STATUS, conditions.status), self._chosen(PAYER, conditions.payer)
        if payers and self.statuses and ORDERED not in self.statuses:
            raise UsageError(f"only an award has a payer; leave out --payer, or give --status {ORDERED}")
        self.asks_for_awards = bool(payers) or self.statuses == [ORDERED]
        """Whether a total adds the awards, in place of the distinct sums."""
        if adding and self.asks_for_awards:
            self.require(AWARD)
        of_awards = [self.with_status(self.statuses)] if self.statuses else []
        of_awards += [self._is_award(self._among(f"coalesce(payer, '{UNKNOWN_PAYER}')", payers))] if payers else []
        for table, sql in [*map(where.condition, conditions.where), *(("amounts", sql) for sql in of_awards)]:
            self.rows[table] = f"{self.rows.get(table, 'true' if table == 'findings' else self.role)} AND {sql}"
        self.sentence, self.mention = (self.rows.get(table, self.role) for table in ("sentences", "amounts"))
        amounts = [(parse_amount(text), text) for text in conditions.amount]
        self.classes = [self._of_class(amount) for amount, _ in amounts]
        self.has_bounds = any(amount.bounds for amount, _ in amounts)
        self.amounts = [
            f"({' AND '.join([of_class, *self._bounds(amount, text, of_class), self.mention])})"
            for of_class, (amount, text) in zip(self.classes, amounts, strict=True)
        ]
        self.cites = [cites(text, self.citations(), self.run, self._parameter) for text in conditions.cites]
        self.citation = self.rows.get(self.schema.kinds.get(CITATION, ""), self.role)
        self.of_citations = f"{self.citation} AND {any_of(self.cites)}"
        outcomes, choosing = self._chosen(OUTCOME, conditions.outcome), self.amounts * (len(amounts) > 1 or not adding)
        self.texts = [f"regexp_matches(text, {self._parameter(_literal_pattern(text))})" for text in conditions.text]
        self.judgments = " AND ".join(
            [
                *(f"judgment IN (SELECT judgment FROM amounts WHERE {amount})" for amount in choosing),
                *(
                    f'judgment IN (SELECT judgment FROM "{self.citations()}" WHERE {self.citation} AND {each})'
                    for each in self.cites
                ),
                *(f"judgment IN (SELECT judgment FROM parties WHERE {self._has('name', p)})" for p in conditions.party),
                *(f'judgment IN (SELECT judgment FROM "{table}" WHERE {sql})' for table, sql in self.rows.items()),
                any_of(map(self._is_of_court, conditions.court)),
                any_of(map(self._has_total, conditions.total)),
                *([self._among("outcome", outcomes)] if outcomes else []),
                *(["date IS NULL"] if undated else self._dates(conditions)),
            ]
        )

    def run(self, sql: str) -> list[dict[str, Any]]:
        """Execute SQL that is built from these conditions, binding the parameters that it uses."""
        used = {name: self._values[int(name[1:])] for name in re.findall(r"\$(p\d+)", sql)}
        result = self._connection.execute(sql, used)
        columns = [column[0] for column in result.description]
        return [dict(zip(columns, row, strict=True)) for row in result.fetchall()]

    def column(self, table: str, name: str, otherwise: str = "NULL") -> str:
        """Return the SQL for a column, or `otherwise` in an index of an earlier format that lacks it."""
        return name if name in self.schema.tables[table] else otherwise

    def require(self, task: str) -> None:
        """Raise UsageError if no judgment has been annotated with this task of the awards."""
        known = self.column("judgments", OUTCOME if task == OUTCOME else "doubtful")
        places = [("judgments", known), *([("amounts", self.column("amounts", STATUS))] if task == STATUS else [])]
        has_any = any(self.run(f"SELECT 1 FROM {table} WHERE {name} IS NOT NULL LIMIT 1") for table, name in places)
        if not has_any and (known == "NULL" or self.run("SELECT 1 FROM judgments LIMIT 1")):
            raise UsageError(
                f"no judgment in the index was annotated with {'its outcome' if task == OUTCOME else 'awards'};"
                " run `annotate` again with this version, its awards plugin and models for the language, then `index`"
            )

    def citations(self) -> str:
        """Return the table of citations. Raises UsageError if the index has none."""
        if CITATION not in self.schema.kinds:
            raise UsageError("the index has no citations; run `annotate` and `index` again, with the citations plugin")
        return self.schema.kinds[CITATION]

    def with_courts(self) -> str:
        """Return the table `judgments`, with each court's `standard_name` and `division`, and both as `full_name`."""
        rows = [(*written, *court, str(court)) for written, court in self._courts.items()]
        names = ("written", "state", "standard_name", "division", "full_name")
        lists = (f"{self._parameter([row[at] for row in rows])}::VARCHAR[]" for at in range(len(names)))
        courts = ", ".join(f"unnest({values}) AS {name}" for values, name in zip(lists, names, strict=True))
        return f"judgments JOIN (SELECT {courts}) ON written = coalesce(court, '') AND state = coalesce(country, '')"

    @cached_property
    def _courts(self) -> dict[Written, Court]:
        written = "SELECT DISTINCT coalesce(court, ''), coalesce(country, '') FROM judgments"
        return standard_courts(self._connection.execute(written).fetchall())

    def _is_of_court(self, words: str) -> str:
        either = any_of(self._has(name, words) for name in ("written", "full_name"))
        return f"judgment IN (SELECT judgment FROM {self.with_courts()} WHERE {either})"

    def _has_total(self, certainty: str) -> str:
        if _plain(certainty) not in map(_plain, (SURE, DOUBTFUL)):
            raise UsageError(f"--total cannot be {certainty!r}; choose from: {DOUBTFUL}, {SURE}")
        self.require(AWARD)
        return "doubtful" if _plain(certainty) == _plain(DOUBTFUL) else "NOT doubtful"

    def with_status(self, statuses: Sequence[str]) -> str:
        """The condition on `amounts`. An award was ordered, even if a correction has left it another status."""
        own = self._among(STATUS, statuses)
        return f"({own} OR {self._is_award('true')})" if ORDERED in statuses else own

    def _is_award(self, condition: str) -> str:
        return f"(judgment, number) IN (SELECT judgment, amount_number FROM awards WHERE {condition})"

    def _chosen(self, task: str, written: Sequence[str]) -> list[str]:
        """Return the labels that the values of `--status`, `--payer` or `--outcome` name, with those below them."""
        if not written:
            return []
        self.require(task)
        choices = sorted({found.name for found in self._classes if found.kind == task and "/" in found.path})
        for each in (each for each in written if _plain(each) not in map(_plain, choices)):
            raise UsageError(f"--{task} cannot be {each!r}; choose from: {', '.join(choices)}")
        return sorted({found.name for each in written for found in self._below(each, task)})

    def _parameter(self, value: object) -> str:
        self._values.append(f"{value:f}" if isinstance(value, Decimal) else value)
        return f"$p{len(self._values) - 1}" + f"::{NUMBER}" * isinstance(value, Decimal)

    def _among(self, column: str, values: Iterable[str]) -> str:
        return f"{column} IN ({', '.join(map(self._parameter, sorted(values)))})"

    def _has(self, column: str, words: str) -> str:
        return f"regexp_matches({folded_sql(column)}, {folded_sql(self._parameter(_literal_pattern(words)))})"

    def _dates(self, conditions: Conditions) -> list[str]:
        first = None if conditions.date_from is None else period(conditions.date_from)[0]
        last = None if conditions.date_to is None else period(conditions.date_to)[1]
        if first and last and first > last:
            raise UsageError(f"--from {first} is after --to {last}")
        return [f"date {sign} {self._parameter(day)}" for sign, day in ((">=", first), ("<=", last)) if day]

    def _labels_below(self, kind: str, written: str) -> list[str] | None:
        tasks = (
            self.run(f"SELECT DISTINCT kind FROM findings WHERE task = {self._parameter(kind)}")
            if "task" in self.schema.tables["findings"]
            else []
        )
        kind = tasks[0]["kind"] if tasks else kind
        has_classes = any(found.kind == kind for found in self._classes)
        return [found.name for found in self._below(written, kind)] if has_classes else None

    def _below(self, written: str, kind: str | None = None) -> list[_Class]:
        """Find the classes with this name, and their subclasses. A prefix such as `general:` picks one taxonomy."""
        known = [found for found in self._classes if (found.kind == kind if kind else found.kind not in _NO_AMOUNTS)]
        taxonomy, _, name = (piece.strip() for piece in written.rpartition(":"))
        within = [found for found in known if _plain(taxonomy) in ("", _plain(found.taxonomy))]
        if taxonomy and not within:
            raise _unknown("taxonomy", taxonomy, [found.taxonomy for found in known])
        named = [found for found in within if found.name == name]
        named = named or [found for found in within if _plain(found.name) == _plain(name)]
        if not named:
            raise _unknown(kind or "class", name, [found.name for found in within])
        tops = tuple(f"{found.taxonomy}:{found.path}/" for found in named)
        return [found for found in within if f"{found.taxonomy}:{found.path}/".startswith(tops)]

    def _of_class(self, condition: AmountCondition) -> str:
        paths: dict[str, list[str]] = {}
        for found in self._below(condition.class_name) if condition.class_name else ():
            paths.setdefault(found.taxonomy, []).append(found.path)
        return any_of(
            f"taxonomy = {self._parameter(taxonomy)} AND {self._among('class_path', own)}"
            for taxonomy, own in paths.items()
        )

    def _bounds(self, condition: AmountCondition, text: str, of_class: str) -> list[str]:
        if not condition.bounds:
            return []
        try:
            measure = self._checked_measure(condition.measure) if condition.measure else self._only_measure(of_class)
        except ValueError as error:
            raise UsageError(f"--amount {text!r}: {error}") from error
        return [self._bound(sign, value, measure) for sign, value in condition.bounds]

    def _checked_measure(self, measure: str) -> str:
        """Raise ValueError unless the measure is an ISO 4217 code, or a currency or unit that the index holds."""
        try:
            return checked_currency(measure)
        except ValueError as error:
            rows = self.run("SELECT DISTINCT unnest([currency, upper(unit)]) AS name FROM amounts ORDER BY name")
            held = [row["name"] for row in rows if row["name"]]
            if measure in held:
                return measure
            if _MULTIPLIERS.intersection(re.findall(r"\w+", measure)):
                advice = "write the whole figure in digits, like '>2000000 EUR'"
                raise ValueError(f"{measure.lower()!r} is no currency code or unit; {advice}") from error
            raise ValueError(f"{error} (the index has amounts in: {', '.join(held) or 'no currency'})") from error

    def _only_measure(self, of_class: str) -> str:
        """Return the currency or unit of a class's amounts. Raise ValueError if they have several."""
        rows = self.run(f"SELECT DISTINCT coalesce(currency, upper(unit)) AS name FROM amounts WHERE {of_class}")
        used = sorted({EURO if row["name"] in EURO_RATES else row["name"] for row in rows if row["name"]})
        if len(used) > 1:
            raise ValueError(f"the number needs its currency; end with {' or '.join(used)}")
        return next(iter(used), EURO)

    def _bound(self, sign: str, value: Decimal, measure: str) -> str:
        own, name = f"value {sign} {self._parameter(value)}", self._parameter(measure)
        converted, into = comparable(value, measure)
        if into != EURO:
            return f"(currency = {name} OR upper(unit) = {name}) AND {own}"
        in_euro = f"euro {sign} {self._parameter(converted)}"
        # Lire are compared with lire unconverted, since rounding to a cent would blur about twenty of them.
        return in_euro if measure == EURO else f"if(currency = {name}, {own}, {in_euro})"


def any_of(conditions: Iterable[str]) -> str:
    """Join SQL conditions with OR. An empty list restricts nothing."""
    return f"({' OR '.join(conditions) or 'true'})"


def _literal_pattern(words: str) -> str:
    """Build a regular expression that matches these words literally, in any letter case."""
    signs = " ".join(unicodedata.normalize("NFC", words).split())
    plain = (sign if sign.isalnum() else _ALIKE.get(sign, f"\\x{{{ord(sign):x}}}") for sign in signs)
    return "(?i)" + "".join(plain)


def _plain(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).casefold()


def _unknown(what: str, name: str, known: Sequence[str]) -> UsageError:
    names = {_plain(each): each for each in known}
    near = [names[found] for found in get_close_matches(_plain(name), names)]
    advice = f"did you mean {' or '.join(near)}?" if near else f"there are: {', '.join(sorted(names.values()))}"
    return UsageError(f"the index has no {what} called {name!r}; {advice}")
