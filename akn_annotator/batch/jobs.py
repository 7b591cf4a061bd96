"""What a batch can do to a file, and two such jobs: annotating and stripping."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter

from ..akn.strip import strip
from ..akn.validate import schemas_by_namespace
from ..engine.annotator import Annotator
from ..engine.later import Calls
from ..engine.plugin_loading import BUILT_IN
from ..engine.settings import Settings
from ..files.inputs import RECORD_NAME, SUFFIXES, Input
from ..files.steps import Steps
from ..marks.awards import Order
from ..marks.corrections import Correction
from ..marks.kinds import AMOUNT, CITATION
from ..marks.signatures import Signature
from ..version import code_digest
from .fingerprint import check_fingerprint, fingerprint
from .outcomes import count_orders

NO_ROLE = "no role"
ANNOTATE, STRIP, CONVERT = "annotate", "strip", "convert"


@dataclass(frozen=True)
class Product:
    xml: bytes
    sentences: dict[str, int] = field(default_factory=dict)
    amounts: dict[str, int] = field(default_factory=dict)
    notes: Sequence[str] = ()
    warnings: Sequence[str] = ()
    signature: Signature = field(default_factory=Signature)
    orders: dict[str, int] = field(default_factory=dict)
    furniture: int = 0
    citations: dict[str, int] = field(default_factory=dict)
    other_marks: dict[str, int] = field(default_factory=dict)


class Job(ABC):
    """What a batch does to each file."""

    verb: str
    fingerprint = ""
    kinds: Collection[str] = ()
    """The kinds of mark that a correction may name."""
    suffixes: tuple[str, ...] = SUFFIXES
    """The endings of the files that it takes from a folder or an archive."""
    record_name = RECORD_NAME
    interleaves = False
    """Whether several files may take turns at its steps."""
    weight = 1
    """How much memory a byte of its input takes, against a byte of XML."""

    def output_of(self, file: str) -> str:
        """The path of a source's output below the output folder."""
        return file

    def check(self, sources: Iterable[Input], warn: Callable[[str], None]) -> None:  # noqa: B027
        """Raise UsageError, before any work, if the job cannot be done on these files."""

    def prepare(self) -> None:  # noqa: B027
        """Do the costly setup that all files share."""

    def recipe_for(self, name: str) -> str:
        """All that decides a file's output, apart from its bytes and its corrections."""
        return self.fingerprint

    @abstractmethod
    def apply(self, data: bytes, name: str, corrections: Sequence[Correction]) -> Steps[Product]: ...


class Stripping(Job):
    verb = STRIP

    def __init__(self) -> None:
        self.fingerprint = f"strip {code_digest()}"

    def apply(self, data: bytes, name: str, corrections: Sequence[Correction]) -> Steps[Product]:
        yield
        return Product(strip(data, name=name))


class Annotating(Job):
    """Annotates files. Raises UsageError for wrong settings. Each process loads its own plugins and models."""

    verb = ANNOTATE

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.fingerprint = fingerprint(self._annotator.resources)
        self.kinds = list(self._annotator.resources.kinds)
        self.interleaves = self._annotator.resources.calls is not None

    def __getstate__(self) -> dict[str, object]:
        return {"_settings": self._settings, "fingerprint": self.fingerprint}

    @cached_property
    def _annotator(self) -> Annotator:
        annotator = Annotator(self._settings)
        check_fingerprint(self.fingerprint, annotator.resources)
        # Another plugin may keep something of a judgment from one hook to the next, or wrap a hook's answer.
        if all(each.origin == BUILT_IN for each in annotator.resources.plugins.all if each.enabled):
            annotator.resources.calls = Calls()
        return annotator

    def prepare(self) -> None:
        for schema in schemas_by_namespace(self._annotator.settings.schema).values():
            schema.compile()

    def apply(self, data: bytes, name: str, corrections: Sequence[Correction]) -> Steps[Product]:
        result = yield from self._annotator.steps(data, name, corrections)
        yield
        sentences: Counter[str] = Counter()
        for judgment in result.judgments:
            named = list(map(attrgetter("name"), filter(None, judgment.sentences.concepts)))
            sentences.update(named)
            sentences[NO_ROLE] += len(judgment.sentences) - len(named)
        amounts = Counter(f"{mark.concept.taxonomy}:{mark.concept.name}" for mark in result.amounts)
        warnings = [f"a correction from {each.origin} is not applied: {reason}" for each, reason in result.unapplied]
        signature = Signature.of_file(result.judgments)
        orders = count_orders(map(Order.of, result.judgments))
        citations = dict(Counter(mark.concept.name for mark in result.marks if mark.kind == CITATION))
        others = dict(Counter(mark.kind for mark in result.marks if mark.kind not in (AMOUNT, CITATION)))
        counts = dict(+sentences), dict(amounts)
        return Product(
            result.xml, *counts, result.notes, warnings, signature, orders, citations=citations, other_marks=others
        )
