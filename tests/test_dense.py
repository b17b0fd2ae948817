import itertools
from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from life_facts import (
    DIEHARD,
    GLIDER,
    GRID_FORMS,
    PERIODIC,
    R_PENTOMINO,
    drawn,
    filling,
    grids,
    live_cells,
    rules,
    seeds,
    soup,
    state_soup,
)

from hashlife._support.errors import ArgumentError, LimitError, RuleError
from hashlife._support.rect import Rect
from hashlife.dense import DenseLife
from hashlife.engine.grid_topology._edges import seen_at
from hashlife.rules import Rule, transition_of

LIFE = Rule.conways_life()


def advanced(array, generations, rule=LIFE, **options):
    life = DenseLife(array, rule, **options)
    life.advance(generations)
    return life


def on_grid(array, letter, generations):
    """Life on a grid that the array just fills."""
    height, width = array.shape
    return advanced(array, generations, f"Life:{letter}{width},{height}", x=-(width // 2), y=-(height // 2))


def states_of(life):
    return {(x, y): int(life.array[y - life.y, x - life.x]) for x, y in life.cells()}


def step_states(states, rule, generation):
    """One generation, cell by cell, from the tables and joins that the engine gets."""
    around = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]
    source, grid = partial(seen_at, rule.grid) if rule.grid else lambda x, y: (x, y), rule.grid
    columns = {x + dx for x, _ in states for dx in (-1, 0, 1)}
    rows = {y + dy for _, y in states for dy in (-1, 0, 1)}
    following = {}
    for x in range(grid.x, grid.x + grid.width) if grid and grid.width else columns:
        for y in range(grid.y, grid.y + grid.height) if grid and grid.height else rows:
            bits = "".join("01"[states.get(source(x + dx, y + dy)) == 1] for dx, dy in around)
            state = states.get((x, y), 0)
            lives = transition_of(rule).logic(0).tables[generation % 2][int(bits, 2)]
            following[x, y] = 1 if lives and state <= 1 else state and (state + 1) % rule.states
    return {cell: state for cell, state in following.items() if state}


@pytest.mark.parametrize("form", ["", *GRID_FORMS])
@settings(max_examples=25)
@given(rules, seeds, st.integers(0, 1), st.data())
def test_agrees_with_the_definition(form, rule, seed, start, data):
    rule = Rule.parse(f"{rule}:{data.draw(grids(st.integers(1, 6), [form]))}")
    array, x, y = filling(rule, seed, 4) if form else (state_soup(seed, 5, 4, rule.states), 3, -7)
    life = DenseLife(array, rule, x=x, y=y, generation=start)
    expected = {cell: int(array[cell[1] - y, cell[0] - x]) for cell in live_cells(array, x, y)}
    for generation in range(start, start + 4):
        expected = step_states(expected, rule, generation)
        life.advance(1)
        assert states_of(life) == expected


def test_b0_stores_the_cells_that_differ_from_the_background():
    assert set(advanced([[1]], 1, "B03/S23").cells()) == live_cells(drawn("ooo ooo ooo"), -1, -1)
    assert set(advanced([[1]], 2, "B03/S23").cells()) == live_cells(drawn(".o. ooo .o."), -1, -1)
    assert set(advanced(GLIDER, 4, "AntiLife").cells()) == live_cells(GLIDER, 1, 1)
    assert advanced([[0]], 3, "B0/S").population == 0


def test_a_dying_cell_passes_through_all_256_states():
    assert [advanced([[1]], age, "/2/256").array.max() for age in (1, 254, 255)] == [2, 255, 0]


def test_a_tall_array_has_no_seams_between_its_strips():
    array = soup(5, 700, 300)
    neighbours = sum(np.roll(array, step, (0, 1)) for step in itertools.product((-1, 0, 1), repeat=2)) - array
    assert np.array_equal(on_grid(array, "T", 1).array, (neighbours == 3) | (neighbours + array == 3))


def test_a_tube_grows_along_its_open_axis():
    life = advanced(GLIDER, 4 * 800, "Life:T0,8")
    assert set(life.cells()) == live_cells(GLIDER, 800, 0)


@pytest.mark.parametrize(
    ("grid", "x", "y"), [("T8,8", 2, 0), ("P8,0", -5, 0), ("T0,8", 0, 2**20000)], ids=range(3)
)
def test_a_cell_outside_the_grid_is_refused(grid, x, y):
    with pytest.raises(RuleError, match="outside the grid"):
        DenseLife(GLIDER, f"Life:{grid}", x=x, y=y)


@pytest.mark.parametrize("grid", ["T1000000,1000000", "T0,2000000000"])
def test_a_huge_grid_is_refused(grid):
    with pytest.raises(LimitError, match=grid):
        DenseLife(GLIDER, f"Life:{grid}")


@pytest.mark.parametrize("name", PERIODIC)
def test_published_periods_and_speeds(name):
    array, period, dx, dy = PERIODIC[name]
    assert set(advanced(array, 50 * period).cells()) == live_cells(array, 50 * dx, 50 * dy)


def test_published_lifespans():
    assert advanced(R_PENTOMINO, 1103).population == 116
    assert advanced(DIEHARD, 129).population > 0
    assert advanced(DIEHARD, 130).population == 0


@pytest.mark.parametrize("turns", range(4), ids=["top", "left", "bottom", "right"])
@pytest.mark.parametrize(
    ("edges", "after"),
    [("P", "..o.. ..o.. ..... ....."), ("T", "..o.. ..o.. ..... ..o..")],
)
def test_a_blinker_along_each_edge(edges, after, turns):
    before = np.rot90(drawn(".ooo. ..... ..... ....."), turns)
    assert on_grid(before, edges, 1).array.tolist() == np.rot90(drawn(after), turns).tolist()


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize(
    ("edges", "before", "after"),
    [
        ("P", ".o... oo... ..... .....", "oo... oo... ..... ....."),
        ("P", "....o ..... ..... o...o", "..... ..... ..... ....."),
        ("T", "....o ..... ..... o...o", "o...o ..... ..... o...o"),
    ],
)
def test_a_birth_in_each_corner(edges, before, after, turns):
    life = on_grid(np.rot90(drawn(before), turns), edges, 1)
    assert life.array.tolist() == np.rot90(drawn(after), turns).tolist()


def test_the_plane_grows_past_every_edge_and_corner():
    ring = set(itertools.product((-1, 0, 1), repeat=2)) - {(0, 0)}
    assert set(advanced([[1]], 1, "B1/S").cells()) == ring


def test_a_glider_that_fills_its_walls():
    assert on_grid(GLIDER, "P", 1).array.tolist() == drawn("... o.o .oo").tolist()


def test_a_glider_goes_once_round_a_torus():
    start = np.pad(GLIDER, (0, 5))
    assert set(on_grid(start, "T", 16).cells()) == live_cells(GLIDER)
    assert set(on_grid(start, "T", 32).cells()) == live_cells(GLIDER, -4, -4)


def test_the_array_follows_a_spaceship_and_stays_small():
    life = advanced(GLIDER, 1000, x=2**70, y=-(2**70), generation=2**80)
    assert life.generation == 2**80 + 1000
    assert life.bbox == Rect(2**70 + 250, -(2**70) + 250, 3, 3)
    assert live_cells(life.array, life.x, life.y) == live_cells(GLIDER, 2**70 + 250, -(2**70) + 250)
    assert max(life.array.shape) < 32


@pytest.mark.parametrize("shape", [(0, 0), (0, 3), (4, 4)])
def test_nothing_stays_nothing(shape):
    life = advanced(np.zeros(shape), 3)
    assert (life.generation, life.population, life.bbox, list(life.cells())) == (3, 0, None, [])


def test_the_callers_array_is_left_alone():
    array = np.pad(GLIDER, 5)
    advanced(array, 4)
    assert array.tolist() == np.pad(GLIDER, 5).tolist()


@pytest.mark.parametrize("array", [[1, 0], [[[1]]], [[2]], [[256]], [[-1]], [[0.5]], [["o"]]])
def test_a_bad_array_is_refused(array):
    with pytest.raises(ArgumentError, match="the array must"):
        DenseLife(array, LIFE)


def test_time_does_not_run_backwards():
    with pytest.raises(ArgumentError, match="negative"):
        advanced(GLIDER, -1)
