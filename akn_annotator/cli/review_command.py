"""`review`: a list for a person, or questions for a language model."""

from __future__ import annotations

import json
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..batch.config import Config
from ..errors import UsageError
from .changes import Inputs, Jobs, Overwrite, finish
from .output import printable

if TYPE_CHECKING:
    from ..review import ModelReview, Tally


def _for_model(metavar: str, about: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=about, rich_help_panel="A language model", show_default=False)


def review(
    config: Config,
    annotated: Inputs,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE.csv", help="The corrections file to write.")
    ] = None,
    share: Annotated[
        float | None,
        typer.Option(
            metavar="0..1",
            help="The least certain part of each task's marks. A person also gets every doubtful total. "
            "For a model, marks that are already reviewed count towards it, and the default is 0.3.",
        ),
    ] = None,
    limit: Annotated[
        int | None, typer.Option(metavar="N", help="How many rows to list for a person, without --share. Default: 200.")
    ] = None,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Only awards, totals, roles, amounts or one task. For a model, repeatable."),
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", metavar="", help="Let a list replace a file that holds decisions.")
    ] = False,
    overwrite: Overwrite = False,
    jobs: Jobs = None,
    ask: Annotated[
        str | None, _for_model("URL", "Send the judgments' passages to this OpenAI chat server. Key: AKN_ASK_KEY.")
    ] = None,
    ask_model: Annotated[
        str | None, _for_model("NAME", "The model's name. A batch's responses give their own.")
    ] = None,
    requests: Annotated[
        Path | None, _for_model("FILE.jsonl", "Write the questions that -o has no answer to as an OpenAI batch.")
    ] = None,
    responses: Annotated[list[Path] | None, _for_model("FILE.jsonl", "Read a batch's answers. Repeatable.")] = None,
    dry_run: Annotated[bool, _for_model("", "Only count the requests and tokens.", "--dry-run")] = False,
    max_tokens: Annotated[int | None, _for_model("N", "Stop before this many tokens. Default: 10,000,000.")] = None,
    max_requests: Annotated[int | None, _for_model("N", "Stop after this many requests.")] = None,
    request_tokens: Annotated[int | None, _for_model("N", "The length of one request. Default: 12,000.")] = None,
    parallel: Annotated[int | None, _for_model("N", "Requests at a time. Default: 4.")] = None,
    retries: Annotated[int | None, _for_model("N", "Further tries after a passing fault. Default: 4.")] = None,
    again: Annotated[
        bool, _for_model("", "Also ask what another model has answered. The later answer holds.", "--again")
    ] = False,
    ask_option: Annotated[
        list[str] | None,
        _for_model("NAME=VALUE", "A field for each request, such as reasoning_effort=low. Repeatable."),
    ] = None,
) -> None:
    """Have the doubtful totals and uncertain marks checked, for annotate --corrections.

    For a person, it lists them as CSV. Edit a row's label or value, or write confirm or reject under decision.
    A language model's answers are added to the same kind of file.

    Example: akn-annotator review annotated/ -o todo.csv

    Example: akn-annotator review annotated/ -o answers.csv --ask http://localhost:8080/v1 --ask-model NAME
    """
    sizes = {"max_tokens": max_tokens, "max_requests": max_requests, "request_tokens": request_tokens}
    sending = _given(parallel=parallel, retries=retries)
    chosen = _given(model=ask_model, again=again or None, options=ask_option and _options(ask_option), **sizes)
    ways = [
        flag
        for flag, given in {"--ask": ask, "--requests": requests, "--responses": responses}.items()
        if given is not None
    ]
    common = _given(share=share, overwrite=overwrite, jobs=jobs, settings=config.settings())
    if len(ways) > 1 or (responses and dry_run):
        raise UsageError(f"give only one of {' and '.join(ways if ways[1:] else [*ways, '--dry-run'])}")
    if limit is not None and (ways or dry_run or share is not None):
        raise UsageError("--share takes the place of --limit; to cap what a model is asked, give --max-requests")
    if not (ways or dry_run):
        if chosen or sending:
            raise UsageError("the options for a language model need --ask URL, --requests FILE or --responses FILE")
        _list(annotated, output, only or [], **common, **_given(limit=limit, force=force))
        return
    from ..review import ModelReview

    questions = ModelReview(annotated, output, only=only or (), **common, **chosen)
    if dry_run:
        _report_plan(questions.estimate(), "to send")
    elif requests:
        tally = questions.write_requests(requests)
        print(printable(str(requests)))
        _report_plan(tally, "written")
    else:
        tally = questions.read_responses(responses) if responses else _ask(questions, ask or "", sending)
        print(printable(str(output)))
        _report_answers(tally)


def _given(**arguments: Any) -> dict[str, Any]:
    return {name: value for name, value in arguments.items() if value is not None}


def _options(words: list[str]) -> dict[str, Any]:
    """A value is JSON or, failing that, text."""
    found: dict[str, Any] = {}
    for name, is_pair, text in (word.partition("=") for word in words):
        if not (name and is_pair):
            raise UsageError("--ask-option takes NAME=VALUE, such as reasoning_effort=low")
        try:
            found[name] = json.loads(text, parse_constant=str)
        except ValueError:
            found[name] = text
    return found


def _list(annotated: list[Path], output: Path | None, only: list[str], **options: Any) -> None:
    from ..review import write_todo
    from .progress import counted, listed

    if output is None:
        raise UsageError("give --output, the CSV file to write")
    if only[1:]:
        raise UsageError("a list for a person takes one --only")
    done = write_todo(annotated, output, only=next(iter(only), None), **options)
    print(printable(str(output)))
    counts = {name: count for name, count in done.rows.items() if count}
    finish(done.changes, f"{counted(sum(counts.values()), 'row')} to check: {listed(counts)}".removesuffix(": "))


def _ask(questions: ModelReview, url: str, options: dict[str, Any]) -> Tally:
    from ..review import Progress
    from .progress import Bar, stoppable

    bar = Bar("requests", quiet=0)

    class Shown(Progress):
        def advanced(self, done: int, total: int) -> None:
            bar.draw(done, total)

        def stopping(self) -> None:
            bar.say("waiting for the answers that are on their way; interrupt again to give them up")

    with stoppable(lambda: f"interrupted; the answers so far are in {questions.output}"), closing(bar):
        return questions.ask(url, progress=Shown(), **options)


def _report_plan(tally: Tally, state: str) -> None:
    from .progress import counted, listed, say

    say(f"{counted(tally.questions.total(), 'question')}: {listed(tally.questions)}".removesuffix(": "))
    if tally.stopped:
        left = f"{counted(tally.left, 'request')} not written" if tally.left else "a run would stop early"
        say(f"warning: {left}, since {tally.stopped}")
    tokens = f"about {tally.tokens_in:,} tokens in and {tally.tokens_out:,} out"
    finish(tally.changes, f"{counted(tally.requests, 'request')} {state}, {tokens}")


def _report_answers(tally: Tally) -> None:
    from .progress import counted, listed, say

    say(f"{counted(tally.answered.total(), 'answer')}: {listed(tally.answered)}".removesuffix(": "))
    if tally.dropped:
        say(f"warning: {counted(tally.dropped.total(), 'answer')} dropped: {listed(tally.dropped)}")
    if tally.left:
        rest = f"{counted(tally.left, 'request')} not sent, since {tally.stopped}"
        say(f"warning: {rest}; run the same command again to do the rest")
    tokens = f", {tally.tokens_in:,} tokens in and {tally.tokens_out:,} out" * bool(tally.tokens_in)
    finish(
        tally.changes,
        f"{counted(tally.requests, 'response')}{tokens}",
        is_failure=bool(tally.dropped and not tally.answered),
    )
