"""The state of one cell that is not dead, to stand for a whole block in a picture. An empty block gives 0.

With `prefers_odd` it is an odd state if the search meets one, so that marks do not hide the live cells.
"""

import cython
from cython.cimports.hashlife.core.platform import trailing_zeros
from cython.cimports.hashlife.core.rasters.sampling import SEARCHED_LEVEL
from cython.cimports.hashlife.core.store.arena import (
    LEAF_LEVEL,
    LEAF_SIDE,
    Arena,
    Id,
    child,
    occupied_row,
    rows_of,
    state_at,
)
from cython.cimports.hashlife.core.tree.measure import known_density
from cython.cimports.libc.stdint import uint32_t


def square_sample(
    arena: cython.pointer[Arena], square: Id, level: cython.int, prefers_odd: cython.bint
) -> cython.int:
    """A state from the densest part of a square, which `density` must have been through."""
    position: cython.int
    while level > (SEARCHED_LEVEL if prefers_odd else LEAF_LEVEL):
        densest: Id = child(arena, square, 0)
        for position in range(1, 4):
            if known_density(arena, child(arena, square, position)) > known_density(arena, densest):
                densest = child(arena, square, position)
        square, level = densest, level - 1
    if not square:
        return 0
    if level == LEAF_LEVEL:
        return block_sample(arena, square, 0, 0, LEAF_SIDE, prefers_odd)
    even: cython.int = 0
    for position in range(4):
        state: cython.int = square_sample(arena, child(arena, square, position), level - 1, prefers_odd)
        if state & 1:
            return state
        even = even or state
    return even


def block_sample(
    arena: cython.pointer[Arena],
    leaf: Id,
    column: cython.int,
    row: cython.int,
    side: cython.int,
    prefers_odd: cython.bint,
) -> cython.int:
    """The first state in reading order, in the block of a leaf that has its corner at (column, row)."""
    columns: uint32_t = cython.cast(uint32_t, -1) >> LEAF_SIDE - side << column
    cells: uint32_t
    line: cython.int
    for line in range(row, row + side if prefers_odd else row):
        cells = rows_of(arena, leaf, 0)[line] & columns
        if cells:
            return state_at(arena, leaf, trailing_zeros(cells), line)
    for line in range(row, row + side):
        cells = occupied_row(arena, leaf, line) & columns
        if cells:
            return state_at(arena, leaf, trailing_zeros(cells), line)
    return 0
