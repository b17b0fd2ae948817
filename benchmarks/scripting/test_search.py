"""A search of Life soups on one core and on two, with the start of the workers counted.

One core is held to a plain loop of the general census. Two are held to two searches that share nothing, which
is all that two cores can give.
"""

import subprocess
import sys
from functools import partial

from machine import needs_two_cores
from timing import take_turns, timed

import hashlife

SOUPS = 30_000
LOOPED_SOUPS = 2000
ROUNDS = 2
TARGETS = [("one worker", "a loop of `census`", 7), ("two workers", "two separate searches", 0.65)]


def first_soups():
    """The soups with which a search begins."""
    engine = hashlife.Engine(threads=1)
    return [
        hashlife.Pattern.soup(16, 16, seed=f"0:{number}", engine=engine) for number in range(LOOPED_SOUPS)
    ]


def plain_loop(soups):
    for soup in soups:
        hashlife.census(soup)


def two_searches():
    script = f"import hashlife, sys; hashlife.search({SOUPS // 2}, seed=sys.argv[1], workers=1)"
    processes = [subprocess.Popen([sys.executable, "-c", script, seed]) for seed in "01"]
    assert [process.wait() for process in processes] == [0, 0]


@needs_two_cores
def test_soups_a_second(results):
    found = []

    def search(workers):
        return timed(lambda: found.append(hashlife.search(SOUPS, workers=workers)))

    jobs = {
        "a loop of `census`": lambda: timed(partial(plain_loop, first_soups())),
        "one worker": partial(search, 1),
        "two workers": partial(search, 2),
        "two separate searches": partial(timed, two_searches),
    }
    rates = {}
    for name, timing in take_turns(jobs, ROUNDS).items():
        soups = LOOPED_SOUPS if "loop" in name else SOUPS
        rates[name] = soups / timing.seconds
        results.add("Search", name, soups=soups, rate=rates[name])
    assert all(result == found[0] for result in found)
    assert list(found[0].names.values())[:4] == ["block", "blinker", "beehive", "glider"]
    for name, rival, target in TARGETS:
        results.at_least(f"searching: speed of {name} over {rival}", rates[name] / rates[rival], target)
