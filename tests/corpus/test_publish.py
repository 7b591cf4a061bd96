"""Faults, credentials and plugins, against small servers of the tests' own."""

import base64
import json
import socket

import pytest

from akn_annotator import UsageError
from akn_annotator.corpus import Repository, RepositoryError, RepositoryKind, Stored, publish
from tests.corpus.servers import serving
from tests.corpus.support import annotated, bundle, cases, write
from tests.support import run_cli

NO_GRAPHS = (200, b'{"results": {"bindings": []}}')


@pytest.fixture
def pauses(monkeypatch):
    waited = []
    monkeypatch.setattr("time.sleep", lambda seconds: seconds and waited.append(seconds))
    return waited


def store(answer_put):
    return serving(lambda request: NO_GRAPHS if request.method == "GET" else answer_put(request))


def test_passing_faults_are_retried_with_back_off(folder, pauses):
    answers = iter([(503, b""), (502, b""), (429, b"", ("Retry-After", "7")), (201, b"")])
    with store(lambda request: next(answers)) as url:
        changes = publish(folder / "both.xml", "sparql", url)
    assert (len(changes.added), changes.failed) == (1, [])
    assert pauses[0] < pauses[1] < pauses[2] == pytest.approx(7, abs=0.5)


def test_a_lasting_fault_is_listed_by_file_and_not_retried(folder, pauses):
    with store(lambda request: (400, b"no \x1b[2J") if b"pounds" in request.body else (201, b"")) as url:
        changes = publish(write(folder, {"bad.xml": b""}), "sparql", url, jobs=1)
    assert [error.file for error in changes.failed] == [str(folder / "bad.xml"), str(folder / "pounds.xml")]
    assert changes.failed[1].cause.endswith("400 Bad Request: no [2J")
    assert (len(changes.added), pauses) == (len(cases()) - 1, [])


def test_a_server_that_stays_away_is_not_asked_for_every_file(folder, pauses):
    with store(lambda request: (503, b"")) as url:
        changes = publish(folder, "sparql", url, retries=2, jobs=1)
    assert (len(changes.failed), len(pauses)) == (len(cases()), 3 * 2)


def test_only_the_busy_items_of_a_bulk_request_are_sent_again(folder, pauses):
    sizes, mappings = [], {}

    def answer(request):
        if request.method == "PUT":
            mappings["judgments"] = json.loads(request.body)
        if not request.path.endswith("_bulk"):
            return (200, json.dumps(mappings).encode()) if mappings else (404, b'{"status": 404}')
        sizes.append(request.body.count(b"\n") // 2)
        busy = [{"status": 429, "error": {"type": "rejected_execution_exception"}}] * (2 if len(sizes) == 1 else 0)
        items = [*busy, *[{"status": 201}] * (sizes[-1] - len(busy))]
        return 200, json.dumps({"items": [{"index": item} for item in items]}).encode()

    with serving(answer) as url:
        changes = publish(folder, "opensearch", f"{url}/judgments", jobs=1)
    assert (sizes, len(pauses), len(changes.added)) == ([len(cases()), 2], 1, len(cases()))


def test_basex_10_is_listed_folder_by_folder_and_is_not_sent_chop(folder):
    held, listings = (
        {},
        {"/rest/db": "", "/rest/db/c": "<dir>old</dir>", "/rest/db/c/old": "<resource>a.xml</resource>"},
    )

    def answer(request):
        assert "chop" not in request.params
        if request.path in listings:
            return 200, f'<database xmlns="http://basex.org/rest">{listings[request.path]}</database>'.encode()
        return 200, held.setdefault(request.path, request.body)

    with serving(answer) as url:
        changes = publish(folder, "xmldb", f"{url}/rest/db", collection="c", prune=True, jobs=1)
    assert (len(changes.added), changes.removed) == (len(cases()), ["c/old/a.xml"])


@pytest.mark.parametrize("source", ["password", "token", "url"])
def test_credentials_are_sent_and_never_shown(folder, monkeypatch, source):
    secret, seen = "s3cret-w0rd", set()
    basic = base64.b64encode(f"clerk:{secret}".encode()).decode()

    def echo(request):
        seen.add(request.headers["Authorization"])
        return 400, f"{request.headers['Authorization']} {secret}".encode()

    if source != "url":
        monkeypatch.setenv("AKN_PUBLISH_USER", "clerk")
        monkeypatch.setenv(f"AKN_PUBLISH_{source.upper()}", secret)
    with store(echo) as url:
        given = url.replace("//", f"//clerk:{secret}@") if source == "url" else url
        done = run_cli("publish", folder / "both.xml", "--to", "sparql", given)
    assert seen == {f"Bearer {secret}" if source == "token" else f"Basic {basic}"}
    assert (done.returncode, "400 Bad Request" in done.stderr) == (1, True)
    assert not [word for word in (secret, basic) if word in done.stdout + done.stderr]


@pytest.mark.parametrize(
    ("path", "kind", "url"),
    [
        (None, "sparql", "http://clerk:s3cret/x@127.0.0.1/"),
        (None, "sparql", "http://127.0.0.1:1#s3cret@127.0.0.1/"),
        (None, "sparql", "clerk:s3cret@127.0.0.1"),
        (None, "http://clerk:s3cret@127.0.0.1/", "sparql"),
        ("http://clerk:s3cret@127.0.0.1/", "sparql", "annotated"),
    ],
)
def test_a_mistyped_url_is_not_repeated(folder, path, kind, url):
    with pytest.raises(UsageError) as raised:
        publish(path or folder, kind, url)
    assert "s3cret" not in str(raised.value)


def test_a_server_that_is_not_there(folder, pauses):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{unheard.getsockname()[1]}/store"
        with pytest.raises(RepositoryError, match=f"cannot reach http://{place}: "):
            publish(folder, "sparql", f"http://clerk:s3cret@{place}?key=s3cret")
    assert len(pauses) == 4


@pytest.mark.parametrize("kind", ["xmldb", "opensearch", "sparql"])
@pytest.mark.parametrize("reply", [(200, b"<html>Welcome</html>"), (302, b"", ("Location", "/login"))])
def test_another_kind_of_server_is_sent_nothing(folder, kind, reply):
    methods = set()
    with serving(lambda request: methods.add(request.method) or reply) as url, pytest.raises(RepositoryError):
        publish(folder, kind, f"{url}/judgments")
    assert methods == {"GET"}


class Memory(Repository):
    def __init__(self):
        self.held, self.refused = {}, {}

    def stored(self, collection):
        return [Stored(key, record["file"], record["version"]) for key, record in self.held.items()]

    def put(self, entries):
        self.held |= {key: json.loads(entry) for key, entry in entries.items() if key not in self.refused}
        return self.refused

    def remove(self, key):
        del self.held[key]

    def publish(self, folder):
        kind = RepositoryKind("memory", lambda publication: dict(publication.as_json()), lambda server: self)
        return publish(folder, kind, "http://127.0.0.1/unused", collection="c", jobs=1)


def test_a_file_that_arrived_in_part_is_sent_again(tmp_path):
    memory, folder = Memory(), write(tmp_path, {"b.xml": bundle("One.", "Two.")})
    memory.refused = {"c/b.xml#2": "full"}
    assert [error.cause for error in memory.publish(folder).failed] == ["full"]
    memory.refused = {}
    assert memory.publish(folder).replaced == ["c/b.xml"]
    assert (memory.publish(folder).unchanged, list(memory.held)) == (1, ["c/b.xml", "c/b.xml#2"])


def test_a_newer_format_is_not_overwritten(tmp_path):
    memory = Memory()
    memory.held["c/a.xml"] = {"file": "a.xml", "version": "99:abc:1"}
    with pytest.raises(UsageError, match="format 99"):
        memory.publish(write(tmp_path, {"a.xml": annotated("One.")}))
