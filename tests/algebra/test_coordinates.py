"""Arrays of coordinates, held to lists of cells."""

import numpy as np
import pytest
from hypothesis import given, strategies as st

from hashlife import ArgumentError, LimitError, Pattern, RuleError

numbers = st.integers(-70, 70) | st.integers(-(2**63), 2**63 - 1) | st.sampled_from([-(2**63), 2**63 - 1])


@given(st.dictionaries(st.tuples(numbers, numbers), st.integers(0, 255)))
def test_there_and_back(cells):
    rows = np.array([(*cell, state) for cell, state in cells.items()], np.int64).reshape(-1, 3)
    pattern = Pattern.from_coordinates(rows, "/2/256")
    assert pattern == Pattern(cells, "/2/256")
    assert Pattern.from_coordinates(np.tile(rows[:, :2], (2, 1))) == Pattern(list(cells))
    live = sorted(row for row in rows.tolist() if row[2])
    assert sorted(pattern.to_coordinates(states=True).tolist()) == live
    assert sorted(pattern.to_coordinates().tolist()) == [row[:2] for row in live]


def test_a_soup_in_any_order():
    soup = Pattern.soup(300, 200, seed=1, x=-(2**40))
    rows = np.argwhere(soup.to_array().T) + np.array([-(2**40), 0])
    assert Pattern.from_coordinates(np.random.default_rng(1).permutation(rows)) == soup


def test_no_cells():
    assert Pattern.from_coordinates([]) == Pattern()
    assert Pattern().to_coordinates().shape == (0, 2)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([1, 2], "rows of"),
        ([[1, 2], [3]], "rows of"),
        ([[0.5, 1]], "integers"),
        ([[10**20, 1]], "int64"),
        (np.array([[2**63, 1]], np.uint64), "int64"),
        ([[0, 0, 4]], "states"),
        ([[0, 0, 1], [0, 0, 2]], "two different"),
    ],
)
def test_bad_arrays(rows, message):
    with pytest.raises(ArgumentError, match=message):
        Pattern.from_coordinates(rows, "/2/4")


def test_limits():
    for cell in (2**63, 0), (0, -(2**63) - 1), (10**5000, 0):
        with pytest.raises(LimitError, match="64 bits"):
            Pattern([cell]).to_coordinates()
    with pytest.raises(RuleError, match="outside the grid"):
        Pattern.from_coordinates([[9, 0]], "B3/S23:T8,8")
