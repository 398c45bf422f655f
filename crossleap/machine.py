"""The cores and the memory that this process may use. In a container, its cgroup says."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from math import ceil, inf
from pathlib import Path

OWN_GROUPS, GROUPS = Path("/proc/self/cgroup"), Path("/sys/fs/cgroup")


def _groups(controller: str) -> Iterator[Path]:
    """Yield the folders of this process's cgroup and of those above it, in either version."""
    with suppress(OSError):
        for line in OWN_GROUPS.read_text().splitlines():
            _, controllers, path = line.split(":", 2)
            if not controllers or controller in controllers.split(","):
                own = Path(path.lstrip("/"))
                yield from (GROUPS / controllers / folder for folder in (own, *own.parents))


def _numbers(folder: Path, *names: str) -> list[int]:
    """Return the numbers in some files; none if one is missing, or says that there is no limit."""
    try:
        numbers = [int(word) for name in names for word in (folder / name).read_text().split()]
    except (OSError, ValueError):
        return []
    return numbers if min(numbers, default=0) > 0 else []


@cache
def _cpu_quota() -> float:
    quota = inf
    for folder in _groups("cpu"):
        found = _numbers(folder, "cpu.max")
        found = found or _numbers(folder, "cpu.cfs_quota_us", "cpu.cfs_period_us")
        if len(found) == 2:
            quota = min(quota, found[0] / found[1])
    return quota


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return ceil(min(usable or 1, _cpu_quota()))


@cache
def memory_bytes() -> int:
    import psutil

    limits: list[int] = [psutil.virtual_memory().total]
    for folder in _groups("memory"):
        limits += _numbers(folder, "memory.max") + _numbers(folder, "memory.limit_in_bytes")
    return min(limits)


def default_memory_limit() -> float:
    """Return half of the memory, in MB."""
    return memory_bytes() / 2 / 2**20
