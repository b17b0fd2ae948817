import copy
import pickle
import subprocess
import sys
from itertools import islice

import attrs
import numpy as np
import pytest

import hashlife
from hashlife import ArgumentError, Engine, LimitError, Pattern, Rect, Rule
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
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == [
        "True",
        "5",
        "True",
    ]


def test_values_show_numbers_that_are_too_long_for_str():
    far = 10**5000
    glider = hashlife.load("glider").shift(far, 0)
    assert repr(glider.bbox) == f"Rect(x=1{'0' * 5000}, y=0, width=3, height=3)"
    assert f"x=1{'0' * 5000}" in repr(rasterize(glider, glider.bbox))
