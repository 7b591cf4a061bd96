"""A judgment's page in the report."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from html import escape

from ..marks.anchors import AnchoredBlocks
from ..marks.awards import CERTAINTY, OUTCOME
from ..marks.judgment import Finding, Judgment, Label
from ..marks.kinds import CITATION, JUDGMENT
from ..text.document import Party
from .authority_section import authority_section
from .markup import label_tag, sentence_anchor
from .order_section import order_section
from .outline import headings_of, outline
from .pages import ASSETS, Summary, page, template
from .text_html import text_as_html

# A site may keep pages of format 1. They go on using the files that their release left in the site,
# so ours must not take those names: marks.js, editor.js, orders.js, judgment.js and judgment.css.
_STYLE = "judgment-page"
_SCRIPTS = [
    f"judgment-{name}"
    for name in (
        *("blocks", "labels", "tags", "rows", "pending", "dialogs", "extent", "fields", "mentions", "editor", "order"),
        *("head", "panel", "reading", "page"),
    )
]


def judgment_page(
    judgment: Judgment, around: AnchoredBlocks, summary: Summary, kinds: Collection[str], supplemented: Judgment
) -> str:
    """Make the page. `supplemented` is the judgment with the publisher's own links among its citations."""
    judgment = judgment.without_struck_marks()
    document, headings = judgment.document, headings_of(judgment)
    metadata, own = document.metadata, {(mark.start, mark.end, mark.by) for mark in judgment.marks}
    links = [
        mark for mark in supplemented.marks if mark.kind == CITATION and (mark.start, mark.end, mark.by) not in own
    ]
    body = template("judgment").substitute(
        origin=_listed(metadata.court, metadata.date, *metadata.aliases[:1]),
        title=escape(summary["title"]),
        parties=_parties(metadata.parties),
        source=_listed(summary["file"], metadata.uri),
        language=escape(metadata.language),
        order=order_section(judgment),
        authorities=authority_section(supplemented),
        findings=_findings([f for f in judgment.findings if f.task != OUTCOME and f.concept.kind != CERTAINTY]),
        outline=outline(document, headings),
        text=text_as_html(judgment, around, kinds, headings, links),
    )
    home = '<a class="home" href="../index.html">← All judgments</a>'
    return page(_STYLE, _SCRIPTS, summary["title"], summary, body, home, f"../{ASSETS}")


def _parties(parties: Sequence[Party]) -> str:
    by_role = defaultdict(list)
    for name, role in dict.fromkeys(parties):
        by_role[role.capitalize() or "Party"].append(name)
    rows = (f'<dt>{escape(role)}</dt><dd dir="auto">{escape("; ".join(own))}</dd>' for role, own in by_role.items())
    return f'<dl class="parties">{"".join(rows)}</dl>' if parties else ""


def _findings(findings: Sequence[Finding]) -> str:
    items = "".join(map(_finding, findings))
    return f'<section class="findings"{" hidden" * (not items)}><h2>Findings</h2><ul>{items}</ul></section>'


def _finding(finding: Finding) -> str:
    statement = escape(": ".join(filter(None, [finding.concept.label(), finding.value])))
    confidence = "" if finding.task or finding.confidence is None else f"{finding.confidence:.0%} confidence"
    links = (f'<a href="#{sentence_anchor(index)}">sentence {index + 1}</a>' for index in finding.evidence)
    details = " · ".join(filter(None, [confidence, escape(finding.explanation or ""), ", ".join(links)]))
    label = Label(finding.concept, finding.confidence, finding.by, finding.value)
    tag = f"{label_tag(JUDGMENT, finding.task, label)} " if finding.task else ""
    return f'<li><b>{statement}</b> {tag}<span class="note">{details}</span></li>'


def _listed(*texts: str) -> str:
    return escape(" · ".join(filter(None, texts)))
