"""`identify --all` and `census --all` on the best-known objects, as whole processes on every core.

Each is held to a plain loop that loads and analyses the same objects in this process.
"""

import itertools
import subprocess
from functools import partial

import pytest
from machine import needs_two_cores
from processes import HASHLIFE
from timing import agreed_answer, seconds_of, take_turns, timed

import hashlife
from hashlife.analysis._names import NAMES

OBJECTS = 4000
ROUNDS = 2


@needs_two_cores
@pytest.mark.parametrize("command", ["identify", "census"])
def test_objects_a_second(results, tmp_path, command):
    path = tmp_path / "objects.txt"
    path.write_text("\n".join(itertools.islice(itertools.cycle(NAMES), OBJECTS)))
    words = [HASHLIFE, command, path, "--all", "--json"]
    jobs = {
        "the command": lambda: len(subprocess.check_output(words).splitlines()),
        "a plain loop": lambda: len(list(map(getattr(hashlife, command), hashlife.load_all(path)))),
    }
    timings = take_turns({name: partial(timed, job) for name, job in jobs.items()}, ROUNDS)
    assert agreed_answer(timings) == OBJECTS
    name, seconds = f"`hashlife {command} --all`", seconds_of(timings)
    command_rate, loop_rate = (OBJECTS / taken for taken in seconds.values())
    results.add("Batches", name, objects=OBJECTS, rate=command_rate, loop_rate=loop_rate)
    results.hold_to("a plain loop", name, seconds, speed=0.7)
