"""HashLife against the dense stepper, cell for cell at absolute positions, and against published facts."""

import itertools

import numpy as np
import pytest
from hypothesis import assume, given, settings, strategies as st
from life_facts import (
    ACORN,
    DIEHARD,
    FAMILIES,
    GLIDER,
    GOSPER_GUN,
    GRID_FORMS,
    PERIODIC,
    R_PENTOMINO,
    drawn,
    filling,
    grids,
    live_cells,
    rule_text,
    rules,
    seeds,
    soup,
    soups,
    state_soup,
)

from hashlife import Engine, Pattern, Rect, Rule, RuleError
from hashlife.core.kernel.circuit import Circuit, available_kernels
from hashlife.dense import DenseLife
from hashlife.rules import transition_of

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


# A small grid runs on a flat board unless the engine is told to use the tree.
both_paths = pytest.mark.parametrize("path", [{}, {"_board_cells": 0}], ids=["board", "tree"])
# Around the widths of a leaf and of a machine word.
sides = st.integers(1, 12) | st.sampled_from([1, 2, 3, 30, 31, 32, 33, 62, 63, 64, 65, 100, 127, 128, 130])


def both(array, rule, engine, x=0, y=0, generation=0):
    pattern = Pattern.from_array(array, rule, x=x, y=y, engine=engine).replace(generation=generation)
    return pattern, DenseLife(array, rule, x=x, y=y, generation=generation)


def assert_same_after_each(steps, pattern, oracle):
    for step in steps:
        pattern = pattern.advance(step)
        oracle.advance(step)
        assert_same(pattern, oracle)


def skip_to(oracle, generation, patience):
    """The oracle at a far generation, by the period that it finds; None if it finds none."""
    seen = {}
    for _ in range(patience):
        key = oracle.generation % 2, oracle.array.tobytes()
        if key in seen:
            oracle.advance((generation - oracle.generation) % (oracle.generation - seen[key]))
            return DenseLife(oracle.array, oracle.rule, x=oracle.x, y=oracle.y, generation=generation)
        seen[key] = oracle.generation
        oracle.advance(1)
    return None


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


@pytest.mark.parametrize("family", FAMILIES)
@settings(max_examples=5)
@given(seeds, offsets, offsets, st.integers(0, 1), st.lists(step_counts, min_size=2, max_size=2))
def test_each_family_in_every_kernel(family, seed, x, y, start, steps):
    rule = Rule.parse(rule_text(family, seed))
    array = state_soup(seed, 50, 40, rule.states)
    for kernel in available_kernels():
        assert_same_after_each([1, *steps], *both(array, rule, Engine(_kernel=kernel), x, y, start))


@both_paths
@pytest.mark.parametrize("form", GRID_FORMS)
@settings(max_examples=15)
@given(rules, seeds, st.integers(0, 1), st.sampled_from(available_kernels()), step_counts, st.data())
def test_each_grid(path, form, rule, seed, start, kernel, step, data):
    rule = Rule.parse(f"{rule}:{data.draw(grids(sides, [form]))}")
    array, x, y = filling(rule, seed)
    x, y = x if rule.grid.width else data.draw(offsets), y if rule.grid.height else data.draw(offsets)
    assert_same_after_each([1, step, 2], *both(array, rule, Engine(_kernel=kernel, **path), x, y, start))


@both_paths
@pytest.mark.parametrize("form", GRID_FORMS)
def test_each_grid_of_one_two_or_three_cells_a_side(path, form):
    engine = Engine(**path)
    for seed, (width, height) in enumerate(itertools.product((1, 2, 3), repeat=2)):
        family = ["MAP86", "MAP86 B0", "MAP86 Generations"][(width + height) % 3]
        rule = Rule.parse(f"{rule_text(family, seed)}:{form.format(w=width, h=height, s=(-1) ** seed)}")
        array, x, y = filling(rule, seed)
        assert_same_after_each([1, 2, 17], *both(array, rule, engine, x, y))


@both_paths
@pytest.mark.parametrize("form", GRID_FORMS)
@settings(max_examples=4)
@given(st.sampled_from(["Life", "AntiLife", "tlife"]), seeds, st.integers(100, 400), st.data())
def test_a_small_soup_meets_the_edges_of_a_roomy_grid(path, form, rule, seed, step, data):
    """Far from every edge the tree takes long steps, and they must end in time."""
    rule = Rule.parse(f"{rule}:{data.draw(grids(st.integers(60, 200), [form]))}")
    array = np.pad(soup(seed, 12, 12), 12)
    for _ in range(4):
        array = np.rot90(array).copy()
        array[-3:, -3:] = GLIDER
    assert_same_after_each([step], *both(array, rule, Engine(**path), -14, -22))


@both_paths
@pytest.mark.parametrize("form", [form for form in GRID_FORMS if "0" not in form])
@settings(max_examples=8)
@given(rules, seeds, st.integers(0, 1), st.integers(10**6, 10**30), st.data())
def test_a_grid_skips_time_by_its_period(path, form, rule, seed, start, step, data):
    rule = Rule.parse(f"{rule}:{data.draw(grids(st.integers(1, 6), [form]))}")
    array, x, y = filling(rule, seed)
    pattern, oracle = both(array, rule, Engine(**path), x, y, start)
    far = skip_to(oracle, start + step, patience=600)
    assume(far)
    assert_same(pattern.advance(step), far)


@both_paths
def test_a_soup_on_a_torus_reaches_a_quintillion(path):
    pattern, oracle = both(soup(1, 100, 100), "B3/S23:T100,100", Engine(**path), -50, -50)
    assert_same(pattern.advance(10**18), skip_to(oracle, 10**18, patience=20_000))


@pytest.mark.parametrize("generations", [10**9, 10**9 + 4 * 499_999])
def test_a_glider_laps_a_huge_torus(generations):
    far = Pattern.from_array(GLIDER, "B3/S23:T1000000,1000000", engine=Engine()).advance(generations)
    moved = live_cells(GLIDER, generations // 4, generations // 4)
    assert set(far.cells()) == {
        tuple((place + 500_000) % 10**6 - 500_000 for place in cell) for cell in moved
    }


@both_paths
def test_a_glider_spirals_along_a_tube(path):
    pattern = Pattern.from_array(GLIDER, "B3/S23:T0,8", engine=Engine(**path))
    assert set(pattern.advance(32 * 100).cells()) == live_cells(GLIDER, 800, 0)


@both_paths
@pytest.mark.parametrize(
    ("rule", "before", "generations", "after"),
    [
        pytest.param("B2/S", "... .oo", 1, ".oo ... .oo", id="empty survival list"),
        pytest.param("B0/S", ".", 10**9 + 1, ".", id="no debris from B0"),
        pytest.param("B0/S:P8,8", ".", 7, ".", id="no debris from walls"),
        pytest.param("B3/S23:T8,8", ".o. ..o ooo", 32, ".o. ..o ooo", id="once round a torus"),
        pytest.param("B3/S23:P3,3", ".o. ..o ooo", 1, "... o.o .oo", id="border cells"),
    ],
)
def test_faults_of_other_programs(path, rule, before, generations, after):
    pattern = Pattern.from_array(drawn(before), rule, x=-1, y=-1, engine=Engine(**path))
    assert set(pattern.advance(generations).cells()) == live_cells(drawn(after), -1, -1)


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


@pytest.mark.parametrize(
    "text", ["B3/S2-i34q", "B2-a/S12", "B3-cnqy/S23-a4itz", "B2/S34H", "B0123-a478/S01234-q678"]
)
def test_rows_passed_over_as_settled_wake_when_they_should(text):
    """Many tiles at once, for long enough that lively patches lie among still and blinking ones."""
    array, steps = state_soup(1, 200, 200, 2), [128, 67, 128]
    patterns = [
        Pattern.from_array(array, text, engine=Engine(_kernel=kernel)) for kernel in available_kernels()
    ]
    oracle = DenseLife(array, Rule.parse(text))
    for step in steps:
        oracle.advance(step)
        patterns = [pattern.advance(step) for pattern in patterns]
        for pattern in patterns:
            assert_same(pattern, oracle)


INTRICATE = "MAPeerw69LO35jaJYd5zv4rIMTKIUWPE/rFOTH6jJh47SJkF5QRMCGqaSqM/FpREDL0Nc5R6ojg0D97ZuEUkORAZw"


@every_kernel
def test_a_table_that_needs_over_a_hundred_gates(kernel):
    array = state_soup(1, 70, 70, 2)
    assert_same_after_each([1, 20], *both(array, Rule.parse(INTRICATE), Engine(_kernel=kernel)))


def test_a_table_with_no_network_is_refused_rather_than_run_as_all_dead(monkeypatch):
    monkeypatch.setattr("hashlife.core.kernel.synthesis.OPENINGS", [])
    with pytest.raises(RuleError, match="too intricate"):
        Circuit(transition_of(Rule.parse(INTRICATE)).logic(0), "portable")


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

    @settings(max_examples=250)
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
