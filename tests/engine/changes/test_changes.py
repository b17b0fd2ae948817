"""The method that steps a diagram in one array, and how it shares a step with the tree."""

import random
import threading
from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from life_facts import any_state_soup, seeds
from oracle_checks import SMALLEST_CAP, assert_same, assert_same_after_each, both, offsets, step_counts
from random_cancels import despite_cancels
from rule_samples import sum_rule

from hashlife import Cancelled, Engine, Pattern, Rule, RuleError, load
from hashlife._bridge import cells_of, with_tree
from hashlife.dense import DenseLife
from hashlife.engine import Watcher, advance_cells
from hashlife.engine.tiles_policy import _shares


def on_tiles(**options):
    return Engine(method="tiles", **options)


def ants(engine, rule="Langtons-Ant", count=1):
    return Pattern({(7 * index, 3 * index): 2 + index % 4 for index in range(count)}, rule, engine=engine)


@pytest.mark.parametrize("text", ["Langtons-Ant", "Hutton32", "B2/S34HSuper", "LifeInvestigator"])
@settings(max_examples=6)
@given(seeds, offsets, offsets, st.lists(step_counts, min_size=2, max_size=2))
def test_against_the_oracle(text, seed, x, y, steps):
    rule, engine = Rule.parse(text), on_tiles()
    assert_same_after_each([1, *steps], *both(any_state_soup(seed, 20, 15, rule.states), rule, engine, x, y))
    assert "tree" not in engine.methods_used


@pytest.mark.parametrize("neighbourhood", ["hexagonal", "oneDimensional"])
def test_cells_that_spread_at_the_speed_of_light_get_room(neighbourhood, tmp_path):
    assert_same_after_each([100], *both([[1, 1]], sum_rule(tmp_path, neighbourhood), on_tiles()))


@pytest.mark.parametrize("grid", ["T0,9", "T9,0", "P0,9", "T31+4,30", "K30*,21", "C20,20", "S25", "P40,40"])
def test_ants_on_a_grid(grid):
    pattern, oracle = both([[2, 0, 1], [0, 1, 7]], f"Langtons-Ant:{grid}", on_tiles())
    assert_same_after_each([1500], pattern, oracle)


@pytest.mark.parametrize("grid", ["T3,{}", "K{},3*", "P{},3"])
def test_a_grid_that_is_nearly_all_edge(grid):
    engine = on_tiles()
    oracle = DenseLife([[2]], f"Langtons-Ant:{grid.format(200)}")
    oracle.advance(80)
    pattern = ants(engine, f"Langtons-Ant:{grid.format(10**6)}").advance(80)
    assert_same(pattern, oracle)
    assert engine.methods_used == ("tiles",)


@pytest.mark.parametrize("generations", [10**30, 10**30 + 1])
def test_cells_with_period_2_go_to_any_generation(generations):
    blinker = Pattern({(0, 0): 13, (1, 0): 13, (2, 0): 13}, "LifeSuper", engine=on_tiles())
    assert blinker.advance(generations) == blinker.advance(2 + generations % 2)


def test_chaos_goes_to_the_array():
    chosen, tree = Engine(), Engine(method="tree")
    rule = "Langtons-Ant:T300,300"
    assert ants(chosen, rule, 5).advance(60_000) == ants(tree, rule, 5).advance(60_000)
    assert "tiles" in chosen.methods_used


def test_chaos_on_the_open_plane_goes_there_from_as_far_as_the_tree_has_got():
    chosen, tree = Engine(), Engine(method="tree")
    field = np.random.default_rng(1).integers(2, size=(600, 600))
    field[300, 300] = 2
    ends = [
        Pattern.from_array(field, "Langtons-Ant", engine=engine).advance(50_000) for engine in (chosen, tree)
    ]
    assert ends[0] == ends[1]
    assert "tiles" in chosen.methods_used


class ShortStrides(Watcher):
    """As the watcher of a run with checkpoints, which cuts the tree's part into strides."""

    def stride(self, generations, advance):
        return super().stride(min(generations, 2**14), advance)


def test_chaos_goes_there_although_no_one_stride_is_long_enough(monkeypatch):
    monkeypatch.setattr(_shares, "_FIRST_WAIT", 2**25)
    field, generations = np.random.default_rng(2).integers(2, size=(1500, 1500)), 400_000
    field[750, 750] = 2
    start, watcher = (
        Pattern.from_array(field, "Langtons-Ant", engine=Engine()),
        ShortStrides(generations, None, None),
    )
    cells = advance_cells(start.engine, cells_of(start), start.rule, 0, generations, watcher)
    assert start.engine.methods_used == ("tree", "tiles")

    x, y, right, down = 750, 750, 0, -1
    field[y, x] = 0
    for _ in range(generations):
        right, down = (down, -right) if field[y, x] else (-down, right)
        field[y, x] ^= 1
        x, y = x + right, y + down
    field[y, x] = 2 + 4 * field[y, x] + [(0, -1), (1, 0), (0, 1), (-1, 0)].index((right, down))
    np.testing.assert_array_equal(with_tree(start, cells).to_array(), field)


@pytest.mark.parametrize("method", ["auto", "tiles"])
def test_a_step_that_only_the_tree_can_finish_is_left_to_it(method):
    engine = Engine(method=method)
    assert ants(engine).advance(2**70) == ants(Engine(method="tree")).advance(2**70)
    assert engine.methods_used == ("tree",)


def test_a_small_torus_still_skips_whole_periods():
    start = load("wire-builder").replace(rule="JvN29:T20,20")
    assert start.advance(10**20) == start.advance(10**20 - 7 * 10**15)


@pytest.mark.parametrize(("gap", "cap"), [(10**9, None), (900, SMALLEST_CAP)])
def test_cells_that_do_not_fit_in_one_array_go_to_the_tree(gap, cap):
    engine = on_tiles(max_bytes=cap)
    one = ants(engine)
    assert (one | one.shift(gap, gap)).advance(300).population == 2 * ants(Engine()).advance(300).population
    assert engine.methods_used == ("tree",)


def test_cancels_change_no_cell_and_keep_no_memory():
    engine = on_tiles()
    pattern, oracle = both(any_state_soup(4, 60, 60, 26), "LifeSuper", engine)
    oracle.advance(60)
    assert_same(despite_cancels(partial(pattern.advance, 60), random.Random(1)), oracle)
    cancel, wide = threading.Event(), ants(engine, "Langtons-Ant:T1000,1000")
    with pytest.raises(Cancelled) as caught:
        wide.advance(10**11, cancel=cancel, progress=lambda fraction: cancel.set())
    assert caught.traceback
    assert engine.used_bytes < 10**7


def test_streams_cannot_run_a_diagram():
    with pytest.raises(RuleError, match="the method streams cannot run the rule Langtons-Ant"):
        ants(Engine(method="streams")).advance(1)
