"""Writing and updating the folder of static pages."""

import hashlib
import os
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count, takewhile
from pathlib import Path, PurePosixPath

from ..corpus.declarations import schema_of
from ..corpus.schema import Schema
from ..corpus.sinks import Delivery, Sink, synchronise
from ..engine.resources import with_plugins
from ..engine.settings import Settings
from ..errors import InputError, UsageError
from ..files.collection import FileKey, Member
from ..files.sweep import Changes, Paths, Sweep
from ..files.writing import claim, remove_leftovers, written_whole
from ..marks.anchors import with_surroundings
from ..marks.judgment import Judgment
from ..taxonomy.tree import Taxonomy
from .declared import declarations
from .form import file_cell
from .judgment_page import judgment_page
from .overview import NUMBERED_FILE, Overview
from .pages import ASSETS, Summary, as_json, asset_texts, assets_digest, overview_page, read_summary, summarize

_INDEX, _PAGES = "index.html", "judgments"


@dataclass(frozen=True)
class Report:
    """What one call of `write_report` did."""

    index: Path
    """The page to open."""
    judgments: int
    """In the site, with those of earlier runs."""
    changes: Changes
    """A file that fails keeps the page that it had."""


def write_report(
    annotated: Paths,
    output: str | Path,
    *,
    prune: bool = False,
    force: bool = False,
    overwrite: bool = False,
    collection: str | None = None,
    taxonomy: Sequence[str | Path] = (),
    jobs: int | None = None,
    settings: Settings | None = None,
) -> Report:
    """Add the judgments to the site in `output`, or bring their pages up to date.

    `prune` removes the judgments that came from the given folders and are there no longer, and `force` lets it
    empty one. `overwrite` replaces an `index.html` that `report` did not write.
    `taxonomy` names Turtle files, all of whose classes a reviewer can then choose. `settings` choose the plugins.
    """
    sweep, resources, site = Sweep(annotated, collection, jobs), with_plugins(settings), Path(output)
    taxonomies = [*resources.taxonomies, *map(resources.taxonomy, [*resources.settings.taxonomy, *taxonomy])]
    if not (prune and site.exists()):
        sweep.require_files()
    try:
        claim(site / _INDEX, lambda path: read_summary(path) is not None, overwrite=overwrite)
        (site / _PAGES).mkdir(parents=True, exist_ok=True)
        for folder in (site, site / _PAGES, site / ASSETS):
            remove_leftovers(folder)
        _write(site / _INDEX, [overview_page()])
        overview = Overview(declarations(resources))
        pages = _Pages(site, schema_of(resources), {each.name: each for each in taxonomies}, overview)
        changes = synchronise(sweep, pages, resources=resources, prune=prune, force=force)
    except OSError as error:
        raise UsageError(f"{error.filename or site}: cannot write the report: {error.strerror}") from error
    return Report(site / _INDEX, pages.overview.judgments, changes)


class _Pages(Sink[list[str]]):
    """The site as a sink."""

    needs_styles = True

    def __init__(self, site: Path, schema: Schema, taxonomies: Mapping[str, Taxonomy], overview: Overview) -> None:
        self.site, self.folder, self.taxonomies, self.overview = site, site / _PAGES, taxonomies, overview
        self.recipe, self.prepare = f"{schema.version}.{assets_digest()}", partial(_make_pages, schema)
        self.held: dict[FileKey, str] = {}
        for summary in _summaries(self.folder):
            # The first page vouches for the others, so it is written last.
            key = summary["collection"], summary["file"]
            self.held[key] = summary["digest"] if summary["page"] == next(_page_names(key)) else self.held.get(key, "")

    def versions(self, collections: Collection[str]) -> Mapping[FileKey, str]:
        return self.held

    def put(self, deliveries: Sequence[Delivery[list[str]]]) -> Mapping[Member, str]:
        try:
            for member, _, pages, _ in deliveries:
                self.remove(member.place, keep=len(pages))
                for page, name in reversed(list(zip(pages, _page_names(member.place), strict=False))):
                    _write(self.folder / name, [page])
        except OSError as error:
            raise InputError(f"cannot write its page in {self.folder}: {error.strerror}") from error
        return {}

    def remove(self, key: FileKey, keep: int = 0) -> None:
        stem = next(_page_names(key)).removesuffix(".html")
        later = takewhile(Path.exists, (self.folder / f"{stem}-{number}.html" for number in count(max(keep + 1, 2))))
        for path in reversed([*([] if keep else [self.folder / f"{stem}.html"]), *later]):
            path.unlink(missing_ok=True)

    def finish(self) -> None:
        """Write what the pages share."""
        assets = self.site / ASSETS
        for name, text in asset_texts().items():
            _write(assets / name, [text])
        # A smaller site has fewer data files, and the others may hold the text of a judgment that was removed.
        unused = {path.name for path in assets.iterdir() if NUMBERED_FILE.fullmatch(path.name)}
        for name, text in self.overview.scripts(_summaries(self.folder), self.taxonomies):
            _write(assets / name, [text])
            unused.discard(name)
        for name in unused:
            (assets / name).unlink()


def _make_pages(schema: Schema, member: Member, data: bytes, judgments: Sequence[Judgment], version: str) -> list[str]:
    pages: list[str] = []
    for (judgment, around), name in zip(with_surroundings(judgments), _page_names(member.place), strict=False):
        facts = {"folder": member.collection, "page": name, "digest": version, "position": len(pages)}
        facts |= {"signature": str(around.signature), "cell": file_cell(member.file)}
        [supplemented] = schema.supplemented([judgment])
        summary = summarize(judgment, supplemented, member) | facts
        pages.append(judgment_page(judgment, around, summary, schema.kinds, supplemented))
    return pages


def _page_names(key: FileKey) -> Iterator[str]:
    """One for each judgment that the file may hold."""
    words = re.sub("[^a-z0-9]+", "-", PurePosixPath(key[1]).stem.lower())[:40].strip("-") or "judgment"
    stem = f"{words}-{hashlib.sha256(as_json(key).encode()).hexdigest()[:16]}"
    yield f"{stem}.html"
    yield from (f"{stem}-{number}.html" for number in count(2))


def _summaries(folder: Path) -> Iterator[Summary]:
    for name in sorted(os.listdir(folder)):  # noqa: PTH208  Names take less memory than paths.
        # A copy of a page under another name is the user's.
        if (summary := read_summary(folder / name)) and summary.get("page") == name:
            yield summary


def _write(path: Path, texts: Iterable[str]) -> None:
    with written_whole(path) as file:
        file.writelines(text.encode() for text in texts)
