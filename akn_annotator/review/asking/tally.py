"""What a run asked, what it cost and what came of it."""

from collections import Counter
from dataclasses import dataclass, field

from ...files.sweep import Changes
from .answers import Answer


@dataclass
class Tally:
    changes: Changes
    """The files and the requests that failed, and notes on the others."""
    questions: Counter[str] = field(default_factory=Counter)
    """The questions that were to be put, by task. A judgment's awards are one question."""
    requests: int = 0
    tokens_in: int = 0
    tokens_out: int = 0
    """The requests that were planned, written or answered, and their tokens: the server's count, or an estimate."""
    left: int = 0
    """The requests that were not sent or written."""
    stopped: str = ""
    """Why the run ended before they were."""
    answered: Counter[str] = field(default_factory=Counter)
    """The questions that got a usable answer, by task."""
    dropped: Counter[str] = field(default_factory=Counter)
    """The answers that were not usable, by the reason."""

    def count(self, tokens: tuple[int, int], answer: Answer | None = None) -> None:
        self.requests += 1
        self.tokens_in += tokens[0]
        self.tokens_out += tokens[1]
        if answer:
            self.answered += answer.answered
            self.dropped += answer.dropped


@dataclass(frozen=True)
class Cap:
    """The most that one run may ask."""

    tokens: int
    requests: int | None

    def reached(self, requests: int, tokens: int) -> str:
        """Say which limit so many requests and tokens would pass, if any."""
        if self.requests is not None and requests > self.requests:
            return f"--max-requests is {self.requests:,}"
        return f"--max-tokens is {self.tokens:,}" if tokens > self.tokens else ""
