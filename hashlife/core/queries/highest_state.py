"""The highest state in a tree, which says whether a rule can hold its cells."""

import cython
from cython.cimports.hashlife.core.store.arena import LEAF_SIDE, Id, Plane, Quad, depth_of, rows_of
from cython.cimports.hashlife.core.tree.fold import Fold
from cython.cimports.hashlife.core.tree.tree import Tree
from cython.cimports.libc.stdint import uint32_t
from cython.cimports.libc.string import memset


class _HighestState(Fold):
    def leaf(self, task: Quad) -> Id:
        """The state, found a bit at a time from the highest, among the cells that have matched so far."""
        highest: cython.int = 0
        matching = cython.declare(Plane)
        plane: cython.int
        row: cython.int
        memset(matching.rows, 0xFF, cython.sizeof(Plane))
        for plane in range(depth_of(task.nw) - 1, -1, -1):
            rows: cython.pointer[uint32_t] = rows_of(self.arena, task.nw, plane)
            cells: uint32_t = 0
            for row in range(LEAF_SIDE):
                cells |= matching.rows[row] & rows[row]
            if cells:
                highest |= 1 << plane
                for row in range(LEAF_SIDE):
                    matching.rows[row] &= rows[row]
        return highest

    def merge(self, answers: Quad, level: cython.int) -> Id:
        return max(answers.nw, answers.ne, answers.sw, answers.se)


def highest_state(tree: Tree) -> int:
    """The highest state of any cell; 0 for an empty tree."""
    return cython.cast(Fold, _HighestState(tree.store)).read(tree)
