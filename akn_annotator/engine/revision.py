"""Applying corrections, one at a time, to a judgment's sentences and marks."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection
from dataclasses import replace
from decimal import Decimal

from ..marks.awards import TIMES
from ..marks.corrections import Correction
from ..marks.judgment import REVIEW, Judgment, Mark, Sentence, Sentences
from ..marks.kinds import (
    AMOUNT,
    CITATION,
    CITATION_URN,
    ELEMENTS,
    IDENTIFIER,
    QUANTITY,
    ROLE,
    as_type,
    citation_urn,
    may_hold,
)
from ..marks.overlaps import keep_whole
from ..taxonomy.tree import Concept, Taxonomy
from ..text.document import Document
from ..text.spans import Spans
from .checks import check_value, checked_class, checked_properties
from .resources import Resources


class Revision:
    """A judgment's sentences and marks while they are corrected."""

    def __init__(self, judgment: Judgment, resources: Resources) -> None:
        self.judgment, self.resources, self.text = judgment, resources, judgment.document.text
        self.sentences, self.marks = list(judgment.sentences), list(judgment.marks)
        self.rejected: dict[tuple[int, int], str] = {}

    def restore(self, earlier: Judgment, skipped: Collection[tuple[str, int, int]]) -> None:
        """Put back the review marks of the input, except those with a target and a span in `skipped`."""

        def is_kept(target: str, start: int, end: int) -> bool:
            return start < end and (target, start, end) not in skipped

        for sentence in earlier.sentences:
            if sentence.by == REVIEW and is_kept("sentence", sentence.start, sentence.end):
                self.put_sentence(sentence)
        for mark in earlier.marks:
            if mark.by == REVIEW and is_kept("mark", mark.start, mark.end):
                self.put_mark(mark.start, mark.end, mark.kind, replace(mark, labels={}))
        for (start, end), kind in earlier.rejected.items():
            if is_kept("mark", start, end):
                self.put_mark(start, end, kind, None)

    def correct(self, offset: int, block_end: int, correction: Correction) -> None:
        """Apply a correction to the block at these offsets. If it does not fit, raise ValueError and change nothing."""
        start, end, document = offset + correction.start, offset + correction.end, self.judgment.document
        words = self.text[start:end]
        if correction.field and correction.target != "mark":
            raise ValueError(f"no plugin that is enabled has the task {correction.field}")
        if not 0 <= correction.start < correction.end <= block_end - offset or words != words.strip():
            raise ValueError("its offsets are outside its paragraph, or start or end on white space")
        if correction.target == "sentence":
            role = next((sentence.concept for sentence in self.sentences[self.under(start, end)]), None)
            role = chosen_concept(correction.label, role, roles_for(document, self.resources))
            self.put_sentence(Sentence(start, end, words, role, None, REVIEW))
            return
        # An element's name stands for any kind that has it, and "amount" for any quantity.
        named = [correction.kind, QUANTITY] if correction.kind == AMOUNT else [correction.kind]
        wanted = AMOUNT if correction.kind in ("", *ELEMENTS) else correction.kind
        near = [mark for mark in self.marks[self.after(offset) : self.after(end)] if start < mark.end]
        near.sort(key=lambda mark: ((mark.start, mark.end) != (start, end), mark.kind != wanted))
        old = next((m for m in near if {m.kind, m.element} & {*named}), None)
        old = old or next((m for m in near if self.collides(start, end, wanted, m.start, m.end, m.kind)), None)
        kind = old.kind if old and (old.element in named or wanted == AMOUNT != correction.kind) else wanted
        for theirs in document.markup:
            if theirs.tag == QUANTITY and self.collides(start, end, kind, theirs.start, theirs.end, AMOUNT):
                raise ValueError("the publisher has a <quantity> there")
        old = old if old and old.kind == kind else None
        if correction.field and old and old.by == REVIEW:  # Only a mark's own row moves what a reviewer has placed.
            start, end = old.start, old.end
        is_rejected = correction.reject and not correction.field
        self.put_mark(start, end, kind, None if is_rejected else self.corrected(start, end, kind, old, correction))

    def corrected(self, start: int, end: int, kind: str, old: Mark | None, correction: Correction) -> Mark:
        taxonomy, declared = self.resources.taxonomy_for(kind, self.judgment.document), self.resources.kinds.get(kind)
        if correction.field and not (
            old and correction.field in {*old.properties, *(declared.fields if declared else ())}
        ):
            raise ValueError(f"no {kind} there has a field or a task called {correction.field}; is its plugin enabled?")
        if not (old or declared):
            raise ValueError(f"no plugin that is enabled declares the kind {kind}")
        element = declared.element if declared else QUANTITY
        old = old or Mark(start=start, end=end, text="", concept=taxonomy.root, by=REVIEW, element=element)
        mark = replace(old, start=start, end=end, text=self.text[start:end], by=REVIEW)
        mark = replace(mark, confidence=None, best=None, core=None)
        if correction.field:
            return self.with_field(mark, correction.field, None if correction.reject else correction.label or "")
        value = old.value if correction.value is None else correction.value
        mark = replace(
            mark,
            concept=chosen_concept(correction.label, old.concept, taxonomy) or taxonomy.root,
            value=as_type(value, Decimal) if isinstance(value, str) and mark.element == QUANTITY else value,
            currency=correction.currency or old.currency,
        )
        check_value(mark.element, mark.value)
        if mark.currency and mark.unit:
            raise ValueError(f"it gives a currency to a quantity in {mark.unit}")
        return mark

    def with_field(self, mark: Mark, name: str, text: str | None) -> Mark:
        """Set a field, or with None remove it."""
        changed = {} if text is None else checked_properties({name: text}, self.resources.kinds.get(mark.kind))
        if (mark.kind, name) == (AMOUNT, TIMES) and not (text and changed[TIMES].isdecimal() and int(changed[TIMES])):
            raise ValueError(f"{TIMES} is a number of persons, so it must be 1 or more")
        if (mark.kind, name) == (CITATION, IDENTIFIER) and changed.get(name) != mark.properties.get(name):
            # An address that was made from the old identifier would lead to another authority.
            found = {each.value for each in self.judgment.marks if each.start < mark.end and mark.start < each.end}
            if mark.value in found or str(mark.value).startswith(CITATION_URN):
                mark = replace(mark, value=citation_urn(text))
        properties = {**mark.properties, **changed}
        return replace(mark, properties={key: value for key, value in properties.items() if changed or key != name})

    def under(self, start: int, end: int) -> slice:
        """Return the slice of the sentences that overlap the span."""
        first = bisect_right(self.sentences, start, key=lambda sentence: sentence.end)
        return slice(first, bisect_left(self.sentences, end, key=lambda sentence: sentence.start))

    def after(self, offset: int) -> int:
        """The index of the first mark that starts at or after the offset."""
        return bisect_left(self.marks, offset, key=lambda mark: mark.start)

    def collides(self, start: int, end: int, kind: str, low: int, high: int, other: str) -> bool:
        """Whether two marks overlap without nesting as their kinds allow."""
        holds = start <= low and high <= end and may_hold(self.resources.kinds, kind, other)
        is_held = low <= start and end <= high and may_hold(self.resources.kinds, other, kind)
        return start < high and low < end and not (holds or is_held)

    def put_sentence(self, sentence: Sentence) -> None:
        """Insert a sentence. What is left of the sentences that it overlaps keeps its labels."""
        under = self.under(sentence.start, sentence.end)
        before = [self.trimmed(s, s.start, sentence.start) for s in self.sentences[under][:1]]
        after = [self.trimmed(s, sentence.end, s.end) for s in self.sentences[under][-1:]]
        self.sentences[under] = [s for s in (*before, sentence, *after) if s.text]

    def trimmed(self, sentence: Sentence, start: int, end: int) -> Sentence:
        words = self.text[start:end]
        start += len(words) - len(words.lstrip())
        return sentence._replace(start=start, end=start + len(words.strip()), text=words.strip())

    def put_mark(self, start: int, end: int, kind: str, mark: Mark | None) -> None:
        """Insert a mark, removing the marks and rejections that it collides with. None rejects the span instead."""
        # Marks nest only within a block, so none that starts before this one's block can reach it.
        own = slice(self.after(self.text.rfind("\n", 0, start)), self.after(end))
        kept = [m for m in self.marks[own] if not self.collides(start, end, kind, m.start, m.end, m.kind)]
        kinds = self.resources.kinds
        order = lambda m: (m.start, -m.end, sum(may_hold(kinds, outer, m.kind) for outer in kinds))  # noqa: E731
        self.marks[own] = sorted([*kept, *filter(None, [mark])], key=order)
        self.rejected = {s: k for s, k in self.rejected.items() if not self.collides(start, end, kind, *s, k)}
        if mark is None:
            self.rejected[start, end] = kind

    def finish(self) -> Judgment:
        rows = self.sentences
        sentences = Sentences(
            self.text,
            Spans.of((row.start, row.end) for row in rows),
            [row.concept for row in rows],
            [row.confidence for row in rows],
            [row.by for row in rows],
        )
        sentences = keep_whole(sentences, [*self.rejected, *((mark.start, mark.end) for mark in self.marks)])
        for row in rows if len(sentences) < len(rows) else ():
            joined = sentences[bisect_right(sentences, row.start, key=lambda sentence: sentence.start) - 1]
            if row.by == REVIEW and joined.concept != row.concept:
                self.resources.note("a mark joins two sentences whose reviewed roles differ; the longer one's holds")
        return replace(
            self.judgment, sentences=sentences, marks=self.marks, rejected=dict(sorted(self.rejected.items()))
        )


def roles_for(document: Document, resources: Resources) -> Taxonomy:
    model = resources.model("roles", document.language)
    return model.card.taxonomy if model else resources.taxonomy_for(ROLE, document)


def chosen_concept(label: str | None, old: Concept | None, taxonomy: Taxonomy) -> Concept | None:
    if label is None or (old and label == old.name):
        return old
    alike = {name.lower(): name for name in taxonomy.concepts}
    return checked_class(label if label in taxonomy.concepts else alike.get(label.lower(), label), taxonomy)
