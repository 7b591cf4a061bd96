"""Writing and updating the folder of static pages."""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import count, takewhile
from pathlib import Path, PurePosixPath

from ..akn.read import read
from ..collection import Selection, select
from ..errors import InputError, UsageError
from ..files import PARTIAL_SUFFIX, written_whole
from ..resources import Resources
from ..taxonomy import Taxonomy
from ..version import __version__
from ..workers import map_in_workers
from .form import occurrences
from .overview import Overview
from .pages import ASSETS, Summary, as_json, judgment_page, overview_page, read_summary, summarize
from .sources import Source, sources

_PAGES = "judgments"
_HERE = Path(__file__).parent


@dataclass
class Report:
    """What one call of `write_report` did."""

    index: Path
    """The page to open."""
    judgments: int = 0
    """In the site, with those of earlier runs."""
    unmarked: int = 0
    """Those of them that have no marks, most likely because they were never annotated."""
    written: int = 0
    unchanged: int = 0
    removed: int = 0
    failures: list[InputError] = field(default_factory=list)
    """A file that fails keeps the page that it had."""


def write_report(
    annotated: Iterable[str | Path],
    output: str | Path,
    *,
    prune: bool = False,
    collection: str | None = None,
    taxonomy: Sequence[str | Path] = (),
    jobs: int | None = None,
) -> Report:
    """Add the judgments to the site in `output`, or bring their pages up to date.

    `prune` removes the judgments that came from the given folders and are there no longer.
    `taxonomy` names Turtle files, all of whose classes a reviewer can then choose.
    """
    selections, taxonomies, site = select(annotated, collection), _taxonomies(taxonomy), Path(output)
    report = Report(site / "index.html")
    try:
        _claim(report.index)
        present, unlisted = set(), []
        for source, result in map_in_workers(partial(_write_pages, site / _PAGES), sources(selections), jobs):
            present.add((source.member.collection, source.member.file))
            if isinstance(result, InputError):
                report.failures.append(result)
                unlisted += [source.member.collection] if source.member.source.problem else []
            else:
                report.written += result[0]
                report.unchanged += result[1]
        # What a folder that could not be listed holds is unknown, not gone.
        pruned = [selection for selection in selections if prune and selection.collection not in unlisted]
        _write_shared(site, _remaining(site / _PAGES, pruned, present, report), taxonomies, report)
        # A run that was killed may have left half a page, with its text.
        for folder in (site / _PAGES, site / ASSETS) if prune else ():
            for leftover in folder.glob(f".*{PARTIAL_SUFFIX}"):
                leftover.unlink()
    except OSError as error:
        raise UsageError(f"{error.filename or site}: cannot write the report: {error.strerror}") from error
    return report


def _taxonomies(given: Sequence[str | Path]) -> dict[str, Taxonomy]:
    resources = Resources()
    return {found.name: found for found in map(resources.taxonomy, [*resources.taxonomy_files, *given])}


def _claim(index: Path) -> None:
    if index.exists() and read_summary(index) is None:
        raise UsageError(f"{index} is not a report's, and is left as it is; choose another folder")
    (index.parent / _PAGES).mkdir(parents=True, exist_ok=True)
    _write(index, [overview_page()])


def _write_pages(folder: Path, source: Source) -> tuple[int, int]:
    """How many of the file's judgments were written, and how many were up to date."""
    data = source.member.source.read()
    digest = hashlib.sha256(_makers() + os.fsencode(source.folder) + data).hexdigest()
    earlier = list(takewhile(Path.exists, _page_paths(folder, source)))
    if earlier and (read_summary(earlier[0]) or {}).get("digest") == digest:
        return 0, len(earlier)
    judgments = read(data, name=str(source))
    pages = list(zip(judgments, occurrences(judgments), _page_paths(folder, source), strict=False))
    try:
        for surplus in reversed(earlier[len(pages) :]):
            surplus.unlink()
        # The first page vouches for the others, so it comes last.
        for judgment, counts, path in reversed(pages):
            summary = summarize(judgment, source) | {"page": path.name, "digest": digest}
            _write(path, [judgment_page(judgment, counts, summary)])
    except OSError as error:
        raise InputError(f"cannot write its page in {folder}: {error.strerror}") from error
    return len(pages), 0


def _page_paths(folder: Path, source: Source) -> Iterator[Path]:
    """One for each judgment that the file may hold."""
    member = source.member
    words = re.sub("[^a-z0-9]+", "-", PurePosixPath(member.file).stem.lower())[:40].strip("-") or "judgment"
    stem = f"{words}-{hashlib.sha256(as_json([member.collection, member.file]).encode()).hexdigest()[:16]}"
    yield folder / f"{stem}.html"
    yield from (folder / f"{stem}-{number}.html" for number in count(2))


@cache
def _makers() -> bytes:
    """Changes whenever the same file would give another page."""
    return __version__.encode() + b"".join(path.read_bytes() for path in sorted(_HERE.glob("templates/*.html")))


def _remaining(
    folder: Path, pruned: Sequence[Selection], present: set[tuple[str, str]], report: Report
) -> Iterator[Summary]:
    """The summaries of the pages that stay. The others are removed on the way."""
    for name in sorted(os.listdir(folder)):  # noqa: PTH208  Names take less memory than paths.
        summary = read_summary(folder / name)
        # A copy of a page under another name is the user's.
        if summary and summary.get("page") == name:
            key = summary["collection"], summary["file"]
            if key not in present and any(selection.covers(*key) for selection in pruned):
                (folder / name).unlink()
                report.removed += 1
            else:
                yield summary


def _write_shared(site: Path, summaries: Iterable[Summary], taxonomies: dict[str, Taxonomy], report: Report) -> None:
    for asset in (_HERE / "assets").iterdir():
        _write(site / ASSETS / asset.name, [asset.read_text("utf-8")])
    overview = Overview()
    _write(site / ASSETS / "data.js", overview.data_script(summaries))
    _write(site / ASSETS / "site.js", [overview.site_script(taxonomies)])
    report.judgments, report.unmarked = overview.judgments, overview.unmarked


def _write(path: Path, texts: Iterable[str]) -> None:
    with written_whole(path) as file:
        # A file's name may hold bytes that are no characters.
        file.writelines(text.encode("utf-8", "replace") for text in texts)
