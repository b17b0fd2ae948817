"""Shifting a tree."""

import cython
from cython.cimports.hashlife.core.store.arena import (
    LEAF_SIDE,
    MAX_PLANES,
    NO_ID,
    BigInt,
    Id,
    Plane,
    Quad,
    bit_of,
    block_of_children,
    children,
    cut_leaf,
    deepest,
    is_empty,
)
from cython.cimports.hashlife.core.store.store import Store
from cython.cimports.hashlife.core.tree.fold import Fold
from cython.cimports.hashlife.core.tree.tree import Tree, minimal_tree


class _Window(Fold):
    """The fold that cuts a square out of its task: the 2×2 squares of its own size that it overlaps.

    Its offset into them is (column, row) modulo its side: the same for every task of one level.
    """

    def __init__(self, store: Store, level: int, column: int, row: int) -> None:
        super().__init__(store)
        self._column_bits = column.to_bytes(level // 8 + 1, "little")
        self._row_bits = row.to_bytes(level // 8 + 1, "little")
        either = column | row | 1 << level
        self._aligned_level = (either & -either).bit_length() - 1

    def shortcut(self, task: Quad, level: cython.int) -> Id:
        return task.nw if level <= self._aligned_level or is_empty(task) else NO_ID

    def leaf(self, task: Quad) -> Id:
        planes = cython.declare(Plane[MAX_PLANES])
        cut_leaf(self.arena, task, self._column_bits[0] % LEAF_SIDE, self._row_bits[0] % LEAF_SIDE, planes)
        return self.store.leaf(planes, deepest(task))

    def part(self, task: Quad, level: cython.int, position: cython.int) -> Quad:
        column: cython.int = bit_of(self._column_bits, level - 1) + (position & 1)
        row: cython.int = bit_of(self._row_bits, level - 1) + (position >> 1)
        return block_of_children(self.arena, task, column, row)


def shift_in_build(tree: Tree, right: BigInt, down: BigInt) -> Tree:
    """The tree moved by (right, down). Call it inside a build."""
    if not tree or not (right or down):
        return tree
    level = max(tree.level, max(abs(right), abs(down)).bit_length() + 1) + 1
    half = 1 << cython.cast(object, level - 1)
    window: _Window = _Window(tree.store, level, half - right, half - down)
    return minimal_tree(
        tree.store, window.run(children(tree.store.arena, tree.padded_in_build(level + 1)), level), level
    )


def shift(tree: Tree, right: int, down: int) -> Tree:
    """The tree moved by (right, down)."""
    return tree.store.build(lambda: shift_in_build(tree, right, down))
