"""The circuits of WireWorld and History, and diagrams on magnified trees, against the dense stepper."""

import random
from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from life_facts import any_state_soup, grids, seeds
from oracle_checks import SMALLEST_CAP, assert_same, assert_same_after_each, both, every_kernel, offsets
from random_cancels import despite_cancels
from rule_samples import sum_rule

from hashlife import Engine, Rule, load
from hashlife.core.kernel.byte_cells.diagrams import by_triples, last_quiet_state
from hashlife.rules import transition_of

AS_PLANES = [
    "WireWorld",
    "LifeHistory",
    "B2/S34HHistory",
    "B13/S1VHistory",
    "B3/S2-i34qHistory",
    "B36/S23History",
]
AS_BYTES = [
    "Langtons-Ant",
    "JvN29",
    "Nobili32",
    "Hutton32",
    "LifeSuper",
    "B2/S34HSuper",
    "B2-a/S12Investigator",
]
# A base case of bytes runs up to 4 generations, and one of planes up to 16.
steps = st.lists(st.sampled_from([1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 33]), min_size=2, max_size=3)


@every_kernel
@pytest.mark.parametrize("method", ["tree", "tiles"])
@pytest.mark.parametrize("text", AS_PLANES)
@settings(max_examples=3)
@given(seeds, offsets, offsets, steps)
def test_planes(kernel, method, text, seed, x, y, steps):
    rule = Rule.parse(text)
    engine = Engine(method=method, _kernel=kernel)
    assert_same_after_each(steps, *both(any_state_soup(seed, 70, 60, rule.states), rule, engine, x, y))


@pytest.mark.parametrize("text", AS_BYTES)
@settings(max_examples=6)
@given(seeds, offsets, offsets, steps)
def test_bytes(text, seed, x, y, steps):
    rule = Rule.parse(text)
    assert_same_after_each(
        steps, *both(any_state_soup(seed, 40, 35, rule.states), rule, Engine(method="tree"), x, y)
    )


@pytest.mark.parametrize("text", ["JvN29", "Nobili32", "Hutton32", "LifeSuper", "LifeInvestigator"])
def test_a_diagram_in_very_many_neighbourhoods(text):
    rule = Rule.parse(text)
    assert_same_after_each([1], *both(any_state_soup(0, 250, 250, rule.states), rule, Engine(method="tree")))


@pytest.mark.parametrize("text", ["WireWorld", "LifeHistory", "Langtons-Ant", "LifeSuper"])
@settings(max_examples=12)
@given(seeds, grids(st.integers(1, 40)), st.sampled_from(["tiles", "tree"]), steps)
def test_every_grid(text, seed, grid, method, steps):
    rule = Rule.parse(f"{text}:{grid}")
    array = any_state_soup(seed, rule.grid.width or 12, rule.grid.height or 12, rule.states)
    assert_same_after_each(steps, *both(array, rule, Engine(method=method), rule.grid.x, rule.grid.y))


def test_threads_cancels_and_collections_change_no_cell():
    array = np.random.default_rng(1).choice([0, 0, 0, 1, 9, 13], (120, 120))
    engine = Engine(max_bytes=4 * SMALLEST_CAP, threads=3, method="tree")
    pattern, oracle = both(array, "LifeSuper", engine)
    oracle.advance(150)
    assert_same(despite_cancels(partial(pattern.advance, 150), random.Random(1)), oracle)


@pytest.mark.parametrize(("text", "state"), [("Langtons-Ant", 1), ("JvN29", 0), ("LifeInvestigator", 0)])
def test_the_states_that_need_no_looking_at(text, state):
    assert last_quiet_state(transition_of(Rule.parse(text)).logic(0)) == state


def test_a_diagram_goes_any_distance_in_time_and_space():
    far = 10**40
    builders = load("wire-builder") | load("wire-builder").shift(-far, far)
    assert builders.advance(8 * 2**200 + 70).population == builders.advance(70).population + 2 * 2**200


@pytest.mark.parametrize("neighbourhood", ["Moore", "vonNeumann", "hexagonal", "oneDimensional"])
def test_a_rule_in_which_most_cells_change(neighbourhood, tmp_path):
    rule = sum_rule(tmp_path, neighbourhood)
    assert by_triples(transition_of(rule).logic(0))
    assert_same_after_each(
        [4, 3, 9], *both(any_state_soup(0, 60, 60, rule.states), rule, Engine(method="tree"))
    )


@pytest.mark.parametrize("grid", ["", ":T70,60"])
@pytest.mark.parametrize("states", [7, 8])
def test_super_is_stepped_as_history_only_where_that_is_the_same(states, grid):
    array = any_state_soup(2, 70, 60, states)
    assert_same_after_each([1, 20, 1, 40], *both(array, f"LifeSuper{grid}", Engine(), -35, -30))
