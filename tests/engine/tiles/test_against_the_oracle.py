"""The method `tiles` against the dense stepper, and against the tree where that would take too long."""

import random
import threading

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from life_facts import (
    FAMILIES,
    GLIDER,
    GOSPER_GUN,
    GRID_FORMS,
    PENTADECATHLON,
    filling,
    grids,
    rule_text,
    rules,
    seeds,
    soup,
    state_soup,
)
from oracle_checks import SMALLEST_CAP, assert_same, assert_same_after_each, both, every_kernel, offsets
from random_cancels import despite_cancels

from hashlife import Engine, Pattern, Rule
from hashlife.core.kernel.circuit import available_kernels
from hashlife.core.tree.tree import Tree
from hashlife.picture._drawable import block_values

kernels = st.sampled_from(available_kernels())
# Around the sides of a tile, of its patch and of a grid that fits in one.
sides = st.integers(1, 14) | st.sampled_from(
    [39, 40, 41, 45, 46, 47, 51, 52, 53, 58, 64, 92, 98, 99, 104, 110]
)
# A step may keep the length of its rounds or change it, and may end in a shorter round.
steps = st.lists(st.sampled_from([1, 1, 2, 3, 4, 5, 6, 7, 12, 13, 30, 47]), min_size=1, max_size=6)


def on_tiles(**options):
    return Engine(method="tiles", **options)


def assert_same_without_trees(steps, pattern, oracle):
    """As `assert_same_after_each`, but only the last pattern is asked for its tree."""
    for step in steps:
        pattern = pattern.advance(step)
        oracle.advance(step)
        assert (pattern.population, pattern.bbox) == (oracle.population, oracle.bbox)
    assert not pattern._cells.has_tree
    assert_same(pattern, oracle)


@pytest.mark.parametrize("family", FAMILIES)
@settings(max_examples=12)
@given(seeds, sides, sides, offsets, offsets, st.integers(0, 1), kernels, steps)
def test_each_family_on_the_open_plane(family, seed, width, height, x, y, start, kernel, steps):
    rule = Rule.parse(rule_text(family, seed))
    array = state_soup(seed, width, height, rule.states)
    assert_same_without_trees(steps, *both(array, rule, on_tiles(_kernel=kernel), x, y, start))


@pytest.mark.parametrize("form", GRID_FORMS)
@pytest.mark.parametrize("family", FAMILIES)
@settings(max_examples=2)
@given(seeds, st.integers(0, 1), kernels, steps, st.data())
def test_each_family_on_each_grid(family, form, seed, start, kernel, steps, data):
    seed += FAMILIES.index(family)  # the first example is always the simplest
    rule = Rule.parse(
        f"{rule_text(family, seed)}:{data.draw(grids(sides.map(lambda side: side + seed % 60), [form]))}"
    )
    array, x, y = filling(rule, seed)
    assert_same_without_trees(steps, *both(array, rule, on_tiles(_kernel=kernel), x, y, start))


@pytest.mark.parametrize("form", [None, *GRID_FORMS])
@settings(max_examples=5)
@given(st.sampled_from(["Life", "HighLife", "tlife", "AntiLife", "B3/S23/3"]), seeds, kernels, st.data())
def test_what_has_fallen_asleep_wakes_in_time(form, rule, seed, kernel, data):
    """Most of a thin soup settles at once, and the rest runs into it later, across joins too."""
    rule = Rule.parse(rule if form is None else f"{rule}:{data.draw(grids(st.integers(120, 170), [form]))}")
    array = soup(seed, 120, 120, 0.12)
    steps = [data.draw(st.sampled_from([1, 2, 3, 5, 6]))] * 12 + [150, 151]
    assert_same_after_each(steps, *both(array, rule, on_tiles(_kernel=kernel), -60, -60))


@every_kernel
@pytest.mark.parametrize("rule", ["Life", "B36/S23", "B3/S23-q", rule_text("MAP86", 1)])
def test_each_of_the_512_neighbourhoods(kernel, rule):
    array = np.zeros((5 * 16, 5 * 32), np.uint8)
    for index in range(512):
        y, x = 5 * (index // 32), 5 * (index % 32)
        array[y : y + 3, x : x + 3] = (index >> np.arange(9) & 1).reshape(3, 3)
    assert_same_after_each([1], *both(array, rule, on_tiles(_kernel=kernel)))


@pytest.mark.parametrize(
    "rule", ["Life", "DayAndNight", "StarWars", "B3/S23:T700+13,650", "B36/S23:K640*,640"]
)
def test_threads_give_the_cells_that_the_tree_gives(rule):
    def after(engine):
        return Pattern.soup(640, 640, rule, seed=5, engine=engine).advance(700 if ":K" not in rule else 150)

    assert after(on_tiles(threads=3)) == after(Engine(method="tree"))


def test_callers_helpers_cancels_and_collections_all_at_once():
    engine, results = on_tiles(threads=3, max_bytes=2**24), {}
    start = Pattern.soup(700, 700, seed=2, engine=engine)

    def call(number):
        pattern, chance = start, random.Random(number)
        for step in (200, 1, 1, 398):
            pattern = despite_cancels(
                lambda cancel, at=pattern, by=step: at.advance(by, cancel=cancel), chance
            )
            engine.collect()
        results[number] = pattern

    callers = [threading.Thread(target=call, args=(number,)) for number in range(3)]
    for caller in callers:
        caller.start()
    for caller in callers:
        caller.join()
    expected = Pattern.soup(700, 700, seed=2, engine=Engine(method="tree", threads=1)).advance(600)
    assert list(results.values()) == [expected] * 3


def test_a_step_from_an_older_snapshot_or_under_another_rule_starts_from_its_cells():
    first, oracle = both(soup(1, 90, 90), "Life", on_tiles())
    older = first.advance(5)
    older.advance(20)
    oracle.advance(5)
    assert_same_after_each([7], older, oracle)
    newer = first.advance(12)
    _, other = both(oracle.array, "HighLife", Engine(), oracle.x, oracle.y, 12)
    assert_same_after_each([9], newer.replace(rule="HighLife"), other)


def test_a_snapshot_that_is_given_another_phase_is_stepped_in_that_phase():
    pattern, oracle = both(soup(1, 60, 60), "B017/S1", on_tiles())
    oracle.advance(4)
    _, other = both(oracle.array, "B017/S1", Engine(), oracle.x, oracle.y, 5)
    assert_same_after_each([3], pattern.advance(4).replace(generation=5), other)


@settings(max_examples=60)
@given(rules, seeds, offsets, offsets, st.sampled_from([0, 0, 1, 2, 3, 4, 5, 6, 9, 20, 31, 40]), st.data())
def test_a_snapshot_is_drawn_as_its_tree_is(rule, seed, x, y, scale, data):
    pattern = Pattern.from_array(state_soup(seed, 130, 70, rule.states), rule, x=x, y=y, engine=on_tiles())
    pattern = pattern.advance(3)
    left, top = (at + (data.draw(st.integers(-30, 100)) >> scale << scale) for at in (x, y))
    view = left, top, data.draw(st.integers(0, 150)), data.draw(st.integers(0, 90)), scale
    drawn = block_values(pattern, *view)
    assert drawn == block_values(
        Pattern.from_array([[0]], rule, engine=pattern.engine).replace(generation=3) | pattern, *view
    )


def test_what_sleeps_reaches_any_generation():
    blinkers = Pattern([(x + 70 * index, 0) for index in range(9) for x in range(3)], engine=on_tiles())
    assert blinkers.advance(10**40) == blinkers
    assert blinkers.advance(10**40 + 1) == blinkers.advance(1) != blinkers
    assert blinkers.engine.methods_used == ("tiles",)


def test_a_period_that_does_not_sleep_is_found_on_a_grid():
    pattern = Pattern.from_array(PENTADECATHLON, "Life:P200,200", engine=on_tiles())
    assert pattern.advance(15 * 10**30) == pattern != pattern.advance(15 * 10**30 + 6)
    assert pattern.engine.methods_used == ("tiles",)


def test_a_glider_leaves_no_tiles_behind():
    engine = on_tiles()
    glider = Pattern.from_array(GLIDER, engine=engine)
    far = glider.advance(4 * 10**5)
    assert engine.used_bytes < SMALLEST_CAP
    assert far == glider.shift(10**5, 10**5)


@pytest.mark.parametrize("generations", [2**100, 2**100 + 1])
def test_forced_tiles_leave_to_the_tree_what_they_could_never_finish(generations):
    gun = Pattern.from_array(GOSPER_GUN, engine=on_tiles())
    assert gun.advance(generations) == Pattern.from_array(GOSPER_GUN, engine=Engine(method="tree")).advance(
        generations
    )
    assert gun.engine.methods_used == ("tiles", "tree")


def test_cells_too_far_apart_for_tiles_are_left_to_the_tree():
    pair = Pattern.from_array(GLIDER, engine=on_tiles())
    pair |= pair.shift(2**80, 0)
    assert pair.advance(8) == pair.shift(2, 2)
    assert pair.engine.methods_used == ("tree",)


def test_tiles_that_outgrow_their_share_of_the_cap_hand_over_to_the_tree():
    def after(engine):
        return Pattern([(0, 0)], "B1/S012345678", engine=engine).advance(1000)

    engine = on_tiles(max_bytes=SMALLEST_CAP)
    assert after(engine) == after(Engine(method="tree"))
    assert engine.methods_used == ("tiles", "tree")
    assert engine.used_bytes <= engine.max_bytes


def test_snapshots_count_towards_the_cap_and_give_way_to_trees():
    engine = on_tiles(max_bytes=4 * SMALLEST_CAP)
    pattern, oracle = both(soup(3, 300, 300), "Life", engine)
    kept = [pattern]
    for _ in range(60):
        kept.append(kept[-1].advance(1))
        assert engine.used_bytes <= engine.max_bytes
    assert [isinstance(kept[index]._cells, Tree) for index in (1, 60)] == [False, True]
    oracle.advance(60)
    assert_same(kept[-1], oracle)
