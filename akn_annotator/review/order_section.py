"""The opening of a judgment's page: the outcome, the awards and their total."""

from html import escape

from ..marks.awards import AWARD, OUTCOME, Award, Order
from ..marks.judgment import Judgment, Label, Mark
from ..marks.kinds import JUDGMENT
from .markup import attributes, label_tag, mark_anchor, sentence_anchor
from .totals import deciding_mentions, paragraph_at, payer_in_words, reason_for_doubt, sum_in_words, total_in_words

_COLUMNS = ("Award", "Payer", "Class", "Paragraph", "Confidence")
_MOST_UNFOLDED = 10
_NO_OUTCOME = f'<span class="label"{attributes(kind=JUDGMENT, field=OUTCOME, taxonomy=OUTCOME)}></span>'
_REMEDY = "To settle it, say whether each of these is an award, counting no money twice"
_STALE = "Your corrections enter these awards and their total once <code>annotate</code> has applied them."


def order_section(judgment: Judgment) -> str:
    """Make the section. A judgment that was annotated without awards has none."""
    order = Order.of(judgment)
    if not (order.outcome or order.certainty or any(AWARD in mark.labels for mark in judgment.amounts)):
        return ""
    reason = reason_for_doubt(judgment, order)
    money = "".join([_awards(order, judgment), _total(order, reason), _doubt(judgment, reason)])
    return (
        f'<section id="order"><h2>What the court decided</h2>{_outcome(order, judgment)}'
        f'<div class="money">{money}</div><p class="note" id="stale" hidden>{_STALE}</p></section>'
    )


def _outcome(order: Order, judgment: Judgment) -> str:
    if not (found := order.outcome):
        return f'<p class="outcome"><b>No outcome was found</b> {_NO_OUTCOME}</p>'
    document = judgment.document
    quotations = "".join(
        f'<p><a href="#{sentence_anchor(index)}">{escape(document.quote(*judgment.sentences.spans[index]))}</a></p>'
        for index in found.evidence
    )
    evidence = quotations and f'<blockquote lang="{escape(document.language)}" dir="auto">{quotations}</blockquote>'
    tag = label_tag(JUDGMENT, OUTCOME, Label(found.concept, found.confidence, found.by))
    return f'<p class="outcome"><b>{escape(found.concept.label())}</b> {tag}</p>{evidence}'


def _awards(order: Order, judgment: Judgment) -> str:
    def row(award: Award) -> str:
        times, period = f"{award.times} × " * (award.times != 1), f" a {award.period}" * bool(award.period)
        paragraph = paragraph_at(judgment.document, award.mark.start).removesuffix(".")
        cells = payer_in_words(award), award.mark.concept.label(), paragraph
        link = _link(award.mark, times + sum_in_words(award) + period)
        # The script puts the award's confidence in the last cell, on a button that corrects it.
        return f'<tr><th scope="row">{link}</th>{"".join(f"<td>{escape(cell)}</td>" for cell in (*cells, ""))}</tr>'

    head = "".join(f'<th scope="col" class="eyebrow">{name}</th>' for name in _COLUMNS)
    rows = "".join(map(row, order.awards))
    return rows and f'<div class="awards"><table><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table></div>'


def _total(order: Order, reason: str | None) -> str:
    if not (order.awards or order.certainty or reason):
        return ""
    flag = '<strong class="flag">Doubtful</strong> ' if reason else ""
    chance = "" if order.confidence is None else f' <span class="note">{order.confidence:.0%} confidence</span>'
    return f'<p class="total">{flag}<b>Total ordered:</b> {escape(total_in_words(order))}{chance}</p>'


def _doubt(judgment: Judgment, reason: str | None) -> str:
    if not reason:
        return ""
    mentions = deciding_mentions(judgment)
    links = " · ".join(_link(mark, judgment.document.quote(mark.start, mark.end)) for mark in mentions)
    remedy = links and f'<p class="note doubt">{_REMEDY}: {links}</p>'
    if len(mentions) > _MOST_UNFOLDED:
        remedy = f'<details class="doubt"><summary>{len(mentions)} mentions decide it</summary>{remedy}</details>'
    return f'<p class="doubt">Why: {escape(reason)}</p>{remedy}'


def _link(mark: Mark, text: str) -> str:
    return f'<a href="#{mark_anchor(mark)}">{escape(text)}</a>'
