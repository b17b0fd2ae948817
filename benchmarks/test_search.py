"""A search of Life soups on one core and on two, with the start of the workers counted.

One core is held to a plain loop of the general census. Two are held to two searches that share nothing, which
is all that this machine's two cores can give.
"""

import subprocess
import sys
import time

import pytest

import hashlife
from hashlife._support.machine import usable_cores
from hashlife.soups._soup import make_soup

SOUPS = 30_000
LOOPED_SOUPS = 2000
ROUNDS = 2


def plain_loop():
    engine = hashlife.Engine(threads=1)
    for number in range(LOOPED_SOUPS):
        hashlife.census(make_soup(hashlife.Rule.parse("B3/S23"), "0", number, engine))


def two_searches():
    script = f"import hashlife, sys; hashlife.search({SOUPS // 2}, seed=sys.argv[1], workers=1)"
    processes = [subprocess.Popen([sys.executable, "-c", script, seed]) for seed in "01"]
    assert [process.wait() for process in processes] == [0, 0]


@pytest.mark.skipif(usable_cores() < 2, reason="needs two cores")
def test_soups_a_second(figures):
    results = []
    jobs = {
        "a plain loop": plain_loop,
        "one worker": lambda: results.append(hashlife.search(SOUPS, workers=1)),
        "two workers": lambda: results.append(hashlife.search(SOUPS, workers=2)),
        "two searches": two_searches,
    }
    rates = dict.fromkeys(jobs, 0)
    for _ in range(ROUNDS):
        for name, job in jobs.items():
            began = time.perf_counter()
            job()
            count = LOOPED_SOUPS if job is plain_loop else SOUPS
            rates[name] = max(rates[name], count / (time.perf_counter() - began))
    print("\nsoups a second:", ", ".join(f"{name} {rate:,.0f}" for name, rate in rates.items()))
    for name, rival, target in ("one worker", "a plain loop", 7), ("two workers", "two searches", 0.65):
        figures.at_least(f"searching: speed of {name} over {rival}", rates[name] / rates[rival], target)
    assert all(result == results[0] for result in results)
    assert list(results[0].names.values())[:4] == ["block", "blinker", "beehive", "glider"]
