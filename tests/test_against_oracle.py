"""HashLife against the dense stepper, cell for cell at absolute positions, and against published facts."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from life_facts import (
    ACORN,
    DIEHARD,
    GLIDER,
    GOSPER_GUN,
    PERIODIC,
    R_PENTOMINO,
    live_cells,
    rules,
    soup,
    soups,
)

from hashlife import Engine, Pattern, Rect, Rule
from hashlife.core.circuit import available_kernels
from hashlife.dense import DenseLife

LIFE = Rule.conways_life()
SMALLEST_CAP = 2**20

every_kernel = pytest.mark.parametrize("kernel", available_kernels())

# Leaves are 32 cells wide and every larger node ends at a power of two, so these start a pattern on a border
# of some level, or near enough to cross it.
borders = st.sampled_from([0, *(2**level for level in (4, 5, 6, 7, 8, 10, 31, 32, 62, 63, 64, 65, 200))])
offsets = st.builds(
    lambda sign, border, nudge: sign * border + nudge, st.sampled_from([1, -1]), borders, st.integers(-40, 8)
)
# A base case runs up to 16 generations, so powers of two and their neighbours take different paths.
step_counts = st.sampled_from([1, 2, 15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 128]) | st.integers(0, 100)


def both(array, rule, engine, x=0, y=0):
    return Pattern.from_array(array, rule, x=x, y=y, engine=engine), DenseLife(array, rule, x=x, y=y)


def assert_same(pattern, oracle):
    assert pattern.generation == oracle.generation
    assert pattern.population == oracle.population
    assert pattern.bbox == oracle.bbox
    height, width = oracle.array.shape
    np.testing.assert_array_equal(pattern.to_array(Rect(oracle.x, oracle.y, width, height)), oracle.array)


@every_kernel
@pytest.mark.parametrize("collect", [False, True], ids=["kept", "collected"])
@settings(max_examples=60)
@given(soups(70), rules, offsets, offsets, st.lists(step_counts, min_size=1, max_size=3))
def test_soups(kernel, collect, array, rule, x, y, steps):
    engine = Engine(_kernel=kernel)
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
    pattern = Pattern(oracle.cells(), rule, engine=Engine(_kernel=kernel)).advance(step)
    oracle.advance(step)
    assert sorted(pattern.cells()) == sorted(oracle.cells())


@every_kernel
@pytest.mark.parametrize(
    "text", [*(f"B{count}/S" for count in range(1, 9)), *(f"B/S{count}" for count in range(9)), "B3/S23"]
)
def test_each_count_in_every_neighbourhood(kernel, text):
    neighbourhoods = (np.arange(512)[:, None] >> np.arange(9) & 1).reshape(16, 32, 3, 3)
    array = neighbourhoods.transpose(0, 2, 1, 3).reshape(48, 96)
    pattern, oracle = both(array, Rule.parse(text), Engine(_kernel=kernel), -40, -20)
    oracle.advance(1)
    assert_same(pattern.advance(1), oracle)


@pytest.mark.parametrize("step", [1, 15, 16, 17, 32, 33, 64, 128])
def test_growth_at_the_speed_of_light_is_not_clipped_by_the_root(step):
    engine = Engine()
    for half in 16, 32, 64, 128:
        for x in -half, half - 1:
            for y in 1 - half, half:  # the corners of a root
                pattern = Pattern([(x, y)], "B12345678/S012345678", engine=engine).advance(step)
                assert pattern.bbox == Rect(x - step, y - step, 2 * step + 1, 2 * step + 1)
                assert pattern.population == (2 * step + 1) ** 2


@settings(max_examples=40)
@given(soups(40), offsets, st.lists(rules, min_size=2, max_size=2), st.data())
def test_a_memo_never_answers_for_another_rule_or_step(array, offset, two_rules, data):
    engine = Engine()
    start = Pattern.from_array(array, x=offset, y=offset, engine=engine)
    for _ in range(6):
        rule, step = data.draw(st.sampled_from(two_rules)), data.draw(step_counts)
        oracle = DenseLife(array, rule, x=offset, y=offset)
        oracle.advance(step)
        assert_same(start.replace(rule=rule).advance(step), oracle)
        if data.draw(st.booleans()):
            engine.collect()


@pytest.mark.parametrize(
    ("rule", "step", "x", "y"),
    [("B3/S23", 512, -300, -300), ("B36/S23", 499, 2**64 - 300, 5), ("B34/S34", 256, -(2**31) - 7, -17)],
)
def test_collection_in_the_middle_of_a_step(rule, step, x, y):
    array = soup(step, 768, 768, 0.4)
    oracle = DenseLife(array, rule, x=x, y=y)
    oracle.advance(step)
    for kernel in available_kernels():
        engine = Engine(max_bytes=SMALLEST_CAP, _kernel=kernel)
        start, unmoved = both(array, rule, engine, x, y)
        before = engine._store.collection_count
        pattern = start.advance(step)
        assert engine._store.collection_count - before >= 2
        assert engine.used_bytes <= SMALLEST_CAP
        assert_same(pattern, oracle)
        assert_same(start, unmoved)


def test_many_steps_in_one_crowded_engine():
    """Ballast fills most of the cap, so collections strike often, anywhere, and amid other steps' memos."""
    engine = Engine(max_bytes=SMALLEST_CAP)
    ballast = both(soup(0, 1800, 1800), LIFE, engine)
    collections_while_stepping = []

    @settings(max_examples=150)
    @given(st.integers(0, 2**32), rules, offsets, offsets, step_counts)
    def check(seed, rule, x, y, step):
        start, oracle = both(soup(seed, 130, 130), rule, engine, x, y)
        before = engine._store.collection_count
        pattern = start.advance(step)
        collections_while_stepping.append(engine._store.collection_count - before)
        oracle.advance(step)
        assert_same(pattern, oracle)

    check()
    assert sum(collections_while_stepping) >= 10
    assert_same(*ballast)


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
    engine = Engine(max_bytes=max_bytes, _kernel=kernel)
    assert Pattern.from_array(array, engine=engine).advance(generation).population == population


@pytest.mark.parametrize("name", PERIODIC)
@settings(max_examples=15)
@given(offsets, offsets, st.integers(0, 2**130))
def test_published_periods_and_speeds(name, x, y, periods):
    array, period, dx, dy = PERIODIC[name]
    far = Pattern.from_array(array, x=x, y=y, engine=Engine()).advance(periods * period)
    assert set(far.cells()) == live_cells(array, x + periods * dx, y + periods * dy)


@pytest.mark.parametrize("turns", range(4))
def test_a_glider_is_not_lost_in_any_direction(turns):
    array = np.rot90(GLIDER, turns)
    dx, dy = [(1, 1), (1, -1), (-1, -1), (-1, 1)][turns]
    far = Pattern.from_array(array, engine=Engine()).advance(10**12)
    assert set(far.cells()) == live_cells(array, dx * 250_000_000_000, dy * 250_000_000_000)


@pytest.mark.parametrize("step_log2", [64, 100, 20_000])
def test_the_gun_adds_one_glider_every_30_generations(step_log2):
    gliders, phase = divmod(2**step_log2 - 60, 30)
    oracle = DenseLife(GOSPER_GUN, LIFE)
    oracle.advance(60 + phase)
    far = Pattern.from_array(GOSPER_GUN, engine=Engine()).advance(2**step_log2)
    assert far.generation - 2**step_log2 == 0  # too long to print, should it differ
    assert far.population - 5 * gliders == oracle.population
    height, width = GOSPER_GUN.shape
    near = live_cells(far.to_array(Rect(0, 0, width, height)))
    assert near == {cell for cell in oracle.cells() if cell in Rect(0, 0, width, height)}
