"""Judgments and taxonomies, drawn in the terminal. All text goes through `Text`, so none is read as markup."""

from collections.abc import Sequence
from typing import TextIO

from rich.console import Console
from rich.padding import Padding
from rich.text import Text
from rich.tree import Tree

from ..marks.awards import ONCE, OUTCOME, STATUS, Order
from ..marks.judgment import REVIEW, Finding, Judgment, Mark, reviewer_of
from ..marks.kinds import CITATION, IDENTIFIER
from ..taxonomy.tree import Concept, Taxonomy
from ..text.document import STRUCK_CLOSES, STRUCK_OPENS
from ..text.spans import Spans
from .output import print_rows, printable

_COLOURS = {
    "Title": "bold",
    "Fact": "blue",
    "Issue": "yellow",
    "Law": "magenta",
    "Reasoning": "cyan",
    "Holding": "bold green",
}
_OTHER_COLOURS = ["blue", "yellow", "magenta", "cyan", "green", "red"]


def draw_judgment(out: TextIO, judgment: Judgment) -> None:
    """Print a judgment coloured by role. Each role is also named, for pipes and for colour-blind readers."""
    judgment = judgment.without_struck_marks()
    console, document, sentences = Console(file=out), judgment.document, judgment.sentences
    facts = document.metadata
    if heading := "; ".join(filter(None, (facts.title, facts.court, facts.date))):
        console.print(Text(printable(heading), "bold"), "", sep="\n", soft_wrap=not console.is_terminal)
    _draw_order(console, judgment)
    others = sorted({sentence.role for sentence in sentences if sentence.role} - _COLOURS.keys())
    colours = _COLOURS | {role: _OTHER_COLOURS[at % len(_OTHER_COLOURS)] for at, role in enumerate(others)}
    whole = printable(document.text)
    marks = Spans.of((mark.start, mark.end) for mark in judgment.marks)
    contents = zip(sentences.spans.within(document.block_spans), marks.within(document.block_spans), strict=True)
    for block, (own_sentences, own_marks) in zip(document.blocks, contents, strict=True):
        text = Text(whole[block.start : block.end])
        changes: list[tuple[int, str]] = []
        for sentence in sentences[slice(*own_sentences)]:
            text.stylize(colours.get(sentence.role or "", ""), sentence.start - block.start, sentence.end - block.start)
            if sentence.role and (not changes or changes[-1][1] != sentence.role):
                changes.append((sentence.start - block.start, sentence.role))
        for mark in judgment.marks[slice(*own_marks)]:
            text.stylize("reverse", mark.start - block.start, mark.end - block.start)
        notes = [(at, f"[{printable(role)}] ") for at, role in changes]
        for start, end in document.struck_in(block.start, block.end):
            text.stylize("strike", start - block.start, end - block.start)
            notes += [(start - block.start, STRUCK_OPENS), (end - block.start, STRUCK_CLOSES)]
        notes.sort(key=lambda note: (note[0], note[1] != STRUCK_CLOSES))
        first, *runs = text.divide(at for at, _ in notes)
        line = Text.assemble((printable(block.number) + " " * bool(block.number), "dim"), first)
        for (_, note), run in zip(notes, runs, strict=True):
            line.append(note, "dim").append_text(run)
        console.print(Padding.indent(line, 4) if block.inside else line, soft_wrap=not console.is_terminal)
        console.print()
    _list_marks(out, judgment)
    _list_authorities(out, judgment)
    labels = ((task, label) for item, task, label in judgment.labels if item is None and task != OUTCOME)
    out.writelines(printable(f"{task}: {label.name}") + "\n" for task, label in labels)


def _draw_order(console: Console, judgment: Judgment) -> None:
    """Print the outcome, the awards and their total, if the judgment was annotated with them."""
    from ..review.totals import paragraph_at, payer_in_words, reason_for_doubt, sum_in_words, total_in_words

    order, document = Order.of(judgment), judgment.document

    def line(heading: str, text: str, style: str = "bold") -> None:
        console.print(Text.assemble((heading, style), printable(text)), soft_wrap=not console.is_terminal)

    if order.outcome:
        line("Outcome: ", order.outcome.concept.name + _standing(order.outcome))
        for sentence in (judgment.sentences[index] for index in order.outcome.evidence):
            line(printable(f"  {paragraph_at(document, sentence.start)}  "), document.quote(*sentence[:2]), "dim")
        console.print()
    if order.awards:
        rows = (
            {
                "award": sum_in_words(award),
                "times": award.times,
                "period": award.period or ONCE,
                "payer": payer_in_words(award),
                "class": award.mark.concept.name,
                "paragraph": paragraph_at(document, award.mark.start),
            }
            for award in order.awards
        )
        print_rows(["award", "times", "period", "payer", "class", "paragraph"], rows)
        console.print()
    total = total_in_words(order) + _standing(order.certainty)
    if reason := reason_for_doubt(judgment, order):
        line("Total ordered, DOUBTFUL: ", total, "bold red")
        line("  Why: ", reason)
        console.print()
    elif order.awards or order.certainty:
        line("Total ordered: ", total)
        console.print()


def _standing(finding: Finding | None) -> str:
    if finding and finding.by == REVIEW:
        return "; reviewed"
    if finding and (model := reviewer_of(finding.by)):
        return f"; checked by {model}"
    return f"; confidence {finding.confidence:.2f}" if finding and finding.confidence is not None else ""


def _with_roles(judgment: Judgment, marks: Sequence[Mark]) -> list[tuple[Mark, str | None]]:
    sentences = judgment.sentences
    indexes = sentences.spans.locate(Spans.of((mark.start, mark.end) for mark in marks).starts).tolist()
    return [(mark, sentences[index].role if index >= 0 else None) for mark, index in zip(marks, indexes, strict=True)]


def _list_marks(out: TextIO, judgment: Judgment) -> None:
    if not (marks := [mark for mark in judgment.marks if mark.kind != CITATION]):
        out.write("No amounts.\n")
        return
    rows = [
        {
            "amount": mark.text,
            "value": mark.value,
            "currency": mark.currency or mark.unit,
            "class": mark.concept.name,
            "confidence": mark.confidence,
            "role": role,
            STATUS: mark.labels[STATUS].name if STATUS in mark.labels else None,
            "labels": _further_labels(mark),
        }
        for mark, role in _with_roles(judgment, marks)
    ]
    further = [column for column in (STATUS, "labels") if any(row[column] for row in rows)]
    print_rows(["amount", "value", "currency", "class", "confidence", "role", *further], rows)


def _list_authorities(out: TextIO, judgment: Judgment) -> None:
    """Print each case and provision that is cited, with the roles of the sentences that cite it."""
    cited: dict[tuple[str, str], list[str | None]] = {}
    for mark, role in _with_roles(judgment, [mark for mark in judgment.marks if mark.kind == CITATION]):
        cited.setdefault((mark.properties.get(IDENTIFIER) or f"“{mark.text}”", mark.concept.name), []).append(role)
    if cited:
        out.write("\n")
        rows = (
            {"cites": name, "class": kind, "times": len(roles), "roles": list(dict.fromkeys(filter(None, roles)))}
            for (name, kind), roles in cited.items()
        )
        print_rows(["cites", "class", "times", "roles"], rows)


def _further_labels(mark: Mark) -> list[str]:
    said = {task: label.name for task, label in mark.labels.items() if task != STATUS and not label.is_implied}
    return [f"{name}={text}" for name, text in (*said.items(), *mark.properties.items())]


def draw_taxonomy(out: TextIO, taxonomy: Taxonomy, language: str, *, definitions: bool) -> None:
    def describe(concept: Concept) -> Text:
        text = Text.assemble((printable(concept.name), "bold"))
        if concept.label(language) != concept.name:
            text.append(f"  {printable(concept.label(language))}")
        for relation, targets in concept.relations.items():
            text.append(printable(f"  ({relation} {', '.join(targets)})"), "dim")
        if definitions and (definition := concept.definitions.get(language) or concept.definitions.get("en")):
            text.append(f"\n{printable(definition)}", "italic")
        return text

    branches: dict[str, Tree] = {}
    for name, concept in taxonomy.concepts.items():
        grow = branches[concept.ancestors[-1]].add if concept.ancestors else Tree
        branches[name] = grow(describe(concept))
    console = Console(file=out)
    Console(file=out, width=None if console.is_terminal else 200).print(branches[taxonomy.root.name])
