"""Timing whole processes side by side. Each time is the better of two runs, taken in turn."""

import json
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from peers import last_number

# A child's peak memory starts at its parent's size, so a small process does the measuring.
MEASURE = """import os, sys, time
began = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
print(f"\\n{time.perf_counter() - began} {usage.ru_maxrss}")
sys.exit(status != 0)"""


class Result(NamedTuple):
    seconds: float
    mebibytes: float
    population: int


def ours(path, generations, *options, memory="8G"):
    program = Path(sys.executable).with_name("hashlife")
    return [program, "run", path, "-g", generations, "--memory", memory, "--json", *options]


def measure(command):
    words = [sys.executable, "-IS", "-c", MEASURE, *map(str, command)]
    done = subprocess.run(words, capture_output=True, text=True, check=False)  # lifelib chatters
    assert done.returncode == 0, f"{command[0]} failed: {done.stderr}"
    answer, seconds, peak = done.stdout.rsplit(maxsplit=2)
    population = json.loads(answer)["population"] if answer.startswith("{") else last_number(answer)
    return Result(float(seconds), int(peak) / (2**20 if sys.platform == "darwin" else 2**10), population)


def race(commands, *, must_agree=True):
    rounds = [{name: measure(command) for name, command in commands.items()} for _ in range(2)]
    if must_agree:
        assert len({result.population for results in rounds for result in results.values()}) == 1, rounds
    return {name: min(results[name] for results in rounds) for name in commands}


def print_row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def print_heading(title, *columns):
    print(f"\n{title}\n")
    print_row(*columns)
    print("|---" * len(columns) + "|")
