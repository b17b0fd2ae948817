"""Life soups a second on one core and on two, with the start of the workers counted."""

import os
import time

import pytest

import hashlife
from hashlife._support.machine import usable_cores

SOUPS = 3000
ROUNDS = 2


def timed(workers):
    """The result, its seconds on the clock, and its seconds of CPU in this process and the workers."""
    began, cpu_before = time.perf_counter(), sum(os.times()[:4])
    result = hashlife.search(SOUPS, workers=workers)
    return result, time.perf_counter() - began, sum(os.times()[:4]) - cpu_before


@pytest.mark.skipif(usable_cores() < 2, reason="needs two cores")
def test_soups_a_second(capsys):
    rounds = [{workers: timed(workers) for workers in (1, 2)} for _ in range(ROUNDS)]
    result = rounds[0][1][0]
    assert all(run[0] == result for runs in rounds for run in runs.values())
    assert list(result.names.values())[:4] == ["block", "blinker", "beehive", "glider"]

    rates = {}
    with capsys.disabled():
        for workers in (1, 2):
            seconds, cpu_seconds = min(runs[workers][1:] for runs in rounds)
            rates[workers] = SOUPS / seconds
            print(f"\non {workers}: {rates[workers]:,.0f} soups/s, {SOUPS / cpu_seconds:,.0f} a CPU second")
        print(f"two cores against one: {rates[2] / rates[1]:.2f}")
    assert rates[1] >= 150
    assert rates[2] >= 1.8 * rates[1]
