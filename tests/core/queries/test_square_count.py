"""The count of a tree's distinct squares."""

from hashlife import Pattern
from hashlife._bridge import tree_of
from hashlife.core.queries.square_count import square_count


def test_equal_squares_are_counted_once():
    counts = [
        square_count(tree_of(Pattern(cells)))
        for cells in ([], [(0, 1)], [(0, 1), (-32, 1)], [(0, 1), (-1, 1)])
    ]
    assert counts == [0, 2, 2, 3]
