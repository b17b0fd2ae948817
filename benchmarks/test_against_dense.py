"""HashLife beside the dense stepper. Each group of the report is one pattern at one horizon.

Every HashLife round has a fresh engine, so that it remembers nothing from the round before.
"""

import numpy as np
import pytest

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


def time_hashlife(benchmark, make_pattern, generations):
    def setup():
        return (make_pattern(hashlife.Engine()), generations), {}

    return benchmark.pedantic(hashlife.Pattern.advance, setup=setup, rounds=10)


def time_dense(benchmark, array, generations):
    def advance(dense):
        dense.advance(generations)
        return dense

    return benchmark.pedantic(advance, setup=lambda: ((DenseLife(array, "B3/S23"),), {}), rounds=3)


@pytest.mark.parametrize(("name", "generations", "population"), RACES + BEYOND_DENSE)
def test_hashlife(benchmark, figures, name, generations, population):
    benchmark.group = f"{name}, {generations:,} generations"
    result = time_hashlife(benchmark, lambda engine: hashlife.load(name, engine=engine), generations)
    figures.race(benchmark, "hashlife", rival="dense", speed=SPEED)
    assert result.population == population


@pytest.mark.parametrize(("name", "generations", "population"), RACES)
def test_dense(benchmark, figures, name, generations, population):
    benchmark.group = f"{name}, {generations:,} generations"
    result = time_dense(benchmark, hashlife.load(name).to_array(), generations)
    figures.race(benchmark, "dense", rival="dense", speed=SPEED)
    assert result.population == population


@pytest.mark.parametrize("stepper", ["hashlife", "dense"])
@pytest.mark.parametrize("side", [128, 512])
def test_soup(benchmark, figures, side, stepper):
    """Chaos, where HashLife has least to remember. The stepper that is not timed gives the answer."""
    benchmark.group = f"{side} by {side} soup, {SOUP_GENERATIONS} generations"
    soup = np.random.default_rng(1).integers(0, 2, (side, side), dtype=np.uint8)

    def make_pattern(engine):
        return hashlife.Pattern.from_array(soup, engine=engine)

    if stepper == "hashlife":
        tree = time_hashlife(benchmark, make_pattern, SOUP_GENERATIONS)
        dense = DenseLife(soup, "B3/S23")
        dense.advance(SOUP_GENERATIONS)
    else:
        tree = make_pattern(hashlife.Engine()).advance(SOUP_GENERATIONS)
        dense = time_dense(benchmark, soup, SOUP_GENERATIONS)
    figures.race(benchmark, stepper, rival="dense", speed=SPEED)
    assert set(tree.cells()) == set(dense.cells())
