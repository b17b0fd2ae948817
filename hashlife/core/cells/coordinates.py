"""Between trees and rows of 64-bit numbers: an x, a y and perhaps a state for each cell."""

import cython
from cython.cimports.hashlife.core.cells.builder import Builder
from cython.cimports.hashlife.core.platform import trailing_zeros
from cython.cimports.hashlife.core.store.arena import (
    LEAF_LEVEL,
    LEAF_SIDE,
    Arena,
    BigInt,
    Id,
    child,
    occupied_row,
    state_at,
)
from cython.cimports.hashlife.core.store.store import Store
from cython.cimports.hashlife.core.tree.tree import Tree
from cython.cimports.libc.stdint import int64_t, uint32_t, uint64_t

OPEN_LEAVES = 2**19  # the cells come in any order, so a leaf that is sealed will be opened again


def write_rows(
    arena: cython.pointer[Arena],
    square: Id,
    level: cython.int,
    x: uint64_t,
    y: uint64_t,
    with_states: cython.bint,
    out: cython.pointer[int64_t],
) -> cython.pointer[int64_t]:
    """The end of the rows that it writes for a square at (x, y). Coordinates are modulo 2^64."""
    position: cython.int
    row: cython.int
    if level > LEAF_LEVEL:
        half: uint64_t = cython.cast(uint64_t, 2) << (level - 2)  # two shifts, as one of 64 is undefined
        for position in range(4):
            part: Id = child(arena, square, position)
            if part:
                left: uint64_t = x + half * (position & 1)
                out = write_rows(arena, part, level - 1, left, y + half * (position >> 1), with_states, out)
        return out
    for row in range(LEAF_SIDE):
        occupied: uint32_t = occupied_row(arena, square, row)
        while occupied:
            column: cython.int = trailing_zeros(occupied)
            occupied &= occupied - 1
            out[0], out[1] = x + column, y + row
            if with_states:
                out[2] = state_at(arena, square, column, row)
            out += 2 + with_states
    return out


def to_rows(tree: Tree, with_states: bool) -> bytearray:
    """A row for each cell of a tree, whose coordinates must fit in 64 bits."""
    rows = bytearray(tree.population * 8 * (2 + with_states))
    start: cython.p_char = rows
    x, y = tree.corner
    tree.store.readers.acquire_shared(None)
    try:
        out: cython.pointer[int64_t] = cython.cast(cython.pointer[int64_t], start)
        write_rows(tree.store.arena, tree.root(), tree.level, _low_bits(x), _low_bits(y), with_states, out)
    finally:
        tree.store.readers.release_shared()
    return rows


def _low_bits(number: BigInt) -> uint64_t:
    return number & 0xFFFFFFFFFFFFFFFF


def from_rows(store: Store, rows: bytes, width: int, x: int, y: int, max_state: int) -> Tree:
    """The tree of rows of `width` numbers. Their least are x and y, and no others are 2^62 greater."""
    start: cython.p_char = rows
    count = len(rows) // (8 * width)
    return store.build(
        lambda: paint_rows(store, cython.cast(cython.pointer[int64_t], start), count, width, x, y, max_state)
    )


def paint_rows(
    store: Store,
    rows: cython.pointer[int64_t],
    count: cython.size_t,
    width: cython.int,
    x: int64_t,
    y: int64_t,
    max_state: cython.int,
) -> Tree:
    """As `from_rows`. Call it inside a build."""
    builder: Builder = Builder(store, x, y, max_state, OPEN_LEAVES)
    for _ in range(count):
        column: uint64_t = rows[0] - x + builder.left
        cell: uint32_t = cython.cast(uint32_t, 1) << column % LEAF_SIDE
        builder.paint(column // LEAF_SIDE, rows[1] - y + builder.top, cell, rows[2] if width == 3 else 1)
        rows += width
    return builder.finish()
