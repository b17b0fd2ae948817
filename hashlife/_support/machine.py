"""What this process may use of the machine."""

import os
import sys
from itertools import pairwise

_PROC = "/proc"
_CGROUPS = "/sys/fs/cgroup"
_STRICT_OVERCOMMIT = "2"


def usable_cores() -> int:
    """The cores that the process may run on, or fewer if a control group gives it less time than theirs."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    for folder in _cgroup_folders("cpu"):
        words = _words(f"{folder}/cpu.max") or _words(f"{folder}/cpu.cfs_quota_us")
        if words and words[0].isdigit():  # no quota is "max" in version 2, and -1 in version 1
            for period in words[1:] or _words(f"{folder}/cpu.cfs_period_us"):
                cores = min(cores, -(-int(words[0]) // int(period)))
    return max(cores, 1)


def default_memory_cap() -> int:
    """Half of the memory there is, or less if address space is short."""
    cap = min([_physical_memory(), *_cgroup_memory_limits(), *_commit_limits()]) // 2
    # A store reserves 2.3 times its cap, and Python, NumPy and threads need address space too.
    return min([cap, *(limit // 6 for limit in _address_space_limits())])


def _physical_memory() -> int:
    if sys.platform == "win32":
        import psutil

        return int(psutil.virtual_memory().total)
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")


def _cgroup_memory_limits() -> list[int]:
    """The sizes past which a control group would have the process slowed down or killed."""
    names = "memory.high", "memory.max", "memory.limit_in_bytes"
    paths = [f"{folder}/{name}" for folder in _cgroup_folders("memory") for name in names]
    return [int(word) for path in paths for word in _words(path) if word.isdigit()]


def _commit_limits() -> list[int]:
    """What Linux will commit to all processes together, if it is strict about that."""
    if _words(f"{_PROC}/sys/vm/overcommit_memory") != [_STRICT_OVERCOMMIT]:
        return []
    words = _words(f"{_PROC}/meminfo")
    return [int(kibibytes) * 1024 for name, kibibytes in pairwise(words) if name == "CommitLimit:"]


def _address_space_limits() -> list[int]:
    if sys.platform == "win32":
        return []
    import resource

    limits = [resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA)]
    return [limit for limit in limits if limit != resource.RLIM_INFINITY]


def _cgroup_folders(controller: str) -> list[str]:
    """The folders of this process's control group, and of each group above it.

    Not all need exist: a container sees its own group at the top.
    """
    folders = []
    for line in _read(f"{_PROC}/self/cgroup").splitlines():
        _, controllers, path = line.split(":", 2)
        if not controllers or controller in controllers.split(","):
            # In version 1, a controller's own name leads to a folder that it shares, such as cpu,cpuacct.
            top = f"{_CGROUPS}/{controller}" if controllers else _CGROUPS
            names = path.rstrip("/").split("/")
            folders += [top + "/".join(names[:depth]) for depth in range(1, len(names) + 1)]
    return folders


def _words(path: str) -> list[str]:
    return _read(path).split()


def _read(path: str) -> str:
    try:
        with open(path) as file:  # noqa: PTH123 (importing pathlib would slow every start)
            return file.read()
    except OSError:
        return ""
