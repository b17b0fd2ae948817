"""The oracle's generations of a pattern, as plain dictionaries."""

import numpy as np

from hashlife.dense import DenseLife


def states_of(pattern):
    return {(x, y): state for x, y, state in pattern.states()}


def generations(pattern, last):
    """The states of the cells that are not dead, by (x, y), in each generation from now to `last`."""
    box = pattern.bbox
    x, y = (box.x, box.y) if box else (0, 0)
    oracle = DenseLife(pattern.to_array(), pattern.rule, x=x, y=y, generation=pattern.generation)
    for _ in range(last + 1):
        array = oracle.array
        yield {
            (oracle.x + int(column), oracle.y + int(row)): int(array[row, column])
            for row, column in np.argwhere(array)
        }
        oracle.advance(1)


def after(pattern, n):
    *_, last = generations(pattern, n)
    return last
