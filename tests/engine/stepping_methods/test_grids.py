"""The methods for bounded grids, against the dense stepper: tiles, and the two that keep a tree."""

import itertools

import numpy as np
import pytest
from hypothesis import assume, given, settings, strategies as st
from life_facts import (
    GLIDER,
    GRID_FORMS,
    drawn,
    filling,
    grids,
    live_cells,
    rule_text,
    rules,
    seeds,
    soup,
)
from oracle_checks import (
    assert_same,
    assert_same_after_each,
    both,
    offsets,
    step_counts,
)

from hashlife import Engine, Pattern, Rule
from hashlife.core.kernel.circuit import available_kernels
from hashlife.dense import DenseLife

# A small grid runs on tiles unless the engine is told to use the tree.
both_paths = pytest.mark.parametrize("path", [{}, {"method": "tree"}], ids=["tiles", "tree"])
# Around the widths of a leaf and of a machine word.
sides = st.integers(1, 12) | st.sampled_from([1, 2, 3, 30, 31, 32, 33, 62, 63, 64, 65, 100, 127, 128, 130])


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
