import numpy as np
import pytest

import hashlife
from hashlife import Pattern
from hashlife.picture import text_picture


def test_a_small_pattern_is_drawn_cell_by_cell():
    assert text_picture(hashlife.loads("bo$2bo$3o!"), columns=3, rows=3) == ".O.\n..O\nOOO"


def test_an_empty_pattern_has_no_picture():
    assert text_picture(hashlife.Pattern()) == ""


def test_blocks_are_shaded_by_density():
    full = [(x, y) for x in range(4) for y in range(1, 5)]
    half = [(x, y) for x in range(4, 8) for y in range(1, 3)]
    assert text_picture(hashlife.Pattern([*full, *half, (15, 1)]), columns=4, rows=2) == "@O.o"


@pytest.mark.parametrize("size", [2, 3, 20])
def test_a_huge_pattern_fits_with_both_ends_showing(size):
    lines = text_picture(hashlife.load("gosper").advance(2**100), columns=size, rows=size).splitlines()
    assert len(lines) <= size
    assert len(lines[0]) <= size
    assert lines[0][0] == lines[-1][-1] == "o"


def test_a_picture_too_small_for_some_patterns_is_refused():
    with pytest.raises(hashlife.HashlifeError, match="at least 2"):
        text_picture(hashlife.Pattern([(-1, 0), (0, 0)]), columns=1)


def test_numpy_integers():
    assert text_picture(Pattern([(0, 0), (2, 0)]), columns=np.int8(5), rows=np.uint8(5)) == "O.O"


@pytest.mark.parametrize(
    ("rule", "states", "text"),
    [
        ("LifeHistory", [1, 2, 0, 3, 6], "O-.O-"),
        ("JvN29", [9, 10, 0, 28], "9a.s"),
        ("/2/4", [1, 2, 0, 3], "OO.O"),
    ],
)
def test_states_are_told_apart_where_they_are_more_than_ages(rule, states, text):
    assert text_picture(Pattern.from_array([states], rule)) == text
