import itertools
import subprocess
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from life_facts import DIEHARD, GLIDER, PERIODIC, R_PENTOMINO, drawn, live_cells, rules, soup, soups

from hashlife._errors import ArgumentError
from hashlife._rect import Rect
from hashlife.dense import DenseLife
from hashlife.rules import Rule

LIFE = Rule.conways_life()


def advanced(array, generations, rule=LIFE, **options):
    life = DenseLife(array, rule, **options)
    life.advance(generations)
    return life


def step_set(cells, rule, edges, width, height):
    """The definition of Life on a set of cells, with no array to get wrong."""
    around = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
    touched = [(x + dx, y + dy) for x, y in cells for dx, dy in around]
    if edges == "wrapped":
        touched = [(x % width, y % height) for x, y in touched]
    if edges == "walled":
        touched = [(x, y) for x, y in touched if 0 <= x < width and 0 <= y < height]
    counts = Counter(touched)
    born = {cell for cell in counts.keys() - cells if rule.is_born(counts[cell])}
    return born | {cell for cell in cells if rule.is_survive(counts[cell])}


@pytest.mark.parametrize("edges", ["growing", "walled", "wrapped"])
@given(soups(7), rules, st.integers(1, 12))
def test_agrees_with_the_definition(edges, array, rule, generations):
    expected = live_cells(array)
    for _ in range(generations):
        expected = step_set(expected, rule, edges, *array.shape[::-1])
    assert set(advanced(array, generations, rule, _edges=edges).cells()) == expected


@pytest.mark.parametrize("name", PERIODIC)
def test_published_periods_and_speeds(name):
    array, period, dx, dy = PERIODIC[name]
    assert set(advanced(array, 50 * period).cells()) == live_cells(array, 50 * dx, 50 * dy)


def test_published_lifespans():
    assert advanced(R_PENTOMINO, 1103).population == 116
    assert advanced(DIEHARD, 129).population > 0
    assert advanced(DIEHARD, 130).population == 0


@pytest.mark.parametrize("rule", ["B3/S23", "B36/S125", "B2/S", "B3678/S34678", "B18/S08"])
def test_populations_agree_with_golly(need_program, tmp_path, rule):
    array = soup(1, 20, 20)
    body = "$\n".join("".join("bo"[cell] for cell in row) for row in array)
    path = tmp_path / "soup.rle"
    path.write_text(f"x = 20, y = 20, rule = {rule}\n{body}!\n")
    command = [need_program("bgolly"), "-m", "40", "-i", "40", path]
    last_line = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()[-1]
    assert last_line == f"40: {advanced(array, 40, rule).population:,}"


@pytest.mark.parametrize("turns", range(4), ids=["top", "left", "bottom", "right"])
@pytest.mark.parametrize(
    ("edges", "after"),
    [("walled", "..o.. ..o.. ..... ....."), ("wrapped", "..o.. ..o.. ..... ..o..")],
)
def test_a_blinker_along_each_edge(edges, after, turns):
    before = np.rot90(drawn(".ooo. ..... ..... ....."), turns)
    assert advanced(before, 1, _edges=edges).array.tolist() == np.rot90(drawn(after), turns).tolist()


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize(
    ("edges", "before", "after"),
    [
        ("walled", ".o... oo... ..... .....", "oo... oo... ..... ....."),
        ("walled", "....o ..... ..... o...o", "..... ..... ..... ....."),
        ("wrapped", "....o ..... ..... o...o", "o...o ..... ..... o...o"),
    ],
)
def test_a_birth_in_each_corner(edges, before, after, turns):
    life = advanced(np.rot90(drawn(before), turns), 1, _edges=edges)
    assert life.array.tolist() == np.rot90(drawn(after), turns).tolist()


def test_the_plane_grows_past_every_edge_and_corner():
    ring = set(itertools.product((-1, 0, 1), repeat=2)) - {(0, 0)}
    assert set(advanced([[1]], 1, "B1/S").cells()) == ring


def test_a_glider_that_fills_its_walls():
    assert advanced(GLIDER, 1, _edges="walled").array.tolist() == drawn("... o.o .oo").tolist()


def test_a_glider_goes_once_round_a_torus():
    start = np.pad(GLIDER, (0, 5))
    assert set(advanced(start, 16, _edges="wrapped").cells()) != live_cells(GLIDER)
    assert set(advanced(start, 32, _edges="wrapped").cells()) == live_cells(GLIDER)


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
