"""Showing a batch on standard error: its progress, its failures as they happen, and its summary."""

import signal
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from time import monotonic
from typing import TYPE_CHECKING

import typer

from ..batch.outcomes import Outcome, Summary, Watcher
from .output import printable

if TYPE_CHECKING:
    from rich.progress import Progress

_QUIET_SECONDS = 0.5
"""The delay before the progress bar appears, so that a short run does not have to import rich."""
_REDRAW_SECONDS = 0.1


def say(line: str) -> None:
    print(printable(line), file=sys.stderr, flush=True)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(counts: Mapping[str, int]) -> str:
    ranked = sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))
    return ", ".join(f"{name} {count:,}" for name, count in ranked)


class Bar:
    """A progress bar that shows only on a terminal."""

    def __init__(self, unit: str, quiet: float = _QUIET_SECONDS) -> None:
        self._unit = unit
        self._bar: Progress | None = None
        self._due = monotonic() + quiet if sys.stderr.isatty() else float("inf")

    def say(self, line: str) -> None:
        if self._bar:
            self._bar.console.out(printable(line), highlight=False)
        else:
            say(line)

    def draw(self, done: int, total: int) -> None:
        if monotonic() < self._due or done >= total:
            return
        if self._bar is None:
            from rich.console import Console
            from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

            columns = BarColumn(), MofNCompleteColumn(), self._unit, TimeRemainingColumn(), "left"
            # The bar is refreshed by hand, since a refresh thread is unsafe when workers are forked.
            self._bar = Progress(
                *columns,
                console=Console(stderr=True),
                auto_refresh=False,
                transient=True,
                redirect_stdout=False,
                redirect_stderr=False,
            )
            self._bar.add_task("", total=total, completed=done)
            self._bar.start()
        self._bar.update(self._bar.task_ids[0], total=total, completed=done, refresh=True)
        self._due = monotonic() + _REDRAW_SECONDS

    def close(self) -> None:
        if self._bar:
            self._bar.stop()


class Display(Watcher):
    def __init__(self) -> None:
        self.done = self._total = 0
        self._bar = Bar("files")

    def planned(self, files: int) -> None:
        self._total += files

    def finished(self, outcome: Outcome) -> None:
        self.done += outcome.status != "pruned"
        if outcome.error:
            self._bar.say(f"error: {outcome.error}")
        self._bar.draw(self.done, self._total)

    def warned(self, message: str) -> None:
        self._bar.say(f"warning: {message}")

    def close(self) -> None:
        self._bar.close()


@contextmanager
def stoppable(farewell: Callable[[], str]) -> Iterator[None]:
    """Treat a request to terminate as Ctrl-C. After either, say the farewell and exit as a shell expects."""

    def stop(number: int, _frame: object) -> None:
        raise KeyboardInterrupt(number)

    previous = signal.signal(signal.SIGTERM, stop)
    try:
        yield
    except KeyboardInterrupt as interrupt:
        say(f"{farewell()}; run the same command again to do the rest")
        raise typer.Exit(128 + (interrupt.args or [signal.SIGINT])[0]) from None
    finally:
        signal.signal(signal.SIGTERM, previous)


def print_summary(summary: Summary, verb: str) -> None:
    files = summary.files
    words = {verb: files["written"], "up to date": files["unchanged"], "failed": files["failed"]}
    parts = [f"{count:,} {word}" for word, count in words.items() if count or word == verb]
    pruned = f"; {counted(files['pruned'], 'output')} pruned" if files["pruned"] else ""
    say(f"{counted(sum(words.values()), 'file')}: {', '.join(parts)}{pruned}")
    if summary.sentences:
        say(f"{counted(summary.sentences.total(), 'sentence')}: {listed(summary.sentences)}")
    by_taxonomy: dict[str, Counter[str]] = defaultdict(Counter)
    for label, count in sorted(summary.amounts.items()):
        taxonomy, _, name = label.rpartition(":")
        by_taxonomy[taxonomy][name] = count
    for taxonomy, counts in by_taxonomy.items():
        say(f"{counted(counts.total(), 'amount')} ({taxonomy}): {listed(counts)}")
    if summary.sentences and not summary.amounts:
        say("0 amounts")
    if summary.citations:
        say(f"{counted(summary.citations.total(), 'citation')}: {listed(summary.citations)}")
    if summary.other_marks:
        say(f"{counted(summary.other_marks.total(), 'other mark')}: {listed(summary.other_marks)}")
    _print_orders(summary.orders)
    if summary.furniture:
        say(f"running headers, page numbers and stamps dropped: {summary.furniture:,}")
    for text, note in sorted(summary.notes.items(), key=lambda pair: (-pair[1].files, pair[0])):
        more = ", ..." if note.files > len(note.examples) else ""
        say(f"note: {counted(note.files, 'file')}: {text} ({', '.join(note.examples)}{more})")


def _print_orders(orders: Counter[str]) -> None:
    if outcomes := {key.partition(":")[2]: count for key, count in orders.items() if key.startswith("outcome:")}:
        say(f"{counted(sum(outcomes.values()), 'outcome')}: {listed(outcomes)}")
    if orders["judgments"]:
        doubtful = counted(orders["doubtful"], "doubtful total") + ", which `review` lists" * bool(orders["doubtful"])
        say(f"a sum is ordered in {orders['with awards']:,} of {counted(orders['judgments'], 'judgment')}; {doubtful}")
