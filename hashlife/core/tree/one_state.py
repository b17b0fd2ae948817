"""The cells of a tree that are in one state."""

import cython
from cython.cimports.hashlife.core.store.arena import LEAF_SIDE, MAX_PLANES, Id, Plane, Quad, rows_of
from cython.cimports.hashlife.core.store.store import Store
from cython.cimports.hashlife.core.tree.fold import Fold
from cython.cimports.hashlife.core.tree.tree import Tree
from cython.cimports.libc.stdint import uint32_t


class _OneState(Fold):
    def __init__(self, store: Store, state: int) -> None:
        super().__init__(store)
        self._state = state

    def leaf(self, task: Quad) -> Id:
        chosen = cython.declare(Plane)
        plane: cython.int
        row: cython.int
        for row in range(LEAF_SIDE):
            chosen.rows[row] = 0xFFFFFFFF
        for plane in range(MAX_PLANES):
            rows: cython.pointer[uint32_t] = rows_of(self.arena, task.nw, plane)
            for row in range(LEAF_SIDE):
                chosen.rows[row] &= rows[row] if self._state >> plane & 1 else ~rows[row]
        return self.store.leaf(cython.address(chosen), 1)


def cells_in_state(tree: Tree, state: int) -> Tree:
    """A tree with state 1 wherever this one has `state`, which is from 1 to 255."""
    fold: _OneState = _OneState(tree.store, state)
    return tree.store.build(lambda: fold.tree_in_build(tree))
