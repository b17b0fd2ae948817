"""What the process may use, read from folders that are laid out as Linux lays out its own."""

import os
import sys

import psutil
import pytest

from hashlife._support import machine

MIB = 2**20
CORES = 64
VERSION_1 = "4:memory:/job/task\n2:cpu,cpuacct:/job/task\n1:cpuset:/other\n0::/\n"
VERSION_2 = "0::/job/task\n"
UNLIMITED = "9223372036854771712"


@pytest.fixture
def lay_out(tmp_path, monkeypatch):
    monkeypatch.setattr(machine, "_PROC", f"{tmp_path}/proc")
    monkeypatch.setattr(machine, "_CGROUPS", f"{tmp_path}/cgroup")
    monkeypatch.setattr(machine, "_address_space_limits", list)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(CORES), raising=False)

    def write(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{text}\n" if name != "proc/self/cgroup" else text)

    return write


def quota(folder, microseconds, period=100_000):
    return {f"{folder}/cpu.cfs_quota_us": microseconds, f"{folder}/cpu.cfs_period_us": period}


@pytest.mark.parametrize(
    ("groups", "files", "cores"),
    [
        (VERSION_1, quota("cpu/job/task", 250_000), 3),
        (VERSION_1, quota("cpu/job/task", 1000), 1),
        (VERSION_1, quota("cpu/job/task", -1), CORES),
        (VERSION_1, quota("cpu/job/task", -1) | quota("cpu/job", 100_000, 25_000), 4),
        (VERSION_1, quota("cpu", 200_000), 2),  # as a container sees it
        (VERSION_1, quota("cpu/other", 200_000), CORES),
        (VERSION_2, {"job/task/cpu.max": "150000 100000"}, 2),
        (VERSION_2, {"job/task/cpu.max": "max 100000"}, CORES),
        (VERSION_2, {"job/task/cpu.max": "800000 100000", "job/cpu.max": "500000 100000"}, 5),
        (VERSION_2, {"job/task/cpu.max": "10000000 100000"}, CORES),
    ],
)
def test_a_quota_of_time_limits_the_cores(lay_out, groups, files, cores):
    lay_out({"proc/self/cgroup": groups} | {f"cgroup/{name}": text for name, text in files.items()})
    assert machine.usable_cores() == cores


@pytest.mark.parametrize(
    ("groups", "files"),
    [
        (VERSION_1, {"memory/job/task/memory.limit_in_bytes": 64 * MIB}),
        (
            VERSION_1,
            {"memory/job/memory.limit_in_bytes": UNLIMITED, "memory/memory.limit_in_bytes": 64 * MIB},
        ),
        (VERSION_2, {"job/task/memory.max": 64 * MIB, "job/task/memory.high": "max"}),
        (VERSION_2, {"job/task/memory.max": "max", "job/task/memory.high": 64 * MIB}),
        (VERSION_2, {"job/task/memory.max": 128 * MIB, "job/memory.high": 64 * MIB}),
    ],
)
def test_the_default_cap_is_half_of_a_control_groups_lowest_limit(lay_out, groups, files):
    lay_out({"proc/self/cgroup": groups} | {f"cgroup/{name}": text for name, text in files.items()})
    assert machine.default_memory_cap() == 32 * MIB


@pytest.mark.parametrize(("mode", "is_strict"), [(0, False), (1, False), (2, True)])
def test_the_commit_limit_counts_only_under_strict_overcommit(lay_out, mode, is_strict):
    meminfo = "MemTotal: 999999 kB\nCommitLimit:    65536 kB\nCommitted_AS: 1024 kB"
    lay_out({"proc/sys/vm/overcommit_memory": mode, "proc/meminfo": meminfo})
    assert (machine.default_memory_cap() == 32 * MIB) == is_strict


@pytest.mark.parametrize("platform", [sys.platform, "win32"])
def test_with_no_limit_the_default_cap_is_half_of_physical_memory(lay_out, monkeypatch, platform):
    total = psutil.virtual_memory().total
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        cap = machine.default_memory_cap()
    assert cap == pytest.approx(total / 2, rel=0.01)
