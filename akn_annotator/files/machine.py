"""How many cores and how much memory a run may use. A container may allow far less than it can see."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from math import ceil, inf
from pathlib import Path, PurePosixPath

_CPU_QUOTA = Path("/sys/fs/cgroup/cpu.max")
_PROC, _CGROUPS = Path("/proc"), Path("/sys/fs/cgroup")
_LIMIT_FILES = {"": "memory.max", "memory": "memory.limit_in_bytes"}
"""The file that holds a control group's memory limit, by controller: in version 2, and in version 1."""


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    with suppress(OSError, ValueError):  # There is no quota file, or the quota is "max".
        quota, period = map(int, _CPU_QUOTA.read_text().split())
        cores = min(cores, ceil(quota / period))
    return cores


def usable_memory() -> float:
    """Return the bytes of memory that are free and allowed, or infinity where the system does not tell."""
    return min(_memory_limits(), default=inf)


def _memory_limits() -> Iterator[int]:
    with suppress(AttributeError, ValueError):
        yield os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    with suppress(OSError):
        yield from (int(kb) * 1024 for kb in re.findall(r"MemAvailable: *(\d+)", (_PROC / "meminfo").read_text()))
        for controller, group in re.findall(r"(?m)^\d+:(memory|):/(.*)", (_PROC / "self/cgroup").read_text()):
            # A group has the limits of those above it too.
            for folder in (group, *PurePosixPath(group).parents):
                with suppress(OSError, ValueError):  # The group is not visible, or its limit is "max".
                    yield int((_CGROUPS / controller / folder / _LIMIT_FILES[controller]).read_text())
