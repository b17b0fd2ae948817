"""Timing whole processes side by side. Each time is the better of two runs, taken in turn."""

import json
import subprocess
import sys
from functools import partial
from pathlib import Path
from typing import NamedTuple

from machine import CORES
from peers import HAS_GOLLY, HAS_LIFELIB, golly_command, last_number, lifelib_command
from timing import take_turns

HASHLIFE = Path(sys.executable).with_name("hashlife")
ONE_THREAD = ("--threads", 1)
# The contender that has hashlife's default settings.
DEFAULT = "all threads" if CORES > 1 else "1 thread"

# A child's peak memory starts at its parent's size, so a small process does the measuring.
_MEASURE = """import os, sys, time
began = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
print(f"\\n{time.perf_counter() - began} {usage.ru_maxrss}")
sys.exit(status != 0)"""

_raced = {}  # the best result of each command


class Result(NamedTuple):
    seconds: float
    mebibytes: float
    population: int
    methods: list[str]  # those that hashlife used, and none for a peer


def ours(path, generations, *options, memory="8G"):
    return [HASHLIFE, "run", path, "-g", generations, "--memory", memory, "--json", *options]


def contenders(path, generations, *, golly, lifelib=None):
    """The commands for one job: ours, and that of each peer that is installed and is given an algorithm."""
    commands = {"1 thread": ours(path, generations, *ONE_THREAD)}
    if CORES > 1:
        commands["all threads"] = ours(path, generations)
    if HAS_GOLLY:
        commands["Golly"] = golly_command(path, generations, golly)
    if HAS_LIFELIB and lifelib:
        commands["lifelib"] = lifelib_command(path, generations, lifelib)
    return commands


def measure(command):
    words = [sys.executable, "-IS", "-c", _MEASURE, *map(str, command)]
    done = subprocess.run(words, capture_output=True, text=True, check=False)  # lifelib chatters
    assert done.returncode == 0, f"{command[0]} failed: {done.stderr}"
    answer, seconds, peak = done.stdout.rsplit(maxsplit=2)
    facts = json.loads(answer) if answer.startswith("{") else {"population": last_number(answer)}
    mebibytes = int(peak) / (2**20 if sys.platform == "darwin" else 2**10)
    return Result(float(seconds), mebibytes, facts["population"], facts.get("methods", []))


def race(commands, *, must_agree=True):
    """The best result of each named command. One that an earlier benchmark raced is not run again."""
    populations = set()

    def run(command):
        populations.add((result := measure(command)).population)
        return result

    new = [command for command in map(tuple, commands.values()) if command not in _raced]
    _raced.update(take_turns({command: partial(run, command) for command in new}, rounds=2))
    best = {name: _raced[tuple(command)] for name, command in commands.items()}
    populations.update(result.population for result in best.values())
    assert len(populations) == 1 or not must_agree, (populations, best)
    return best
