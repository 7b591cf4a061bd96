"""A reviewer's correction, and the corrections that the review marks of an annotated judgment stand for."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from dataclasses import field as attribute
from decimal import Decimal
from typing import Literal, NamedTuple

from .anchors import Anchor, AnchoredBlocks, BlockFinder, Spot, digest_of, with_surroundings
from .awards import AWARD, TIMES, Award
from .judgment import REVIEW, Judgment, Mark, Sentence, reviewer_of


class Seen(NamedTuple):
    """What the reviewer saw before deciding. A place without a mark, or with a rejected one, has no label."""

    label: str | None = None
    value: Decimal | str | None = None
    currency: str | None = None
    reviewed: bool | None = None
    """Whether that was another person's work. A file of format 1 does not say."""


@dataclass(frozen=True, kw_only=True)
class Correction:
    """A reviewer's decision, tied to a block's text so that it outlives our identifiers."""

    target: Literal["sentence", "mark", "judgment"]
    block: str = attribute(default="", compare=False)
    """The block's whole plain text. It is empty for a judgment, and in a batch's record."""
    digest: str = ""
    """The digest of that text, by which the block is found."""
    occurrence: int = 0
    """How many blocks with the same text, or how many judgments, come before it in the file."""
    start: int = 0
    end: int = 0
    """Offsets in `block`."""
    kind: str = ""
    """The mark's kind, or its element. If it is empty, whatever mark is there."""
    field: str = ""
    """The task or the field that `label` is for. It is empty for the role or the class."""
    label: str | None = None
    """Like the value and the currency, it stays as it is if None."""
    value: Decimal | str | None = None
    currency: str | None = None
    reject: bool = False
    withdraw: bool = False
    """Takes back the earlier decisions about this place."""
    reviewer: str = ""
    """The name of the language model whose answer this is, which can only give a label. It is empty for a person."""
    anchor: str = attribute(default="", compare=False)
    """Digests of the judgment and of the block's surroundings, which tell equal blocks apart after an edit."""
    round: int = attribute(default=0, compare=False)
    """A batch gives the corrections of each run a higher number than those that it already has."""

    # The rest is from the row of a corrections file.
    was: Seen | None = attribute(default=None, compare=False)
    made: str = attribute(default="", compare=False)
    """When the row was made. A report adds a word that stays the same when its reviewer thinks again."""
    origin: str = attribute(default="", compare=False)
    """That file and the line, for messages."""
    line: int = attribute(default=0, compare=False)
    file: str = attribute(default="", compare=False)
    """The judgment's path below the output folder."""
    collection: str = attribute(default="", compare=False)
    """Given only where the reviewer saw several collections that have this path."""
    language: str = attribute(default="", compare=False)
    country: str = attribute(default="", compare=False)
    taxonomy: str = attribute(default="", compare=False)

    def __post_init__(self) -> None:
        if self.block or not self.digest:
            object.__setattr__(self, "digest", digest_of(self.block))

    @property
    def correction(self) -> "Correction":
        """A row of a corrections file is its correction."""
        return self

    @property
    def place(self) -> tuple[object, ...]:
        """What it is about, in the text that the reviewer saw."""
        return self.target, self.digest, self.occurrence, self.start, self.end, self.field

    @property
    def source(self) -> str:
        """The corrections file that it came from."""
        return self.origin.removesuffix(f":{self.line}")

    def find(self, finder: BlockFinder) -> Spot:
        """Raises ValueError, with the reason, if its block is not there."""
        marked = self.end - self.start if self.target == "mark" else 0
        return finder.find(self.digest, self.occurrence, Anchor.parse(self.anchor), marked)


def placed(item: Sentence | Mark | None, around: AnchoredBlocks) -> Correction:
    """An empty correction for the item, or with None for the judgment."""
    if item is None:
        return Correction(target="judgment", occurrence=around.position, anchor=str(around.anchor(-1)))
    if isinstance(item, Mark):
        return replace(_at(item.start, item.end, around), kind=item.kind)
    return replace(_at(item.start, item.end, around), target="sentence")


def _at(start: int, end: int, around: AnchoredBlocks) -> Correction:
    blocks = around.document.blocks
    index = bisect_right(blocks, start, key=lambda block: block.start) - 1
    first, text, anchor = blocks[index].start, blocks[index].text, str(around.anchor(index))
    occurrence = around.occurrences[index]
    return Correction(
        target="mark", block=text, occurrence=occurrence, start=start - first, end=end - first, anchor=anchor
    )


def corrections_in(judgments: Sequence[Judgment]) -> Iterator[Correction]:
    """The corrections that would make again what persons decided about a file's judgments."""
    for judgment, around in with_surroundings(judgments):
        for sentence in (each for each in judgment.sentences if each.by == REVIEW):
            yield replace(placed(sentence, around), label=sentence.role)
        for mark in (each for each in judgment.marks if each.by == REVIEW):
            place = placed(mark, around)
            yield replace(place, label=mark.concept.name, value=mark.value, currency=mark.currency)
            yield from (replace(place, field=name, label=text) for name, text in mark.properties.items())
        for span, kind in judgment.rejected.items():
            yield replace(_at(*span, around), kind=kind, reject=True)
        for item, task, label in judgment.labels:
            if label.by == REVIEW:
                yield replace(placed(item, around), field=task, label=label.name)


def answers_in(judgments: Sequence[Judgment]) -> Iterator[Correction]:
    """The answers that would make again what language models chose for a file's judgments."""
    for judgment, around in with_surroundings(judgments):
        items: list[Sentence | Mark] = [*judgment.sentences, *judgment.marks]
        for item in items:
            if item.concept and (name := reviewer_of(item.by)):
                yield replace(
                    placed(item, around), label=item.concept.name, taxonomy=item.concept.taxonomy, reviewer=name
                )
        for target, task, label in judgment.labels:
            if name := reviewer_of(label.by):
                yield (answer := replace(placed(target, around), field=task, label=label.name, reviewer=name))
                # A model that chooses an award also says for how many persons.
                if task == AWARD and isinstance(target, Mark) and (award := Award.of(target)):
                    yield replace(answer, field=TIMES, label=str(award.times))
