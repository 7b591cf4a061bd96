"""What the pages share: the overview's data, and the classes that a reviewer can choose from."""

from collections.abc import Iterable, Iterator, Mapping

from ..files.spreadsheet import FORMULA
from ..marks.anchors import NEIGHBOURS
from ..marks.currencies import currency_codes
from ..taxonomy.tree import Taxonomy
from . import form
from .pages import Summary, as_json
from .shared_files import SharedFiles

_SHOWN = ("page", "collection", "file", "title", "court", "date", "parties", "sentences")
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
    """Writes the scripts that hold the site's data. Exhaust `data_script` first, since `site_script` depends on it."""

    def __init__(self) -> None:
        self.judgments = 0
        self._pages: list[str] = []
        self._classes: dict[tuple[str, tuple[str, ...], str], int] = {}
        self._shared = SharedFiles()

    def data_script(self, summaries: Iterable[Summary]) -> Iterator[str]:
        yield "const JUDGMENTS = [\n"
        for summary in summaries:
            self.judgments += 1
            self._pages.append(summary["page"])
            self._shared.add(summary["folder"], form.file_cell(summary["file"]))
            classes = [
                self._classes.setdefault((taxonomy, tuple(path), label), len(self._classes))
                for taxonomy, path, label in summary["classes"]
            ]
            # A page that an earlier version wrote has neither awards nor an order.
            entry = {name: summary[name] for name in _SHOWN} | summary.get("order", {})
            for name in ("sums", "awards"):
                entry[name] = [[classes[index], *facts] for index, *facts in summary.get(name, ())]
            yield as_json(entry) + ",\n"
        entries = [{"taxonomy": taxonomy, "path": path, "label": label} for taxonomy, path, label in self._classes]
        yield f"];\nconst CLASSES = {as_json(entries)};\n"

    def pages_script(self) -> str:
        """Name every judgment's page. A script on any page asks for them with `await pagesInSite()` of `view.js`."""
        # It is large, so it is a script of its own, which is loaded only when it is asked for.
        return f"const PAGES = {as_json(self._pages)};\n"

    def site_script(self, known: Mapping[str, Taxonomy]) -> str:
        names = sorted({*known, *(taxonomy for taxonomy, _, _ in self._classes)})
        taxonomies = {name: {"classes": self._choices(name, known.get(name))} for name in names}
        site = {
            "form": _FORM | {"currencies": sorted(currency_codes())},
            "sharedFiles": sorted(self._shared.found()),
            "taxonomies": taxonomies,
        }
        return f"const SITE = {as_json(site)};\n"

    def _choices(self, name: str, taxonomy: Taxonomy | None) -> list[dict[str, object]]:
        """List a taxonomy's classes in tree order. Without its file, only those that the marks use are known."""
        concepts = taxonomy.concepts.values() if taxonomy else ()
        described = {c.path: (c.label(), c.definitions.get("en", "")) for c in concepts}
        seen = {path: label for owner, path, label in self._classes if owner == name}
        for path in seen:
            for branch in (path[: depth + 1] for depth in range(len(path))):
                described.setdefault(branch, (seen.get(branch, branch[-1]), ""))
        return [
            {"name": path[-1], "depth": len(path) - 1, "label": label, "definition": definition}
            for path, (label, definition) in sorted(described.items())
        ]
