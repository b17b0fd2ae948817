"""What threads cost a job that is too small or too narrow to gain by them. Run with -s to see the figures."""

import statistics
import time

import pytest

import hashlife
from hashlife._support.machine import usable_cores

ROUNDS = 41
MAX_LOSS = 1.05


def seconds(name, generations, threads):
    pattern = hashlife.load(name, engine=hashlife.Engine(threads=threads))
    began = time.perf_counter()
    pattern.advance(generations)
    return time.perf_counter() - began


@pytest.mark.skipif(usable_cores() < 2, reason="needs two cores")
@pytest.mark.parametrize(
    ("name", "log2"),
    # The last three are long enough to start a helper, and too narrow to feed it.
    [
        ("r-pentomino", 10),
        ("acorn", 13),
        ("gosper", 100),
        ("gosper", 300),
        ("gosper", 1000),
        ("switch-engine", 200),
    ],
)
def test_all_threads_against_one(name, log2):
    ratios = [seconds(name, 2**log2, None) / seconds(name, 2**log2, 1) for _ in range(ROUNDS)]
    print(f"\n{name} to 2^{log2}: all threads take {statistics.median(ratios):.2f} of the time of one")
    assert statistics.median(ratios) <= MAX_LOSS
