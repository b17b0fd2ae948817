"""What this process may use of the machine."""

import os
import sys

ASSUMED_MEMORY_BYTES = 4 * 2**30


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    quotas = [-(-quota // period) for quota, period in _cgroup_settings("cpu", "cpu.max", count=2)]
    return max(min([cores, *quotas]), 1)


def default_memory_cap() -> int:
    """Half of the memory there is, or less if address space is short."""
    groups = _cgroup_settings("memory", "memory.max") + _cgroup_settings("memory", "memory.limit_in_bytes")
    cap = min([_physical_memory(), *(limit for (limit,) in groups)]) // 2
    # A store reserves 2.3 times its cap, and Python, NumPy and threads need address space too.
    return min([cap, *(limit // 6 for limit in _address_space_limits())])


def _physical_memory() -> int:
    try:
        return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    except (AttributeError, ValueError, OSError):
        return ASSUMED_MEMORY_BYTES


def _address_space_limits() -> list[int]:
    if sys.platform == "win32":
        return []
    import resource

    limits = [resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA)]
    return [limit for limit in limits if limit != resource.RLIM_INFINITY]


def _cgroup_settings(controller: str, name: str, count: int = 1) -> list[list[int]]:
    """The numbers in one file of this process's control group, and of each group above it that sets them."""
    settings = []
    for line in _read("/proc/self/cgroup").splitlines():
        _, controllers, path = line.split(":", 2)
        if controllers and controller not in controllers.split(","):
            continue
        folders = path.rstrip("/").split("/")
        for depth in range(1, len(folders) + 1):
            words = _read(f"/sys/fs/cgroup/{controllers}{'/'.join(folders[:depth])}/{name}").split()
            if len(words) == count and all(word.isdigit() for word in words):
                settings.append([int(word) for word in words])
    return settings


def _read(path: str) -> str:
    try:
        with open(path) as file:  # noqa: PTH123 (importing pathlib would slow every start)
            return file.read()
    except OSError:
        return ""
