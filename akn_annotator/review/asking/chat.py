"""Sending requests to a server that speaks the OpenAI chat protocol, several at a time."""

import threading
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from ...corpus.publishing.server import Access, RepositoryError, Server
from ...errors import InputError
from .answers import Answer, read_answer, tokens_of
from .answers_file import AnswersFile
from .requests import Request
from .tally import Cap, Tally

KEY = "AKN_ASK_KEY"
"""A provider's own variable is never read, since its key must not go to whatever address is given."""
_ACCESS = Access("AKN_ASK_USER", "AKN_ASK_PASSWORD", KEY, f"set {KEY} to its key", "http://localhost:8080/v1")
_PATH = "/chat/completions"
_PATIENCE = 1800
"""The seconds that an answer may take. A model on a processor reads a long request for many minutes."""
_HOPELESS = 10
"""After this many requests in a row without a usable answer, no more are paid for."""
_LASTING = (401, 402, 403, 404, 405, *range(300, 400))


class _Stopped(Exception):
    """The run ended while a request was waiting for another try."""


class ChatServer(Server):
    def __init__(self, url: str, model: str, options: Mapping[str, Any], retries: int) -> None:
        super().__init__(url, retries=retries, access=_ACCESS, patience=_PATIENCE)
        self.url = self.url.removesuffix(_PATH) + ("" if urlsplit(self.url).path else "/v1")
        self.model, self._options, self.stopping = model, dict(options), threading.Event()

    def wait(self, seconds: float) -> None:
        if self.stopping.wait(seconds):
            raise _Stopped

    def complete(self, request: Request) -> Any:
        """Return the server's JSON, or None if it sent something else. Raises RepositoryError."""
        has_default = "temperature" not in self._options
        try:
            response = self.request("POST", self.url + _PATH, json=request.body(self.model, self._options))
        except RepositoryError as error:
            # Models that reason refuse any temperature but their own.
            if not (has_default and error.status == 400 and "temperature" in error.cause):
                raise
            self._options["temperature"] = None
            return self.complete(request)
        with suppress(ValueError, RecursionError):
            return response.json()
        return None


class Sender:
    """One run. Each answer is in the file before the next request of its thread is sent."""

    def __init__(self, server: ChatServer, file: AnswersFile, tally: Tally, cap: Cap, progress: Callable[[], None]):
        self._server, self._file, self._tally, self._cap, self._progress = server, file, tally, cap, progress
        self._lock = threading.Lock()
        self._sent = self._spent = self._fruitless = 0
        """`_spent` has the server's count for the requests that are answered, and an estimate for the others."""
        self._crash: BaseException | None = None

    def send(self, requests: Iterable[Request], parallel: int, waiting: Callable[[], None]) -> None:
        """On an interrupt it calls `waiting`, and keeps the answers that are on their way. A second one ends that."""
        rest, ends = iter(requests), [threading.Event() for _ in range(parallel)]

        def work(end: threading.Event) -> None:
            try:
                while request := self._next(lambda: next(rest, None)):
                    self._ask(request)
            except BaseException as error:
                self._crash = error
                self._server.stopping.set()
            finally:
                end.set()

        try:
            for end in ends:
                threading.Thread(target=work, args=[end], daemon=True).start()
            for end in ends:
                end.wait()
        except KeyboardInterrupt:
            self._server.stopping.set()
            waiting()
            for end in ends:
                end.wait()
            raise
        if self._crash:
            raise self._crash

    def _next(self, take: Callable[[], Request | None]) -> Request | None:
        with self._lock:
            if self._tally.stopped or self._server.stopping.is_set() or not (request := take()):
                return None
            if reached := self._cap.reached(self._sent + 1, self._spent + sum(request.tokens)):
                self._tally.stopped = reached
                return None
            self._sent, self._spent = self._sent + 1, self._spent + sum(request.tokens)
            return request

    def _ask(self, request: Request) -> None:
        try:
            completion = self._server.complete(request)
        except _Stopped:
            return
        except RepositoryError as error:
            with self._lock:
                self._spent -= sum(request.tokens)
                self._fail(request, error)
            return
        answer, tokens = read_answer(request, completion, self._server.model), tokens_of(completion) or request.tokens
        with self._lock:
            self._file.add(answer.rows)
            self._spent += sum(tokens) - sum(request.tokens)
            self._tally.count(tokens, answer)
            self._settle(answer)

    def _fail(self, request: Request, error: RepositoryError) -> None:
        if not self._server.stopping.is_set():
            self._tally.changes.failed.append(InputError(error.cause, request.file))
            if error.status in _LASTING or self._server.is_away:
                self._stop("the server takes no requests")
            self._settle(None)

    def _settle(self, answer: Answer | None) -> None:
        self._tally.left -= 1
        self._fruitless = 0 if answer and answer.rows else self._fruitless + 1
        if self._fruitless == _HOPELESS:
            cause = f"{_HOPELESS} requests in a row got no usable answer"
            self._tally.changes.failed += [InputError(cause, self._server.url)] * bool(answer)
            self._stop("no usable answers came")
        self._progress()

    def _stop(self, reason: str) -> None:
        self._tally.stopped = self._tally.stopped or reason
        self._server.stopping.set()
