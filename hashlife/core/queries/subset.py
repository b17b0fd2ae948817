"""Whether one tree lies within another."""

import cython
from cython.cimports.hashlife.core.store.arena import (
    LEAF_SIDE,
    NO_ID,
    Id,
    Quad,
    child,
    children,
    deepest,
    inner_children,
    members,
    occupied_row,
    quad,
    rows_of,
)
from cython.cimports.hashlife.core.tree.fold import Fold
from cython.cimports.hashlife.core.tree.tree import Tree
from cython.cimports.libc.stdint import uint32_t


class _Subset(Fold):
    """The fold that clears `holds` at the first cell of a left square (`nw`) that the right one lacks."""

    def shortcut(self, task: Quad, level: cython.int) -> Id:
        if task.nw and not task.ne:
            self.holds = False
        return NO_ID if self.holds and task.nw and task.nw != task.ne else 0

    def leaf(self, task: Quad) -> Id:
        plane: cython.int
        row: cython.int
        for plane in range(deepest(task)):
            left: cython.pointer[uint32_t] = rows_of(self.arena, task.nw, plane)
            right: cython.pointer[uint32_t] = rows_of(self.arena, task.ne, plane)
            for row in range(LEAF_SIDE):
                if (left[row] ^ right[row]) & occupied_row(self.arena, task.nw, row):
                    self.holds = False
        return 0

    def merge(self, answers: Quad, level: cython.int) -> Id:
        return 0


def is_subset(left: Tree, right: Tree) -> bool:
    """Whether every cell of a tree is in another of the same store, in the same state."""
    fold: _Subset = _Subset(left.store)
    fold.holds = left.level <= right.level  # as trees are minimal
    position: cython.int
    left.store.readers.acquire_shared(None)
    try:
        middle: Quad = children(fold.arena, right.root())
        for _ in range(right.level - left.level):
            middle = inner_children(fold.arena, middle)
        for position in range(4):
            quarter: Id = child(fold.arena, left.root(), position)
            if quarter:
                fold.run(quad(quarter, members(cython.address(middle))[position], 0, 0), left.level - 1)
    finally:
        left.store.readers.release_shared()
    return fold.holds
