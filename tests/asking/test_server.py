"""Asking a server that fails in every way."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from email.utils import formatdate
from itertools import count

import pytest

from akn_annotator import UsageError
from akn_annotator.review import read_corrections
from akn_annotator.review.asking.chat import ChatServer
from tests.asking.support import MODEL, chat_server, completion, good, save, saying
from tests.support import run_cli

KEY = "sk-very/secret"


@pytest.fixture
def pauses(monkeypatch):
    waited = []
    monkeypatch.setattr(ChatServer, "wait", lambda _, seconds: seconds > 0 and waited.append(seconds))
    return waited


def command(corpus, url, *more):
    return ["review", corpus.annotated, "-o", corpus.answers, "--ask", url, "--ask-model", MODEL, "--share", 1, *more]


def ask(corpus, url, **options):
    return corpus.review(only="roles").ask(url, **options)


@pytest.mark.parametrize("path", ["", "/", "/v1", "/v1/", "/v1/chat/completions"])
def test_the_address_may_be_written_in_any_usual_way(corpus, path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    with chat_server() as (url, had):
        assert ask(corpus, url.removesuffix("/v1") + path).answered == {"roles": 5}
    assert [(each.path, each.headers.get("Authorization")) for each in had] == [("/v1/chat/completions", None)]


def test_a_dry_run_counts_what_a_run_sends_and_sends_nothing(many):
    with chat_server() as (url, had):
        done = run_cli(*command(many, url, "--dry-run"))
        assert (done.returncode, had, many.answers.exists()) == (0, [], False)
        assert run_cli(*command(many, url)).returncode == 0
    assert f"{len(had)} requests to send, about " in done.stderr


@pytest.mark.parametrize(("status", "sent"), [(401, 1), (400, 10), (200, 10)])
def test_the_key_is_sent_and_never_shown_and_a_hopeless_run_stops(many, status, sent, monkeypatch):
    monkeypatch.setenv("AKN_ASK_KEY", KEY)
    with chat_server(lambda request: (status, json.dumps(completion(f"bad key {KEY}")).encode())) as (url, had):
        done = run_cli(*command(many, url, "--parallel", 1))
    assert (done.returncode, len(had), had[0].headers["Authorization"]) == (1, sent, f"Bearer {KEY}")
    assert f"{24 - sent} requests not sent" in done.stderr
    assert "secret" not in done.stdout + done.stderr + many.answers.read_text()


@pytest.mark.parametrize("header", [lambda: "90", lambda: formatdate(time.time() + 90, usegmt=True)])
def test_retry_after_is_heeded(corpus, pauses, header):
    faults = iter([(503, b""), (429, b"", ("Retry-After", header()))])
    with chat_server(lambda request: next(faults, None) or good(request)) as (url, _):
        assert ask(corpus, url).answered == {"roles": 5}
    assert pauses[0] < 1 < 80 < pauses[1] <= 90


def test_a_server_that_is_away_is_given_up(many, pauses):
    with chat_server(lambda request: (503, b"")) as (url, had):
        tally = ask(many, url, parallel=1, retries=1)
    assert (len(had), len(tally.changes.failed), tally.left) == (6, 3, 9)


def test_one_failure_or_cut_off_answer_costs_only_itself_and_is_asked_again(many):
    faults = iter([(400, b"too long"), (200, b"<html>"), None, (200, json.dumps(completion("{}", "length")).encode())])
    with chat_server(lambda request: next(faults, None) or good(request)) as (url, had):
        tally = ask(many, url, parallel=1)
        assert (tally.answered, tally.dropped) == ({"roles": 45}, {"malformed": 5, "cut off": 5})
        assert [str(error).endswith("400 Bad Request: too long") for error in tally.changes.failed] == [True]
        assert (ask(many, url).answered, len(had), len(read_corrections(many.answers))) == ({"roles": 15}, 15, 60)


def test_a_model_that_takes_no_temperature_is_asked_without_and_options_are_passed_on(corpus):
    def answer(request):
        return (400, b"Unsupported value: 'temperature'") if b'"temperature"' in request.body else good(request)

    with chat_server(answer) as (url, had):
        done = run_cli(*command(corpus, url, "--parallel", 1, "--ask-option", "seed=7", "--ask-option", "effort=low"))
    assert (done.returncode, len(had)) == (0, 3)
    assert json.loads(had[-1].body).items() >= {"seed": 7, "effort": "low"}.items()


def test_requests_go_side_by_side(many):
    together = threading.Barrier(3, timeout=60)
    with chat_server(lambda request: (together.wait(), good(request))[1]) as (url, _):
        assert ask(many, url, parallel=3).answered == {"roles": 60}


def test_the_caps_hold_by_the_servers_own_count(many):
    usage = {"prompt_tokens": 9_000, "completion_tokens": 1_000}
    with chat_server(lambda request: good(request, usage=usage)) as (url, had):
        assert (many.review(only="roles", max_requests=2).ask(url).left, len(had)) == (10, 2)
        tally = many.review(only="roles", max_tokens=30_000).ask(url, parallel=1)
    assert (tally.requests, tally.tokens_in, tally.left, tally.stopped) == (3, 27_000, 7, "--max-tokens is 30,000")


@pytest.mark.parametrize(("stop", "kept"), [(signal.SIGINT, 4), (signal.SIGTERM, 4), (signal.SIGKILL, 3)])
def test_a_stopped_run_loses_no_answer(many, stop, kept):
    numbers, is_waiting, may_answer = count(1), threading.Event(), threading.Event()

    def answer(request):
        if next(numbers) == 4:
            is_waiting.set()
            may_answer.wait(60)
        return good(request)

    with chat_server(answer) as (url, had):
        words = [
            sys.executable,
            "-m",
            "akn_annotator",
            *map(str, command(many, url, "--only", "roles", "--parallel", 1)),
        ]
        with subprocess.Popen(words, stderr=subprocess.PIPE, text=True) as process:
            assert is_waiting.wait(120)
            with pytest.raises(UsageError, match="another run is adding answers"):
                ask(many, url)
            os.kill(process.pid, stop)
            assert stop == signal.SIGKILL or "waiting for the answers" in process.stderr.readline()
            may_answer.set()
            assert process.wait() in (128 + stop, -signal.SIGKILL)
        assert len(read_corrections(many.answers)) == 5 * kept
        assert ask(many, url).requests == 12 - kept
    assert (len(had), len(read_corrections(many.answers))) == (16 - kept, 60)


def test_answers_are_added_to_a_file_that_a_person_has_edited_and_saved(corpus):
    corpus.respond(saying(amounts="Tax"), only="amounts")
    rows = [{"Remark": "mine", **dict(reversed(row.items()))} for row in corpus.rows()]
    rows[0].update(value="9000,50")
    before = read_corrections(save(corpus.answers, rows, delimiter=";"))
    with chat_server() as (url, _):
        ask(corpus, url)
    assert read_corrections(corpus.answers)[:5] == before
    assert [row["remark"] for row in corpus.rows()] == ["mine"] * 5 + [""] * 5


def test_another_file_is_not_written_to(corpus):
    corpus.answers.write_text("my notes")
    with chat_server() as (url, had), pytest.raises(UsageError, match="is not this command's own"):
        ask(corpus, url)
    assert (had, corpus.answers.read_text()) == ([], "my notes")


@pytest.mark.parametrize(("counted", "is_kept"), [(1026, False), (1300, True), (10, True)])
def test_an_answer_is_dropped_if_the_server_cut_its_request_short(corpus, counted, is_kept):
    usage = {"prompt_tokens": counted, "completion_tokens": 50}
    with chat_server(lambda request: good(request, usage=usage)) as (url, _):
        tally = corpus.review(only=["roles", "amounts", "status"]).ask(url)
    assert (bool(tally.answered), "cut short" in str(tally.dropped)) == (is_kept, not is_kept)
