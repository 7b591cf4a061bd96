"""A judgment's page in the report."""

from collections.abc import Collection, Sequence
from html import escape

from ..marks.anchors import AnchoredBlocks
from ..marks.awards import CERTAINTY, OUTCOME
from ..marks.judgment import Finding, Judgment, Label
from ..marks.kinds import JUDGMENT
from .markup import label_tag, sentence_anchor, text_as_html
from .order_section import order_section
from .pages import ASSETS, Summary, page, template

_SCRIPTS = "marks", "editor", "orders", "judgment"


def judgment_page(
    judgment: Judgment, around: AnchoredBlocks, summary: Summary, kinds: Collection[str], supplemented: Judgment
) -> str:
    metadata = judgment.document.metadata
    body = template("judgment").substitute(
        origin=_listed(metadata.court, metadata.date),
        title=escape(summary["title"]),
        source=_listed(summary["file"], metadata.uri),
        language=escape(metadata.language),
        order=order_section(judgment),
        findings=_findings([f for f in judgment.findings if f.task != OUTCOME and f.concept.kind != CERTAINTY]),
        text=text_as_html(judgment, around, kinds),
    )
    home = '<a class="home" href="../index.html">← All judgments</a>'
    return page("judgment", _SCRIPTS, summary["title"], summary, body, home, f"../{ASSETS}")


def _findings(findings: Sequence[Finding]) -> str:
    items = "".join(map(_finding, findings))
    return items and f'<section class="findings"><h2 class="eyebrow">Findings</h2><ul>{items}</ul></section>'


def _finding(finding: Finding) -> str:
    confidence = "" if finding.confidence is None else f"{finding.confidence:.0%} confidence"
    links = (f'<a href="#{sentence_anchor(index)}">sentence {index + 1}</a>' for index in finding.evidence)
    statement = escape(": ".join(filter(None, [finding.concept.label(), finding.value])))
    details = " · ".join(filter(None, [confidence, escape(finding.explanation or ""), ", ".join(links)]))
    if finding.task:
        label = Label(finding.concept, finding.confidence, finding.by, finding.value)
        return f"<li>{label_tag(JUDGMENT, finding.task, label)}</li>"
    return f'<li><b>{statement}</b> <span class="note">{details}</span></li>'


def _listed(*texts: str) -> str:
    return escape(" · ".join(filter(None, texts)))
