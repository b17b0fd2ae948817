import copy
import pickle
import subprocess
import sys
from itertools import islice

import attrs
import numpy as np
import pytest

import hashlife
from hashlife import ArgumentError, Engine, LimitError, Pattern, Rect, Rule, RuleError
from hashlife.picture import rasterize

GLIDER = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]


def test_equality_is_rule_and_cells_in_place():
    glider = Pattern(GLIDER)
    twin = Pattern(GLIDER[::-1], generation=7, name="twin", engine=Engine())
    assert glider == twin
    assert hash(glider) == hash(twin)
    assert glider != Pattern(GLIDER, "B36/S23")
    assert glider != glider.advance(4)
    assert twin != glider.advance(4)
    assert glider != GLIDER


def test_a_pattern_is_frozen():
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        Pattern(GLIDER).generation = 1


def test_pickling_keeps_everything():
    far = hashlife.load("gosper").advance(2**300).replace(author="Bill Gosper", comments=["one", "two"])
    for back in (pickle.loads(pickle.dumps(far)), copy.deepcopy(far)):
        assert back == far
        assert (back.generation, back.author, back.comments) == (2**300, "Bill Gosper", ("one", "two"))


def test_replace_changes_only_what_is_given():
    changed = Pattern(GLIDER, name="glider", generation=3).replace(rule="B36/S23")
    assert (changed.rule, changed.name, changed.generation) == (Rule.parse("HighLife"), "glider", 3)
    assert set(changed.cells()) == set(GLIDER)


def test_arrays_both_ways():
    pattern = Pattern.from_array([[0, 1, 0], [0, 0, 1], [1, 1, 1]], x=10**30, y=-5)
    assert set(pattern.cells()) == {(x + 10**30, y - 5) for x, y in GLIDER}
    assert pattern.to_array(Rect(10**30 + 1, -4, 3, 2)).tolist() == [[0, 1, 0], [1, 1, 0]]
    assert Pattern().to_array().shape == (0, 0)


@pytest.mark.parametrize("array", [[1, 0], [[2]], [[-1]], [[0.5]], [[np.nan]], [["o"]]])
def test_an_array_that_is_not_states_is_refused(array):
    with pytest.raises(ArgumentError):
        Pattern.from_array(array)


def test_a_huge_pattern_lists_cells_lazily_and_refuses_an_array():
    far = hashlife.load("gosper").advance(2**100)
    assert len(set(islice(far.cells(), 50_000))) == 50_000
    with pytest.raises(LimitError, match="at most"):
        far.to_array()


@pytest.mark.parametrize("quarters", [25 * 10**10, 2**19_998 - 1], ids=["10^12", "2^20000 - 4"])
def test_a_glider_flies_a_quarter_of_a_cell_a_generation(quarters):
    assert set(Pattern(GLIDER).advance(4 * quarters).cells()) == {
        (x + quarters, y + quarters) for x, y in GLIDER
    }


def test_bad_counts_are_refused():
    glider = Pattern(GLIDER)
    with pytest.raises(ArgumentError, match="negative"):
        glider.advance(-1)
    with pytest.raises(LimitError, match=r"2\^100000"):
        glider.advance(2**100_000 + 1)
    with pytest.raises(TypeError):
        glider.advance(1e12)


def test_the_longest_step_needs_no_stack():
    program = """
import threading, hashlife
threading.stack_size(2**18)
def run():
    far = hashlife.load("glider").advance(2**100_000)
    again = hashlife.loads(hashlife.dumps(far, "mc"))
    print(again == far, again.population, again.bbox.x - hashlife.load("glider").bbox.x == 2**99_998)
threading.Thread(target=run).start()
"""
    printed = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert printed.split() == ["True", "5", "True"]


def test_values_show_numbers_that_are_too_long_for_str():
    far = 10**5000
    glider = hashlife.load("glider").shift(far, 0)
    assert repr(glider.bbox) == f"Rect(x=1{'0' * 5000}, y=0, width=3, height=3)"
    assert f"x=1{'0' * 5000}" in repr(rasterize(glider, glider.bbox))


@pytest.mark.parametrize(
    ("grid", "shape", "corner"),
    [
        ("T32,32", (32, 32), (-16, -16)),
        ("P7,5", (5, 7), (-3, -2)),
        ("K32*,32", (3, 20), (-10, -1)),
        ("T0,8", (8, 40), (-20, -4)),
        ("T32,32", (16, 16), (0, 0)),
        ("T0,8", (4, 40), (0, 0)),
    ],
)
def test_an_array_is_centred_on_a_grid_that_it_would_leave(grid, shape, corner):
    assert Pattern.from_array(np.ones(shape), f"B3/S23:{grid}").bbox == Rect(*corner, shape[1], shape[0])


def test_an_array_whose_cells_are_on_the_grid_stays_where_it_is():
    array = np.zeros((8, 8))
    array[1, 2] = 1
    assert set(Pattern.from_array(array, "B3/S23:T8,8").cells()) == {(2, 1)}


def test_cells_that_are_placed_off_the_grid_or_too_many_for_it_are_refused():
    with pytest.raises(RuleError, match="outside"):
        Pattern.from_array(np.ones((9, 8)), "B3/S23:T8,8")
    with pytest.raises(RuleError, match="outside"):
        Pattern.from_array(np.ones((8, 8)), "B3/S23:T8,8", x=1)
    with pytest.raises(RuleError, match="outside"):
        Pattern.soup(8, 8, "B3/S23:T8,8", density=1, x=0, y=0)


@pytest.mark.parametrize("number", [np.int8, np.int64, np.uint64])
def test_a_numpy_integer_is_an_integer(number):
    soup = Pattern.soup(number(9), number(9), seed=number(3), x=number(120), y=number(120))
    assert soup == Pattern.soup(9, 9, seed=3, x=120, y=120)
    assert soup.shift(number(100), number(1)).advance(number(4)) == soup.shift(100, 1).advance(4)
    assert soup.replace(generation=number(127)).advance(number(127)).generation == 254
    assert (number(100), number(100)) in Rule.parse("B3/S23:T1000,1000").grid


@pytest.mark.parametrize("rect", [(0, 0, 2, 1), [0, 0, 2, 1], np.array([0, 0, 2, 1])])
def test_four_numbers_are_a_rectangle(rect):
    pattern = Pattern([(1, 0), (2, 0), (0, 1)])
    assert (set(pattern.crop(rect).cells()), pattern.to_array(rect).tolist()) == ({(1, 0)}, [[0, 1]])


def test_other_things_are_no_rectangle():
    with pytest.raises(ArgumentError, match="four numbers"):
        Pattern().crop((0, 0, 4))
    with pytest.raises(TypeError, match="Rect or"):
        Pattern().crop(None)


@pytest.mark.parametrize("states", [(1, 2), (3, 4), (5, 6), (85, 170), (129, 130, 127), (200, 255)])
def test_a_change_of_rule_goes_by_the_highest_state(states):
    pattern = Pattern({(5 * place, place): state for place, state in enumerate(states)}, "/2/256")
    assert pattern.replace(rule=f"/2/{max(states) + 1}").population == len(states)
    with pytest.raises(RuleError, match=f"state {max(states)},"):
        pattern.replace(rule=f"/2/{max(states)}")
