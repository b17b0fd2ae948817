import itertools
import random
from collections import Counter

import pytest
from hypothesis import given, settings, strategies as st

from hashlife import Pattern, Rule, RuleError, census, load, loads, search
from hashlife.analysis._effort import Effort
from hashlife.dense import DenseLife

GLIDER = loads("bo$2bo$3o!")  # flies right and down
LIGHTWEIGHT = loads("bo2bo$o$o3bo$4o!")  # flies left
BLOCK = loads("2o$2o!")
FINITE = ["P{0},{1}", "T{0},{1}", "T{0}+1,{1}", "T{0},{1}-2", "K{0}*,{1}", "K{0},{1}*+1", "C{0},{1}", "S{0}"]
TUBES = ["T0,{0}", "T{0},0", "P0,{0}", "P{0},0"]
RULES = ["B3/S23", "B3/S23", "B3/S23", "B36/S23", "B2/S34H", "B3/S23/C3", "B017/S1"]


def history(pattern):
    """The cells of each generation, by the dense stepper."""
    box = pattern.bbox
    dense = DenseLife(pattern.to_array(), pattern.rule, x=box.x, y=box.y, generation=pattern.generation)
    while True:
        array = dense.array
        yield frozenset((x, y, int(array[y - dense.y, x - dense.x])) for x, y in dense.cells())
        dense.advance(1)


def soup(rule, seed, most=12):
    grid, chance = Rule.parse(rule).grid, random.Random(seed)
    xs, ys = range(grid.x, grid.x + (grid.width or most)), range(grid.y, grid.y + (grid.height or most))
    return Pattern([(grid.x, grid.y), *(c for c in itertools.product(xs, ys) if chance.random() < 0.4)], rule)


def assert_parts_are_independent(pattern, result, generations):
    assert Counter(part.apgcode for part in result.parts) == result.objects
    whole = itertools.islice(history(pattern), result.lifespan, result.lifespan + generations)
    for cells, *parts in zip(whole, *(history(part.pattern) for part in result.parts), strict=False):
        assert sorted(cells) == sorted(itertools.chain(*parts))


@settings(max_examples=60, deadline=None)
@given(st.sampled_from(RULES), st.sampled_from(FINITE), st.integers(1, 14), st.integers(1, 14), st.integers())
def test_on_a_finite_grid_the_lifespan_is_the_first_generation_that_recurs(rule, grid, width, height, seed):
    pattern, seen = soup(f"{rule}:{grid.format(width, height)}", seed), {}
    for time, cells in enumerate(itertools.islice(history(pattern), 1000)):
        if (first := seen.setdefault((cells, time % 2), time)) != time:
            result = census(pattern)
            assert (result.lifespan, result.population) == (first, len(cells))
            assert_parts_are_independent(pattern, result, time - first + 1)
            break


@settings(max_examples=20, deadline=None)
@given(st.sampled_from(TUBES), st.integers(5, 24), st.integers())
def test_on_a_tube_the_parts_are_independent_from_the_lifespan_and_no_sooner(grid, side, seed):
    pattern = soup(f"B3/S23:{grid.format(side)}", seed)
    result = census(pattern, max_generations=1000, max_population=2000)
    if not result.settled:
        return
    assert_parts_are_independent(pattern, result, 150)
    if result.lifespan:
        earlier = [cell for part in result.parts for cell in one_generation_back(part.pattern)]
        assert sorted(earlier) != sorted(pattern.advance(result.lifespan - 1).cells())


def one_generation_back(part):
    grid, before = part.rule.grid, part
    while True:
        now = before.advance(1)
        dx = 0 if grid.width else part.bbox.x - now.bbox.x
        dy = 0 if grid.height else part.bbox.y - now.bbox.y
        if now.shift(dx, dy) == part:
            return before.shift(dx, dy).cells()
        before = now


@pytest.mark.parametrize("grid", ["T24,20", "T24+5,20", "T24,20-3", "T1000000,999999"])
@pytest.mark.parametrize("code", ["xs4_33", "xs6_39c", "xp15_4r4z4r4", "xq4_153", "xq4_6frc"])
def test_an_object_across_the_corner_of_a_torus_is_counted_whole(grid, code):
    pattern = loads(code).replace(rule=f"B3/S23:{grid}")
    across = pattern.shift(pattern.rule.grid.x - 1, pattern.rule.grid.y - 1)
    result = census(across)
    assert (result.lifespan, result.objects, result.parts[0].pattern) == (0, {code: 1}, across)


@pytest.mark.parametrize("grid", ["K20*,20", "K20*+1,22", "K22,20*", "K20,20*+1", "C20,20", "S20"])
def test_a_glider_is_a_glider_all_the_way_across_a_twisted_join(grid):
    start = GLIDER.shift(4, -3).replace(rule=f"B3/S23:{grid}")
    for age in range(12, 60, 5):
        result = census(start.advance(age))
        assert (result.lifespan, result.objects) == (0, {"xq4_153": 1})


def test_gliders_that_change_places_in_a_lap_are_still_two():
    for grid in "T16,16", "K16*,16":
        pair = GLIDER.shift(-4, -7) | GLIDER.shift(4, 1)
        assert census(pair.replace(rule=f"B3/S23:{grid}")).objects == {"xq4_153": 2}


@pytest.mark.parametrize("side", [30, 2_000_000_000])
def test_a_glider_may_circle_a_torus_past_a_block_for_ever(side):
    result = census((GLIDER | BLOCK.shift(12, 0)).replace(rule=f"B3/S23:T{side},{side}"))
    assert (result.lifespan, result.objects) == (0, {"xq4_153": 1, "xs4_33": 1})


@pytest.mark.parametrize("grid", ["T1000000,1000000", "T1000000,999999", "P1000000,1000000", "T0,1000000"])
def test_a_glider_that_will_hit_something_much_later_has_not_settled(grid):
    block = BLOCK.shift(999_990, -10) if grid.startswith("T0") else BLOCK.shift(-10, -10)
    assert not census((GLIDER | block).replace(rule=f"B3/S23:{grid}"), max_generations=500).settled


def test_a_glider_becomes_a_block_at_a_wall():
    pattern = GLIDER.replace(rule="B3/S23:P20,20")
    result, generations = census(pattern), list(itertools.islice(history(pattern), 60))
    assert (result.lifespan, result.objects) == (generations.index(generations[-1]), {"xs4_33": 1})


@pytest.mark.parametrize("offset", [0, 10**20])
def test_ships_escape_along_a_tube(offset):
    pattern = (LIGHTWEIGHT.shift(-20, -2) | BLOCK | GLIDER.shift(20, 0)).replace(rule="B3/S23:T0,8")
    result = census(pattern.shift(offset, 4))
    assert (result.lifespan, result.objects) == (0, {"xq4_153": 1, "xq4_6frc": 1, "xs4_33": 1})


@pytest.mark.parametrize(
    ("rle", "objects"),
    [
        ("x = 6, y = 4, rule = B3/S23:T6,4\n6o2$6o!", {"zz_s12": 1}),  # stripes hold each other in
        ("x = 2, y = 2, rule = B3/S23:T3,3\n2o$2o!", {"xs4_33": 1}),
        ("x = 2, y = 2, rule = B3/S23:P2,2\n2o$2o!", {"xs4_33": 1}),
        (
            "#CXRLE Pos=-4,-5\nx = 4, y = 2, rule = B3/S23:P10,10\n4o$o2bo!",
            {"zz_s6": 1},
        ),  # a table
    ],
)
def test_objects_that_need_the_grid(rle, objects):
    assert census(loads(rle)).objects == objects


def test_a_wave_that_goes_right_round_travels_with_its_own_period():
    # Each cell beside a line has three live neighbours, and those behind it are still dying.
    wave = Pattern({(x, y): 1 - x for x in (0, -1) for y in (-1, 0)}, "B3/S/C3:T3000,2")
    assert census(wave).objects == {"zz_q1": 1}


def test_a_gun_on_a_tube_is_not_run_for_a_whole_lap(monkeypatch):
    advance, generations = Effort.advance, []
    monkeypatch.setattr(Effort, "advance", lambda *call: generations.append(call[2]) or advance(*call))
    assert not census(load("gosper", rule="B3/S23:T0,100"), max_generations=100).settled
    assert 0 < sum(generations) < 20_000


def test_the_lifespan_may_be_all_of_the_budget():
    pattern = load("r-pentomino", rule="B3/S23:K40*,40")
    lifespan = census(pattern).lifespan
    assert census(pattern, max_generations=lifespan).lifespan == lifespan
    assert not census(pattern, max_generations=lifespan - 1).settled


def test_a_search_refuses_a_grid():
    with pytest.raises(RuleError, match="T20,20"):
        search(1, rule="B3/S23:T20,20")


@settings(max_examples=25, deadline=None)
@given(st.integers(3, 24), st.integers(3, 24), st.integers(0, 2), st.integers(), st.integers())
def test_the_objects_on_a_torus_do_not_depend_on_where_its_joins_are(width, height, shift, seed, move):
    pattern = soup(f"B3/S23:T{width}+{shift},{height}", seed)
    here, there = census(pattern), census(pattern.shift(move, move // 7))
    assert (here.lifespan, here.objects) == (there.lifespan, there.objects)
