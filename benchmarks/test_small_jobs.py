"""What threads cost a job that is too small or too narrow to gain by them."""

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
def test_all_threads_against_one(figures, name, log2):
    ratios = [seconds(name, 2**log2, None) / seconds(name, 2**log2, 1) for _ in range(ROUNDS)]
    label = f"{name} to 2^{log2}: time on all threads over time on one"
    figures.at_most(label, statistics.median(ratios), MAX_LOSS)
