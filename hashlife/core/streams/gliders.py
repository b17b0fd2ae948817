"""The glider's 16 shapes, and where a glider is at any generation.

Time is counted in ticks of four generations. Through one tick a glider stays inside a box of 4×4 cells, which
it *sweeps*, and each tick moves that box one cell diagonally. Cells are given as a byte to a row.
"""

import cython
from cython.cimports.hashlife.core.box import Box, around, moved, no_box, square_box
from cython.cimports.hashlife.core.platform import trailing_zeros
from cython.cimports.hashlife.core.streams.gliders import (
    NO_SHAPE,
    NORTHWARD,
    SWEPT_SIDE,
    TICK,
    WESTWARD,
    Glider,
    direction_of,
    swept_box,
    x_speed,
    y_speed,
)
from cython.cimports.libc.stdint import int8_t, int64_t, uint32_t, uint64_t

# Each phase of a glider that flies south-east: its rows, and the corner of its 3×3 box.
PHASES = [
    ((".o.", "..o", "ooo"), 0, 0),
    (("o.o", ".oo", ".o."), 0, 1),
    (("..o", "o.o", ".oo"), 0, 1),
    (("o..", ".oo", "oo."), 1, 1),
]

# By shape and generation of the tick: the cells in the swept box, and the box round them.
CELLS = cython.declare(uint32_t[4][16])
BOXES = cython.declare(Box[4][16])
SHAPES = cython.declare(int8_t[512])  # by the nine cells of a 3×3 box


def swept_cells(shape: cython.int, generation: int64_t) -> uint32_t:
    """A glider's cells at a generation, from the corner of the box that it then sweeps."""
    return CELLS[shape][generation % TICK]


def glider_in(window: uint64_t, x: int64_t, y: int64_t, tick: int64_t) -> Glider:
    """The glider that has just the cells of a window at the start of `tick`, or one with NO_SHAPE.

    The window is at most 5×5, is not empty, and has its corner at (x, y).
    """
    left: cython.int = trailing_zeros(
        (window | window >> 8 | window >> 16 | window >> 24 | window >> 32) & 31
    )
    top: cython.int = trailing_zeros(window) // 8
    window >>= 8 * top + left
    shape: cython.int = NO_SHAPE
    if window | 0x070707 == 0x070707:
        shape = SHAPES[window & 7 | window >> 5 & 0o70 | window >> 10 & 0o700]
    if shape == NO_SHAPE:
        return Glider(0, 0, NO_SHAPE)
    return Glider(
        x + left - BOXES[shape][0].west - x_speed(direction_of(shape)) * tick,
        y + top - BOXES[shape][0].north - y_speed(direction_of(shape)) * tick,
        shape,
    )


def bounds_of(gliders: cython.pointer[Glider], count: cython.size_t, generation: int64_t) -> Box:
    """The smallest box round the cells that the gliders have at a generation."""
    bounds: Box = no_box()
    index: cython.size_t
    for index in range(count):
        swept: Box = swept_box(gliders[index], generation // TICK)
        bounds = around(
            bounds, moved(BOXES[gliders[index].shape][generation % TICK], swept.west, swept.north)
        )
    return bounds


def _cells_of(shape: int, generation: int) -> list[tuple[int, int]]:
    """The (column, row) of each cell in the swept box, so many generations into a tick."""
    laps, phase = divmod(shape % TICK + generation, TICK)
    rows, x, y = PHASES[phase]
    _, first_x, first_y = PHASES[shape % TICK]
    last = SWEPT_SIDE - 1
    cells = [
        (x + laps - first_x + column, y + laps - first_y + row)
        for row, marks in enumerate(rows)
        for column, mark in enumerate(marks)
        if mark == "o"
    ]
    direction = direction_of(shape)
    return [
        (last - x if direction & WESTWARD else x, last - y if direction & NORTHWARD else y) for x, y in cells
    ]


def _fill_tables() -> cython.void:
    for nine_cells in range(512):
        SHAPES[nine_cells] = NO_SHAPE
    for shape in range(16):
        for generation in range(TICK):
            cells = _cells_of(shape, generation)
            left, top = map(min, zip(*cells, strict=True))
            CELLS[shape][generation] = sum([1 << 8 * y + x for x, y in cells])
            BOXES[shape][generation] = square_box(left, top, 3)
            if not generation:
                SHAPES[sum([1 << 3 * (y - top) + x - left for x, y in cells])] = shape


_fill_tables()
