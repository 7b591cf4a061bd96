import os
import time
from contextlib import closing
from itertools import count, islice

import psutil
import pytest

from akn_annotator import InputError, UsageError
from akn_annotator.files import machine, workers
from akn_annotator.files.workers import Pool, map_in_workers


def double(item):
    if item == "bad":
        raise InputError("no good")
    if item == "wrong":
        raise UsageError("wrong everywhere")
    if item == "die":
        os._exit(3)
    if item == 0:
        time.sleep(0.2)
    return item * 2


@pytest.mark.parametrize("jobs", [1, 3])
def test_results_and_errors_come_in_order(jobs):
    results = list(map_in_workers(double, [*range(50), "bad", None], jobs))
    assert results[:50] == [(number, number * 2) for number in range(50)]
    assert str(results[50][1]) == "bad: no good"
    assert "unexpected TypeError" in str(results[51][1])


def test_a_dying_worker_fails_only_its_item():
    results = [str(result) for _, result in map_in_workers(double, [1, "die", 2, 3, 4, 5], 2)]
    assert results == ["2", "die: the worker process died (exit status 3)", "4", "6", "8", "10"]


def test_few_items_are_taken_ahead_of_a_slow_one_and_no_worker_is_left():
    items, before = count(), set(psutil.Process().children())
    with closing(map_in_workers(double, items, 2)) as results:
        assert list(islice(results, 2)) == [(0, 0), (1, 2)]
    assert next(items) < 30
    assert set(psutil.Process().children()) <= before


def test_large_items_and_results_do_not_block_each_other():
    assert [len(result) for _, result in map_in_workers(double, [bytes(2_000_000)] * 8, 2)] == [4_000_000] * 8


def test_a_usage_error_ends_the_map():
    with pytest.raises(UsageError, match="wrong everywhere"):
        list(map_in_workers(double, [1, 2, 3, "wrong", 5, 6], 2))


def test_starting_does_not_count_towards_the_timeout():
    with closing(Pool(double, 1, timeout=0.5, prepare=lambda: time.sleep(0.6))) as pool:
        pool.submit(7, 21)
        assert pool.take()[:3] == (7, 21, 42)


def test_a_container_quota_limits_the_default_jobs(tmp_path, monkeypatch):
    monkeypatch.setattr(machine, "_CPU_QUOTA", tmp_path / "cpu.max")
    unlimited = machine.usable_cores()
    for quota, cores in (("max 100000", unlimited), ("50000 100000", 1)):
        (tmp_path / "cpu.max").write_text(quota)
        assert machine.usable_cores() == cores


def test_quick_calls_queued_behind_a_death_are_all_done():
    items, results = [*range(1, 60), "die", *range(60, 90)], {}
    with closing(Pool(double, 2, ahead=16)) as pool:
        for number, item in enumerate(items):
            while not pool.has_room:
                results.update([pool.take()[1:3]])
            pool.submit(number, item)
        while pool.pending:
            results.update([pool.take()[1:3]])
    assert isinstance(results.pop("die"), InputError)
    assert results == {number: number * 2 for number in range(1, 90)}


def timed(size):
    began = time.monotonic()
    time.sleep(0.2)
    return os.getpid(), began, time.monotonic()


@pytest.mark.parametrize(("memory", "at_once"), [(100e9, 3), (5e9, 2), (3e9, 1), (1e8, 1)])
def test_large_items_take_turns_where_memory_is_short(monkeypatch, memory, at_once):
    monkeypatch.setattr(workers, "usable_memory", lambda: memory)
    runs = [run[1:] for _, run in map_in_workers(timed, [20_000_000] * 6, 3, size=int)]
    assert max(sum(began <= at < ended for began, ended in runs) for at, _ in runs) == at_once


def test_a_worker_that_has_grown_gives_way_to_several_small_ones(monkeypatch):
    monkeypatch.setattr(workers, "usable_memory", lambda: 1e9)
    sizes = [1000, 1000, 90_000_000, *[1000] * 6]
    runs = [run for _, run in map_in_workers(timed, sizes, 2, size=int)]
    grown, began, ended = runs.pop(2)
    assert not any(other[1] < ended and began < other[2] for other in runs)
    assert len({pid for pid, *_ in runs[2:]} - {grown}) == 2
    assert grown not in {pid for pid, *_ in runs[2:]}


@pytest.mark.parametrize(
    ("groups", "file", "limit", "expected"),
    [
        ("0::/jobs/7", "jobs/memory.max", "300000", 300_000),
        ("0::/jobs/7", "jobs/7/memory.max", "max", 512_000),
        ("5:cpu:/a\n4:memory:/a\n0::/", "memory/a/memory.limit_in_bytes", "200000", 200_000),
    ],
)
def test_a_containers_limit_bounds_the_memory(tmp_path, monkeypatch, groups, file, limit, expected):
    for name, text in {"meminfo": "MemAvailable:   500 kB", "self/cgroup": groups, file: limit}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    monkeypatch.setattr(machine, "_PROC", tmp_path)
    monkeypatch.setattr(machine, "_CGROUPS", tmp_path)
    assert machine.usable_memory() == expected
