"""Telling the gliders of one leaf from its other cells, which are *sources*."""

import cython
from cython.cimports.hashlife.core.box import Box, around, no_box, square_box
from cython.cimports.hashlife.core.platform import leading_zeros, trailing_zeros
from cython.cimports.hashlife.core.store.arena import LEAF_SIDE, Arena, Id, planes_of
from cython.cimports.hashlife.core.streams.gliders import (
    NO_SHAPE,
    SWEPT_SIDE,
    Glider,
    glider_in,
    swept_cells,
)
from cython.cimports.hashlife.core.streams.leaves import RIM, RIMMED_SIDE, SWEPT_ROWS, Contents, RimmedLeaf
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.libc.string import memset


def leaf_bounds(arena: cython.pointer[Arena], leaf: Id) -> Box:
    """The smallest box round the cells of a leaf that is not empty."""
    rows: cython.pointer[uint32_t] = planes_of(arena, leaf).rows
    columns_used: uint32_t = 0
    rows_used: uint32_t = 0
    row: cython.int
    for row in range(LEAF_SIDE):
        columns_used |= rows[row]
        rows_used |= cython.cast(uint32_t, rows[row] != 0) << row
    return Box(
        trailing_zeros(columns_used),
        trailing_zeros(rows_used),
        63 - leading_zeros(columns_used),
        63 - leading_zeros(rows_used),
    )


def add_to_rimmed(
    arena: cython.pointer[Arena],
    leaf: Id,
    column: cython.int,
    row: cython.int,
    rimmed: cython.pointer[RimmedLeaf],
) -> cython.void:
    """Add a leaf's cells: at (0, 0) those in the middle, and at -1 or 1 each way a neighbour's on the rim."""
    rows: cython.pointer[uint32_t] = planes_of(arena, leaf).rows
    top: cython.int = RIM + row * LEAF_SIDE
    line: cython.int
    for line in range(max(top, 0), min(top + LEAF_SIDE, RIMMED_SIDE)):
        cells: uint64_t = rows[line - top]
        rimmed.rows[line] |= cells >> LEAF_SIDE - RIM if column < 0 else cells << RIM + column * LEAF_SIDE


def sort_cells(
    rimmed: cython.pointer[RimmedLeaf], margin: cython.int, contents: cython.pointer[Contents]
) -> cython.void:
    """Write the contents of a leaf, leaving out the cells within `margin` of its edge.

    A cell belongs to a glider if the 5×5 cells round it are that glider and no more. Its other four
    cells are then taken as sorted, whatever lies round them.
    """
    unsorted = cython.declare(uint64_t[SWEPT_ROWS])
    columns: uint64_t = (cython.cast(uint64_t, 1) << LEAF_SIDE - 2 * margin) - 1 << RIM + margin
    row: cython.int
    line: cython.int
    contents.sources, contents.glider_count = no_box(), 0
    unsorted[RIMMED_SIDE] = 0
    for row in range(RIMMED_SIDE):
        unsorted[row] = rimmed.rows[row] & columns
    for row in range(margin, LEAF_SIDE - margin):
        while unsorted[RIM + row]:
            column: cython.int = trailing_zeros(unsorted[RIM + row]) - RIM
            unsorted[RIM + row] &= unsorted[RIM + row] - 1
            window: uint64_t = 0
            for line in range(2 * RIM + 1):
                window |= (rimmed.rows[row + line] >> column & 31) << 8 * line
            glider: Glider = glider_in(window, column - RIM, row - RIM, 0)
            if glider.shape == NO_SHAPE:
                contents.sources = around(contents.sources, square_box(column, row, 1))
                continue
            contents.gliders[contents.glider_count] = glider
            contents.glider_count += 1
            for line in range(row - glider.y, SWEPT_SIDE):
                cells: uint64_t = swept_cells(glider.shape, 0) >> 8 * line & 255
                unsorted[RIM + glider.y + line] &= ~(cells << RIM + glider.x + 1 >> 1)  # x is -3 at least


def sort_inner_cells(
    arena: cython.pointer[Arena], leaf: Id, contents: cython.pointer[Contents]
) -> cython.void:
    """Write the contents of a leaf as far as they do not depend on its neighbours."""
    rimmed = cython.declare(RimmedLeaf)
    memset(cython.address(rimmed), 0, cython.sizeof(RimmedLeaf))
    add_to_rimmed(arena, leaf, 0, 0, cython.address(rimmed))
    sort_cells(cython.address(rimmed), RIM, contents)
