"""Having a language model review annotated judgments: at a server, or through files of requests and responses."""

import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from ...corpus.publishing.server import DEFAULT_RETRIES
from ...corpus.reading import read_all
from ...engine.settings import Settings
from ...errors import InputError, UsageError
from ...files.collection import Member
from ...files.sweep import Paths, Sweep
from ...files.writing import claim, remove_leftovers, written_whole
from ...marks.judgment import Judgment
from .. import form
from ..rows import ROW_FIELDS, width_of
from ..shared_files import SharedFiles
from ..shares import checked_share, cutoffs
from . import batch_files
from .answers import Answer
from .answers_file import Answered, AnswersFile
from .chat import ChatServer, Sender
from .planning import Plan, Planner
from .tally import Cap, Tally
from .topics import chosen_tasks

T = TypeVar("T")
SHARE, MAX_TOKENS, REQUEST_TOKENS, PARALLEL = 0.3, 10_000_000, 12_000, 4
_SHORTEST_REQUEST = 2_000
_MOST_PARALLEL = 256
_OURS = ("model", "messages", "response_format", "stream", "n")


class Progress:
    """Is told how a run goes."""

    def advanced(self, done: int, total: int) -> None:
        """Called from any thread, but from one at a time."""

    def stopping(self) -> None:
        """The run was interrupted, and waits for the answers that are on their way."""


@dataclass(frozen=True)
class ModelReview:
    """The questions for a language model about the least certain marks of annotated judgments."""

    annotated: Paths
    output: str | Path | None = None
    """The corrections file. Answers are added to it, and what it has an answer to is not asked again."""
    _: KW_ONLY
    model: str = ""
    """The model's name at the server, which its marks get as `ann:reviewer`."""
    share: float = SHARE
    """The part of each task's marks that is to be reviewed, counting those that already are."""
    only: str | Iterable[str] = ()
    again: bool = False
    """Whether to ask about what another model has answered too."""
    max_tokens: int = MAX_TOKENS
    max_requests: int | None = None
    request_tokens: int = REQUEST_TOKENS
    options: Mapping[str, Any] = field(default_factory=dict)
    """Further fields for the body of each request. None leaves one out."""
    overwrite: bool = False
    jobs: int | None = None
    settings: Settings | None = None

    def __post_init__(self) -> None:
        checked_share(self.share)
        if self.request_tokens < _SHORTEST_REQUEST:
            raise UsageError(f"--request-tokens must be {_SHORTEST_REQUEST:,} or more, not {self.request_tokens}")
        if min(self.max_tokens, 1 if self.max_requests is None else self.max_requests) < 1:
            raise UsageError("--max-tokens and --max-requests must be 1 or more")
        if taken := next((name for name in _OURS if name in self.options), None):
            raise UsageError(f"--ask-option cannot set {taken}, on which reading the answers depends")
        try:
            form.checked_reviewer(self.model or "none")
        except ValueError as error:
            raise UsageError(f"--ask-model: {error}") from error

    def estimate(self) -> Tally:
        """Count the questions, requests and tokens. Nothing is sent or written."""
        with self._planned(self._answered(), with_rows=False) as (plan, tally, _):
            tally.requests, tally.tokens_in, tally.tokens_out = plan.requests, plan.tokens_in, plan.tokens_out
            tally.left, tally.stopped = 0, self._cap.reached(plan.requests, plan.tokens_in + plan.tokens_out)
            return tally

    def ask(
        self, url: str, *, parallel: int = PARALLEL, retries: int = DEFAULT_RETRIES, progress: Progress | None = None
    ) -> Tally:
        """Put the questions to a server, and add each answer to the output as it comes."""
        if not self.model:
            raise UsageError("give --ask-model, the name of the model at that server")
        if not 1 <= parallel <= _MOST_PARALLEL or retries < 0:
            raise UsageError(f"--parallel must be from 1 to {_MOST_PARALLEL}, and --retries 0 or more")
        watcher, file = progress or Progress(), self._file()
        with (
            closing(ChatServer(url, self.model, self.options, retries)) as server,
            self._planned(file.answered) as (plan, tally, shared),
            file.opened(plan.width, shared.found()),
        ):
            watcher.advanced(0, plan.requests)
            advance = lambda: watcher.advanced(plan.requests - tally.left, plan.requests)  # noqa: E731
            Sender(server, file, tally, self._cap, advance).send(plan, parallel, watcher.stopping)
            return tally

    def write_requests(self, path: str | Path) -> Tally:
        """Write the questions as a file in the OpenAI batch format."""
        path, written = Path(path), set()
        claim(path, _has_our_requests, overwrite=self.overwrite)
        with self._planned(self._answered(), with_rows=False) as (plan, tally, _):
            try:
                remove_leftovers(path.parent)
                with written_whole(path) as file:
                    for request in plan:
                        tokens = tally.tokens_in + tally.tokens_out + sum(request.tokens)
                        # The one response for two copies of a judgment serves both.
                        if request.id not in written:
                            if reached := self._cap.reached(tally.requests + 1, tokens):
                                tally.stopped = reached
                                break
                            file.write(batch_files.request_line(request, self.model, self.options))
                            written.add(request.id)
                            tally.count(request.tokens)
                        tally.left -= 1
            except OSError as error:
                raise UsageError(f"{path}: cannot write the file: {error.strerror}") from error
            return tally

    def read_responses(self, paths: Paths) -> Tally:
        """Add the answers in files of the OpenAI batch format to the output. The share and the tasks do not matter."""
        file, faults, shared = self._file(), list[InputError](), SharedFiles()
        files = [Path(paths)] if isinstance(paths, str | Path) else map(Path, paths)
        responses = batch_files.read_responses(files, self.model, faults)
        sweep, planner = self._sweep(), self._planner(file.answered)
        found: dict[int, list[Answer]] = {}
        for answers in self._read(sweep, planner, batch_files.Matcher(responses, planner), shared):
            for number, answer in answers:
                found.setdefault(number, []).append(answer)
        tally, rows, seen = Tally(sweep.changes), [], set()
        tally.changes.failed += faults
        for number, response in enumerate(responses):
            own = found.get(number) or [Answer.none(response.id.questions, batch_files.NO_JUDGMENT)]
            if (response.id, response.model) not in seen:
                tally.count(response.tokens, best := max(own, key=lambda answer: answer.answered.total()))
                rows += [row for answer in own for row in answer.rows]
                seen |= {(response.id, response.model)} if best.answered else set()
        with file.opened(max((width_of(row.paragraph) for row in rows), default=1), shared.found()):
            file.add(rows)
        return tally

    @property
    def _cap(self) -> Cap:
        return Cap(self.max_tokens, self.max_requests)

    def _file(self) -> AnswersFile:
        if self.output is None:
            raise UsageError("give --output, the CSV file for the answers")
        return AnswersFile(Path(self.output), overwrite=self.overwrite)

    def _answered(self) -> Answered:
        return Answered() if self.output is None else self._file().answered

    def _sweep(self) -> Sweep:
        sweep = Sweep(self.annotated, None, self.jobs)
        sweep.require_files()
        return sweep

    def _planner(self, answered: Answered) -> Planner:
        planner = Planner(self.settings or Settings(), (), self.model, self.again, answered, self.request_tokens)
        planner.resources.plugins.check()
        planner.only = chosen_tasks([self.only] if isinstance(self.only, str) else list(self.only), planner.resources)
        return planner

    def _read(
        self, sweep: Sweep, planner: Planner, use: Callable[[Member, Sequence[Judgment]], T], shared: SharedFiles
    ) -> Iterator[T]:
        for member, result in read_all(sweep, planner.resources, use, ROW_FIELDS if planner.makes_rows else ()):
            shared.add(member.collection, form.file_cell(member.file))
            yield result

    @contextmanager
    def _planned(self, answered: Answered, *, with_rows: bool = True) -> Iterator[tuple[Plan, Tally, SharedFiles]]:
        planner, shared = self._planner(answered), SharedFiles()
        planner.makes_rows = False
        planner.cutoffs = cutoffs(self._read(self._sweep(), planner, planner.keys, shared), self.share)
        planner.makes_rows = with_rows
        with tempfile.TemporaryFile() as spool:
            plan, sweep = Plan(spool), self._sweep()
            for requests in self._read(sweep, planner, planner.requests, shared):
                for request in requests:
                    plan.add(request)
            yield plan, Tally(sweep.changes, plan.questions, left=plan.requests), shared


def _has_our_requests(path: Path) -> bool:
    """A file of responses starts alike, and must never be lost."""
    with path.open("rb") as file:
        opening = file.read(120)
    return opening.startswith(batch_files.OPENING) and b'","method":"POST","url":' in opening
