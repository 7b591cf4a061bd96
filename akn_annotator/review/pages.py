"""The report's pages.

A page's first line says that it is ours, and its second holds a JSON summary. No other record is kept: the
overview is built from these summaries, so deleting a page removes its judgment from the site.
"""

import json
import re
from collections.abc import Sequence
from functools import cache
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from ..errors import UsageError
from ..files.collection import Member
from ..marks.anchors import digest_of
from ..marks.judgment import Judgment
from ..marks.kinds import AMOUNT, ROLE
from ..models.tasks import DEFAULT_TAXONOMY
from ..version import code_digest
from .ledger import ledger_of

FORMAT = 2
ASSETS = "akn-report"
"""The site's folder for styles, scripts and the overview's data."""
Summary = dict[str, Any]

_STAMP = re.compile(rb'<!doctype html>.*<meta name="akn-annotator-report" content="(\d+)">')


def read_summary(path: Path) -> Summary | None:
    """Read the summary stored in a report page, or return None if the file is not such a page."""
    if not path.is_file():
        return None
    with path.open("rb") as file:
        if not (stamp := _STAMP.match(file.readline(200))):
            return None
        line = file.readline()
    if int(stamp[1]) > FORMAT:
        raise UsageError(f"{path}: a newer akn-annotator wrote this report; upgrade, or choose another folder")
    try:
        summary: Summary = json.loads(line[line.index(b">") + 1 : line.rindex(b"<")])
    except ValueError as error:
        raise UsageError(f"{path}: the page is damaged; delete it and run the report again") from error
    return summary


def as_json(value: object) -> str:
    """Encode JSON with `<` escaped, so that no text can end the script element that holds it."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


def overview_page() -> str:
    home = '<span class="home">akn-annotator report</span>'
    scripts = "loading", "ledger", "search", "selection", "address", "charts", "panels", "table", "overview"
    return page("overview", scripts, "What the courts decided", {}, template("overview").substitute(), home, ASSETS)


def summarize(judgment: Judgment, supplemented: Judgment, member: Member) -> Summary:
    """Make a page's summary. The overview counts the marks of `supplemented`, which are those that an index has."""
    metadata, sentences = judgment.document.metadata, judgment.sentences
    used = [*(mark.concept for mark in (*judgment.marks, *supplemented.amounts)), *filter(None, sentences.concepts)]
    used += [label.concept for *_, label in judgment.labels]
    concepts = {concept.iri: concept for concept in used}.values()
    places = {concept.iri: place for place, concept in enumerate(concepts)}
    return {
        "collection": member.collection,
        "file": member.file,
        "title": metadata.title or member.file,
        **{name: getattr(metadata, name) for name in ("court", "date", "language", "country")},
        "parties": [party.name for party in metadata.parties],
        "sentences": len(sentences),
        "taxonomies": {AMOUNT: DEFAULT_TAXONOMY, ROLE: "roles"} | {c.kind: c.taxonomy for c in concepts},
        "classes": [[concept.taxonomy, concept.path, concept.label()] for concept in concepts],
        "ledger": ledger_of(supplemented, places),
    }


def page(style: str, scripts: Sequence[str], title: str, summary: Summary, body: str, home: str, assets: str) -> str:
    """Make a page. `start.js` loads its scripts in order, and compares its version with that on a web server."""
    stored, code = as_json(summary), assets_digest()
    return template("page").substitute(
        format=FORMAT,
        version=short_digest(code + stored),
        code=code,
        summary=stored,
        title=escape(title),
        assets=assets,
        style=style,
        home=home,
        body=body,
        scripts=" ".join(["site", "view", "corrections", *scripts]),
    )


def short_digest(text: str) -> str:
    return digest_of(text)[:12]


def asset_texts() -> dict[str, str]:
    """Read the styles and scripts that every site has, by file name."""
    return {path.name: path.read_text("utf-8") for path in sorted((Path(__file__).parent / "assets").iterdir())}


@cache
def assets_digest() -> str:
    """Return a digest of all the code that shapes a page, in Python and in the browser."""
    return short_digest(code_digest() + "".join(asset_texts().values()))


@cache
def template(name: str) -> Template:
    return Template((Path(__file__).parent / "templates" / f"{name}.html").read_text("utf-8"))
