"""A tree with each of its states changed to another."""

import cython
from cython.cimports.hashlife.core.platform import trailing_zeros
from cython.cimports.hashlife.core.store.arena import (
    LEAF_SIDE,
    MAX_PLANES,
    Id,
    Plane,
    Quad,
    occupied_row,
    state_at,
)
from cython.cimports.hashlife.core.store.store import Store
from cython.cimports.hashlife.core.tree.fold import Fold
from cython.cimports.hashlife.core.tree.tree import Tree
from cython.cimports.libc.stdint import uint8_t, uint32_t
from cython.cimports.libc.string import memset


class _StateMap(Fold):
    def __init__(self, store: Store, new_states: bytes) -> None:
        super().__init__(store)
        self._new_states = new_states.ljust(1 << MAX_PLANES, b"\0")

    def leaf(self, task: Quad) -> Id:
        new_states: cython.pointer[uint8_t] = self._new_states
        planes = cython.declare(Plane[MAX_PLANES])
        memset(planes, 0, cython.sizeof(planes))
        row: cython.int
        for row in range(LEAF_SIDE):
            cells: uint32_t = occupied_row(self.arena, task.nw, row)
            while cells:
                column: cython.int = trailing_zeros(cells)
                bits: uint32_t = new_states[state_at(self.arena, task.nw, column, row)]
                while bits:
                    planes[trailing_zeros(bits)].rows[row] |= cython.cast(uint32_t, 1) << column
                    bits &= bits - 1
                cells &= cells - 1
        return self.store.leaf(planes, MAX_PLANES)


def with_new_states(tree: Tree, new_states: bytes) -> Tree:
    """A tree with `new_states[s]` for each state s but 0. Cells whose states are not listed are left out."""
    fold: _StateMap = _StateMap(tree.store, new_states)
    return tree.store.build(lambda: fold.tree_in_build(tree))
