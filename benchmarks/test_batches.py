"""`identify --all` and `census --all` on the best-known objects, as whole processes on every core.

Each is held to a plain loop that loads and analyses the same objects in this process.
"""

import itertools
import subprocess
import sys
import time
from pathlib import Path

import pytest

import hashlife
from hashlife._support.machine import usable_cores
from hashlife.analysis._names import NAMES

OBJECTS = 4000
ROUNDS = 2


@pytest.mark.skipif(usable_cores() < 2, reason="needs two cores")
@pytest.mark.parametrize("command", ["identify", "census"])
def test_objects_a_second(command, tmp_path, figures):
    path = tmp_path / "objects.txt"
    path.write_text("\n".join(itertools.islice(itertools.cycle(NAMES), OBJECTS)))
    words = [Path(sys.executable).with_name("hashlife"), command, path, "--all", "--json"]
    jobs = {
        "the command": lambda: subprocess.check_output(words).splitlines(),
        "a plain loop": lambda: list(map(getattr(hashlife, command), hashlife.load_all(path))),
    }
    rates = dict.fromkeys(jobs, 0)
    for _, (name, job) in itertools.product(range(ROUNDS), jobs.items()):
        began = time.perf_counter()
        assert len(job()) == OBJECTS
        rates[name] = max(rates[name], OBJECTS / (time.perf_counter() - began))
    print(f"\n{command}, objects a second:", ", ".join(f"{name} {rate:,.0f}" for name, rate in rates.items()))
    figures.at_least(
        f"{command} --all: speed over a plain loop", rates["the command"] / rates["a plain loop"], 0.7
    )
