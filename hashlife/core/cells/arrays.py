"""From an array of states to a tree."""

import cython
from cython.cimports.hashlife.core.cells.builder import Builder
from cython.cimports.hashlife.core.store.arena import LEAF_SIDE, BigInt
from cython.cimports.hashlife.core.store.store import Store
from cython.cimports.hashlife.core.tree.tree import Tree
from cython.cimports.libc.stdint import uint32_t


def from_array(store: Store, states: bytes, width: int, x: int, y: int, max_state: int) -> Tree:
    """The tree of an array with its corner at (x, y). `states` holds a byte for each cell, row after row."""
    return store.build(lambda: _paint_array(store, states, width, len(states) // width, x, y, max_state))


def _paint_array(
    store: Store,
    states: cython.p_const_uchar,
    width: cython.Py_ssize_t,
    height: cython.Py_ssize_t,
    x: BigInt,
    y: BigInt,
    max_state: cython.int,
) -> Tree:
    builder: Builder = Builder(store, x, y, max_state)
    row: cython.Py_ssize_t
    column: cython.Py_ssize_t
    index: cython.Py_ssize_t
    plane: cython.int
    for row in range(height):
        for column in range((builder.left + width + LEAF_SIDE - 1) // LEAF_SIDE):
            start: cython.Py_ssize_t = column * LEAF_SIDE - builder.left
            for plane in range(builder.depth):
                cells: uint32_t = 0
                for index in range(max(start, 0), min(start + LEAF_SIDE, width)):
                    cells |= cython.cast(uint32_t, states[row * width + index] >> plane & 1) << (
                        index - start
                    )
                if cells:
                    builder.paint(column, builder.top + row, cells, 1 << plane)
    return builder.finish()
