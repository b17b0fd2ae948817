"""HashLife on the open plane, against the dense stepper and against published facts."""

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from life_facts import (
    ACORN,
    DIEHARD,
    GLIDER,
    GOSPER_GUN,
    PERIODIC,
    R_PENTOMINO,
    live_cells,
    rules,
    soups,
)
from oracle_checks import (
    LIFE,
    SMALLEST_CAP,
    assert_same,
    both,
    every_kernel,
    offsets,
    step_counts,
)

from hashlife import Engine, Pattern, Rect
from hashlife.dense import DenseLife


@every_kernel
@pytest.mark.parametrize("collect", [False, True], ids=["kept", "collected"])
@settings(max_examples=60)
@given(soups(70), rules, offsets, offsets, st.lists(step_counts, min_size=1, max_size=3))
def test_soups(kernel, collect, array, rule, x, y, steps):
    engine = Engine(method="tree", _kernel=kernel)
    pattern, oracle = both(array, rule, engine, x, y)
    for step in steps:
        pattern = pattern.advance(step)
        oracle.advance(step)
        if collect:
            engine.collect()
        assert_same(pattern, oracle)


@every_kernel
@given(st.sets(st.tuples(st.integers(0, 5), st.integers(0, 5))), rules, offsets, offsets, st.integers(0, 40))
def test_lists_of_cells(kernel, cells, rule, x, y, step):
    """Unlike a soup, a failure here shrinks to the few cells that matter."""
    array = [[(column, row) in cells for column in range(6)] for row in range(6)]
    oracle = DenseLife(array, rule, x=x, y=y)
    pattern = Pattern(oracle.cells(), rule, engine=Engine(method="tree", _kernel=kernel)).advance(step)
    oracle.advance(step)
    assert sorted(pattern.cells()) == sorted(oracle.cells())


@pytest.mark.parametrize("step", [1, 15, 16, 17, 32, 33, 64, 128])
def test_growth_at_the_speed_of_light_is_not_clipped_by_the_root(step):
    engine = Engine(method="tree")
    for half in 16, 32, 64, 128:
        for x in -half, half - 1:
            for y in 1 - half, half:  # the corners of a root
                pattern = Pattern([(x, y)], "B12345678/S012345678", engine=engine).advance(step)
                assert pattern.bbox == Rect(x - step, y - step, 2 * step + 1, 2 * step + 1)
                assert pattern.population == (2 * step + 1) ** 2


@every_kernel
@pytest.mark.parametrize("max_bytes", [None, SMALLEST_CAP])
@pytest.mark.parametrize(
    ("array", "generation", "population"),
    [
        pytest.param(R_PENTOMINO, 1103, 116, id="R-pentomino"),
        pytest.param(ACORN, 5206, 633, id="acorn"),
        pytest.param(DIEHARD, 129, 2, id="diehard, dying"),
        pytest.param(DIEHARD, 130, 0, id="diehard, dead"),
        pytest.param(GOSPER_GUN, 10**12 - 1, 166_666_666_707, id="gun, odd step"),
        pytest.param(GOSPER_GUN, 10**12, 166_666_666_713, id="gun"),
    ],
)
def test_published_populations(kernel, max_bytes, array, generation, population):
    engine = Engine(method="tree", max_bytes=max_bytes, _kernel=kernel)
    assert Pattern.from_array(array, engine=engine).advance(generation).population == population


@pytest.mark.parametrize("name", PERIODIC)
@settings(max_examples=15)
@given(offsets, offsets, st.integers(0, 2**130))
def test_published_periods_and_speeds(name, x, y, periods):
    array, period, dx, dy = PERIODIC[name]
    far = Pattern.from_array(array, x=x, y=y, engine=Engine(method="tree")).advance(periods * period)
    assert set(far.cells()) == live_cells(array, x + periods * dx, y + periods * dy)


@pytest.mark.parametrize("turns", range(4))
def test_a_glider_is_not_lost_in_any_direction(turns):
    array = np.rot90(GLIDER, turns)
    dx, dy = [(1, 1), (1, -1), (-1, -1), (-1, 1)][turns]
    far = Pattern.from_array(array, engine=Engine(method="tree")).advance(10**12)
    assert set(far.cells()) == live_cells(array, dx * 250_000_000_000, dy * 250_000_000_000)


@pytest.mark.parametrize("step_log2", [64, 100, 20_000])
def test_the_gun_adds_one_glider_every_30_generations(step_log2):
    gliders, phase = divmod(2**step_log2 - 60, 30)
    oracle = DenseLife(GOSPER_GUN, LIFE)
    oracle.advance(60 + phase)
    far = Pattern.from_array(GOSPER_GUN, engine=Engine(method="tree")).advance(2**step_log2)
    assert far.generation - 2**step_log2 == 0  # too long to print, should it differ
    assert far.population - 5 * gliders == oracle.population
    height, width = GOSPER_GUN.shape
    near = live_cells(far.to_array(Rect(0, 0, width, height)))
    assert near == {cell for cell in oracle.cells() if cell in Rect(0, 0, width, height)}
