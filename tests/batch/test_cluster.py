"""A real Dask scheduler and two worker processes, all on the loopback address."""

import json
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest

from tests.batch.corpora import corpus, gated, has_ended, held_at, put, run, started, tree, wait_for

distributed = pytest.importorskip("distributed")

# Without a host, Dask listens everywhere. Its HTTP server starts even without a dashboard.
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@contextmanager
def dask(folder, *words):
    command = [sys.executable, "-m", "dask", *map(str, words), *LOOPBACK]
    with (folder / "dask.log").open("ab") as log, subprocess.Popen(command, cwd=folder, stderr=log) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dask")
    file = folder / "scheduler.json"
    with ExitStack() as stack:
        scheduler = stack.enter_context(dask(folder, "scheduler", "--port", 0, "--scheduler-file", file))
        address = json.loads(wait_for(lambda: file.exists() and file.read_text().endswith("}") and file.read_text()))[
            "address"
        ]
        for _ in range(2):
            stack.enter_context(
                dask(folder, "worker", address, "--nthreads", 1, "--no-nanny", "--local-directory", folder)
            )
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, scheduler


def test_a_cluster_that_loses_a_worker_gives_the_bytes_of_a_local_run(tmp_path, cluster):
    address, scheduler = cluster
    source, gate = corpus(tmp_path / "in", 40), tmp_path / "gate"
    gated(source / "10gate.xml", gate)
    with started("in", "-o", "out", "--scheduler", address, cwd=tmp_path) as process:
        child = held_at(gate)
        gate.unlink()
        child.parent().kill()
        errors = process.communicate(timeout=200)[1]
    assert (process.returncode, errors.splitlines()[0]) == (0, "41 files: 41 annotated")
    wait_for(lambda: has_ended(child), 30)
    run(source, tmp_path / "local")
    assert tree(tmp_path / "out") == tree(tmp_path / "local")
    assert run(source, tmp_path / "out").files == {"unchanged": 41}

    put(source / "hang.xml", "HANG now")
    put(source / "die.xml", "DIE now")
    summary = run(source, tmp_path / "out", scheduler=address, timeout=2)
    assert summary.files == {"unchanged": 41, "failed": 2}
    assert sorted(error.cause[:15] for error in summary.errors) == ["the worker proc", "took longer tha"]

    gated(source / "10gate.xml", gate := tmp_path / "second")
    with started(source, "-o", tmp_path / "out", "--scheduler", address) as process:
        held_at(gate)
        scheduler.kill()
        errors = process.communicate(timeout=200)[1]
    assert process.returncode == 1
    assert "run again to do the files that are left" in errors
    assert "Traceback" not in errors
