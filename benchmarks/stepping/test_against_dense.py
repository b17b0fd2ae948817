"""HashLife beside the dense stepper.

Every HashLife round has a fresh engine, so that it remembers nothing from the round before.
"""

from functools import partial

import numpy as np
import pytest
from processes import ours, race
from timing import Job, seconds_of

import hashlife
from hashlife.dense import DenseLife

# Pattern, generations, and the population that is known to follow.
RACES = [("gosper", 120, 56), ("gosper", 960, 196), ("gosper", 3840, 676), ("r-pentomino", 1103, 116)]
BEYOND_DENSE = [
    ("acorn", 5206, 633),
    ("gosper", 10**12, 166_666_666_713),
    ("gosper", 2**100, 2**100 // 30 * 5 + 44),
]
SOUP_GENERATIONS = 256
SPEED = 10  # at least, over the dense stepper
HORIZONS_LOG2, DENSE_MAX_LOG2 = range(2, 101, 2), 12


def time_steppers(fastest, make_pattern, generations, *, with_dense=True):
    """Each stepper's best time, with what it had at the end as the answer. `make_pattern` takes an engine."""

    def new_pattern():
        return make_pattern(engine=hashlife.Engine())

    def new_dense():
        return DenseLife(new_pattern().to_array(), "B3/S23")

    def advance_dense(dense):
        dense.advance(generations)
        return dense

    jobs = {"hashlife": Job(lambda pattern: pattern.advance(generations), new_pattern)}
    if with_dense:
        jobs["dense"] = Job(advance_dense, new_dense)
    return fastest(jobs, rounds=5)


def test_the_gun_at_rising_horizons(results, fastest):
    for log2 in HORIZONS_LOG2:
        timings = time_steppers(
            fastest, partial(hashlife.load, "gosper"), 2**log2, with_dense=log2 <= DENSE_MAX_LOG2
        )
        assert len({timing.answer.population for timing in timings.values()}) == 1
        results.add("Horizons", "gosper", generations=2**log2, seconds=seconds_of(timings))


@pytest.mark.parametrize(("name", "generations", "population"), RACES + BEYOND_DENSE)
def test_known_population(results, fastest, name, generations, population):
    is_race = (name, generations, population) in RACES
    timings = time_steppers(fastest, partial(hashlife.load, name), generations, with_dense=is_race)
    assert {timing.answer.population for timing in timings.values()} == {population}
    if is_race:
        results.add("Small patterns", name, generations=generations, seconds=seconds_of(timings))
        results.hold_to("dense", f"{name}, {generations:,} generations", seconds_of(timings), speed=SPEED)


@pytest.mark.parametrize("side", [128, 512])
def test_soup(results, fastest, side):
    """Chaos, where HashLife has least to remember."""
    soup = np.random.default_rng(1).integers(0, 2, (side, side), dtype=np.uint8)
    timings = time_steppers(fastest, partial(hashlife.Pattern.from_array, soup), SOUP_GENERATIONS)
    assert set(timings["hashlife"].answer.cells()) == set(timings["dense"].answer.cells())
    name, seconds = f"{side}×{side} soup", seconds_of(timings)
    results.add("Small patterns", name, generations=SOUP_GENERATIONS, seconds=seconds)
    results.hold_to("dense", f"{name}, {SOUP_GENERATIONS} generations", seconds, speed=SPEED)


@pytest.mark.parametrize(("side", "speed"), [(405, 1.5), (1280, 5), (4048, 10)])
def test_ten_times_the_cells(results, soup_file, side, speed):
    job = soup_file(side), SOUP_GENERATIONS
    best = race({"hashlife": ours(*job), "dense": ours(*job, "--engine", "dense")})
    name, seconds = f"{side}×{side} soup", seconds_of(best)
    mebibytes = {contender: result.mebibytes for contender, result in best.items()}
    results.add("Growing soups", name, generations=SOUP_GENERATIONS, seconds=seconds, mebibytes=mebibytes)
    results.hold_to("dense", f"{name}, as whole processes", seconds, speed=speed)
