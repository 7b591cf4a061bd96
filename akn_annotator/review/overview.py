"""What the pages share: the overview's data, and the classes that a reviewer can choose from."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import count, islice

from ..files.spreadsheet import FORMULA
from ..marks.anchors import NEIGHBOURS
from ..marks.currencies import currency_codes
from ..taxonomy.tree import Taxonomy
from . import form
from .ledger import Entry, ledger_in
from .overview_data.authorities import Authorities
from .overview_data.columns import Columns
from .overview_data.words import SPELLING, WordIndex
from .pages import Summary, as_json, assets_digest, short_digest
from .shared_files import SharedFiles

NUMBERED_FILE = re.compile(r"data-(words-)?[1-9]\d*\.js")
"""The names of the data files of which a larger site has more."""
_ROWS_A_FILE = 32
_SHOWN = ("page", "collection", "file", "title", "court", "date", "language", "parties")
_FORM = {
    "format": form.FORMAT,
    "columns": form.COLUMNS,
    "shield": form.SHIELD,
    "piece": form.PIECE,
    "excerpt": form.EXCERPT,
    "escapes": form.ESCAPES,
    "formula": FORMULA.pattern,
    "neighbours": NEIGHBOURS,
}


class Overview:
    """Makes the scripts that hold one site's data."""

    def __init__(self, declared: Mapping[str, object] | None = None) -> None:
        self._declared = declared
        self._pages: list[str] = []
        self._versions: dict[str, str] = {}
        self._contents = hashlib.sha256()
        self._columns, self._authorities, self._words = Columns(), Authorities(), WordIndex()
        self._shared = SharedFiles()

    @property
    def judgments(self) -> int:
        return len(self._pages)

    def scripts(self, summaries: Iterable[Summary], known: Mapping[str, Taxonomy]) -> Iterator[tuple[str, str]]:
        """Yield each script's file name and text, with any script before those that refer to it."""
        rows = map(self._add, summaries)
        for number in count(1):
            if not (lines := [f"{as_json(row)},\n" for row in islice(rows, _ROWS_A_FILE)]) and number > 1:
                break
            yield self._data("data" if number == 1 else f"data-{number}", f"[\n{''.join(lines)}]")
        for number, words in enumerate(self._words.files(), 1):
            yield self._table(f"data-words-{number}", words)
        authorities, citations = self._authorities.tables()
        yield self._table("data-citations", citations)
        yield self._table("data-sums", self._columns.sums())
        files = {"versions": dict(self._versions), "rowsAFile": _ROWS_A_FILE, "spelling": SPELLING}
        yield self._table("data-facts", self._columns.facts() | files | {"authorities": authorities})
        # It is large, so it is a script of its own, which `pagesInSite()` of `view.js` loads when it is asked for.
        yield "pages.js", f"const PAGES = {as_json(self._pages)};\n"
        yield "site.js", self._site_script(known)

    def _add(self, summary: Summary) -> Entry:
        """Add a judgment to the tables, and return the texts of its rows."""
        ledger = ledger_in(summary)
        self._pages.append(summary["page"])
        self._contents.update(summary["digest"].encode())
        self._shared.add(summary["folder"], form.file_cell(summary["file"]))
        self._columns.add(summary, ledger)
        self._authorities.add(ledger["cites"], ledger["citedAs"])
        names = [summary[name] for name in ("title", "court", "date", "file")]
        self._words.add([*names, *summary["parties"], *ledger["citedAs"]], ledger.pop("header"))
        return {name: summary[name] for name in _SHOWN} | ledger

    def _table(self, name: str, table: object) -> tuple[str, str]:
        # A browser reads a large value several times as fast from JSON as from a script's own syntax.
        return self._data(name, f"JSON.parse({as_json(as_json(table))})")

    def _data(self, name: str, expression: str) -> tuple[str, str]:
        """Make a script for `loading.js`. It names its version, so that files of two runs are never mixed."""
        self._versions[name] = version = short_digest(expression)
        return f"{name}.js", f'receiveData("{name}", "{version}", {expression});\n'

    def _site_script(self, known: Mapping[str, Taxonomy]) -> str:
        names = sorted({*known, *(taxonomy for taxonomy, _, _ in self._columns.classes)})
        taxonomies = {name: {"classes": self._choices(name, known.get(name))} for name in names}
        site = {
            "version": short_digest(assets_digest() + self._versions["data-facts"] + self._contents.hexdigest()),
            "facts": self._versions["data-facts"],
            "form": _FORM | {"currencies": sorted(currency_codes())},
            "sharedFiles": sorted(self._shared.found()),
            "taxonomies": taxonomies,
            "declared": self._declared,
        }
        return f"const SITE = {as_json(site)};\n"

    def _choices(self, name: str, taxonomy: Taxonomy | None) -> list[dict[str, object]]:
        """List a taxonomy's classes in tree order. Without its file, only those that the marks use are known."""
        concepts = taxonomy.concepts.values() if taxonomy else ()
        described = {c.path: (c.label(), c.definitions.get("en", "")) for c in concepts}
        seen = {path: label for owner, path, label in self._columns.classes if owner == name}
        for path in seen:
            for branch in (path[: depth + 1] for depth in range(len(path))):
                described.setdefault(branch, (seen.get(branch, branch[-1]), ""))
        return [
            {"name": path[-1], "depth": len(path) - 1, "label": label, "definition": definition}
            for path, (label, definition) in sorted(described.items())
        ]
