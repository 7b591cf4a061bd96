"""What a batch reports to its caller: an outcome for each file, and a summary at the end."""

import json
import sys
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from ..errors import InputError, UsageError
from ..files.inputs import STANDARD_STREAM, SUFFIXES
from ..files.writing import claim, starts_with

if TYPE_CHECKING:
    from ..marks.awards import Order

Status = Literal["written", "unchanged", "failed", "pruned"]
MOST_MESSAGES = 1000
_MOST_NOTES = 20
_MOST_EXAMPLES = 3
_OTHER_NOTES = "other notes; --log lists those of each file"


@dataclass(frozen=True)
class Outcome:
    """What happened to one file. Only a file that was written has counts and notes."""

    status: Status
    input: str
    file: str
    """Its path below the output folder."""
    seconds: float = 0.0
    sentences: Mapping[str, int] = field(default_factory=dict)
    """The number of sentences with each role."""
    amounts: Mapping[str, int] = field(default_factory=dict)
    """The number of amounts in each class, keyed like "general:CourtFee"."""
    notes: Sequence[str] = ()
    warnings: Sequence[str] = ()
    """Problems that need attention, such as a correction that no longer fits."""
    error: InputError | None = None
    orders: Mapping[str, int] = field(default_factory=dict)
    """The number of "judgments" that have a total, of those "with awards", of "doubtful" totals, and of each
    outcome, keyed like "outcome:Granted"."""
    furniture: int = 0
    """The number of running headers, page numbers and stamps that `convert` dropped."""
    citations: Mapping[str, int] = field(default_factory=dict)
    """The number of citations of each class."""
    other_marks: Mapping[str, int] = field(default_factory=dict)
    """The number of marks of each kind that a pattern file or a plugin adds."""


def count_orders(orders: Iterable["Order"]) -> dict[str, int]:
    """Count what a file's judgments order, for `Outcome.orders`."""
    counts: Counter[str] = Counter()
    for order in orders:
        counts["judgments"] += bool(order.certainty or order.awards)
        counts["with awards"] += bool(order.awards)
        counts["doubtful"] += order.is_doubtful
        counts.update([f"outcome:{order.outcome.concept.name}"] if order.outcome else [])
    return dict(+counts)


@dataclass
class Note:
    files: int = 0
    examples: list[str] = field(default_factory=list)


@dataclass
class Summary:
    """The totals of a batch. The counts are exact, but the lists stop at MOST_MESSAGES to limit memory use."""

    files: Counter[Status] = field(default_factory=Counter)
    sentences: Counter[str] = field(default_factory=Counter)
    amounts: Counter[str] = field(default_factory=Counter)
    notes: dict[str, Note] = field(default_factory=dict)
    errors: list[InputError] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    orders: Counter[str] = field(default_factory=Counter)
    furniture: int = 0
    citations: Counter[str] = field(default_factory=Counter)
    other_marks: Counter[str] = field(default_factory=Counter)


class Watcher:
    """Receives a batch's events while it runs. Override the methods that you need."""

    def planned(self, files: int) -> None:
        """This many files have been added to the work."""

    def finished(self, outcome: Outcome) -> None:
        """One file has been written, skipped or pruned, or has failed."""

    def warned(self, message: str) -> None:
        """Something needs attention, and the batch goes on."""


class Reporter:
    """Passes each event on to the summary, the log and the watcher."""

    def __init__(self, watcher: Watcher | None) -> None:
        self.summary = Summary()
        self.watcher = watcher or Watcher()
        self._log: _Log | None = None

    def open_log(self, path: str | Path | None, *, overwrite: bool) -> None:
        self._log = _Log(Path(path), overwrite=overwrite) if path else None

    def close(self) -> None:
        if self._log:
            self._log.close()
            self._log = None

    def finish(self, outcome: Outcome) -> None:
        self.summary.files[outcome.status] += 1
        self.summary.sentences.update(outcome.sentences)
        self.summary.amounts.update(outcome.amounts)
        self.summary.orders.update(outcome.orders)
        self.summary.citations.update(outcome.citations)
        self.summary.other_marks.update(outcome.other_marks)
        self.summary.furniture += outcome.furniture
        for note in outcome.notes:
            self.note(note, outcome.input)
        if outcome.error and len(self.summary.errors) < MOST_MESSAGES:
            self.summary.errors.append(outcome.error)
        try:
            if self._log:
                self._log.write(outcome)
        except OSError as error:
            self.warn(f"cannot write the log, which ends here: {error.strerror}")
            self.close()
        self.watcher.finished(outcome)
        for warning in outcome.warnings:
            self.warn(f"{outcome.input}: {warning}")

    def note(self, text: str, file: str) -> None:
        notes = self.summary.notes
        note = notes.setdefault(text if text in notes or len(notes) < _MOST_NOTES else _OTHER_NOTES, Note())
        note.files += 1
        note.examples = sorted({*note.examples, file})[:_MOST_EXAMPLES]

    def warn(self, message: str) -> None:
        if len(self.summary.warnings) < MOST_MESSAGES:
            self.summary.warnings.append(message)
        self.watcher.warned(message)


class _Log:
    def __init__(self, path: Path, *, overwrite: bool) -> None:
        if path.suffix.lower() in (*SUFFIXES, ".zip", ".csv", ".toml"):
            raise UsageError(f"{path}: the log could overwrite an input; give it a name such as run.jsonl")
        # Standard error may be redirected to a file, and then /dev/stderr leads to that file.
        is_stream = str(path) == STANDARD_STREAM or path.is_relative_to("/dev")
        claim(path, starts_with(b'{"status": "'), overwrite=overwrite or is_stream)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._file = sys.stdout if str(path) == STANDARD_STREAM else path.open("w", encoding="ascii")
        except OSError as error:
            raise UsageError(f"{path}: cannot write the log: {error.strerror}") from error

    def write(self, outcome: Outcome) -> None:
        line = {**vars(outcome), "seconds": round(outcome.seconds, 4), "error": outcome.error and str(outcome.error)}
        print(json.dumps(line), file=self._file, flush=True)

    def close(self) -> None:
        with suppress(OSError):  # Every line was flushed, or its loss has been reported.
            if self._file is not sys.stdout:
                self._file.close()
