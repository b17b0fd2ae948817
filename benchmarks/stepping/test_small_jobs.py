"""What threads cost a job that is too small or too narrow to gain by them."""

import statistics

import pytest
from machine import needs_two_cores
from timing import timed

import hashlife

ROUNDS = 41
MAX_LOSS = 1.05


def seconds(name, generations, threads):
    pattern = hashlife.load(name, engine=hashlife.Engine(threads=threads))
    return timed(lambda: pattern.advance(generations)).seconds


@needs_two_cores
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
def test_all_threads_against_one(results, name, log2):
    ratio = statistics.median(seconds(name, 2**log2, None) / seconds(name, 2**log2, 1) for _ in range(ROUNDS))
    results.add("Cost of threads", name, generations=2**log2, ratio=ratio)
    results.at_most(f"{name} to 2^{log2}: time on all threads over time on one", ratio, MAX_LOSS)
