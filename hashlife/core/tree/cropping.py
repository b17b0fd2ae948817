"""Cropping a tree to a rectangle, at a cost that follows the distinct squares on its edges."""

import cython
from cython.cimports.hashlife.core.store.arena import (
    LEAF_SIDE,
    MAX_PLANES,
    NO_ID,
    Id,
    Plane,
    Quad,
    bit_of,
    child,
    depth_of,
    quad,
    rows_of,
)
from cython.cimports.hashlife.core.store.store import Store
from cython.cimports.hashlife.core.tree.cropping import ALL_EDGES, EAST, NORTH, SOUTH, WEST
from cython.cimports.hashlife.core.tree.fold import Fold
from cython.cimports.hashlife.core.tree.tree import Tree, minimal_tree
from cython.cimports.libc.stdint import uint32_t, uint64_t

from hashlife.core.tree.tree import empty_tree


class _Crop(Fold):
    """The fold that keeps the cells inside four edges.

    A task is a square (`nw`), and a bit for each of the rectangle's edges that runs through it (`ne`).
    """

    def __init__(self, store: Store, level: int, edges: list[int]) -> None:
        """`edges` are the first and last column and row to keep, counted from the root's corner."""
        super().__init__(store)
        self._edges = [edge.to_bytes(level // 8 + 1, "little") for edge in edges]
        for edge in range(4):
            self._bits[edge] = self._edges[edge]

    def shortcut(self, task: Quad, level: cython.int) -> Id:
        return NO_ID if task.nw and task.ne else task.nw

    def part(self, task: Quad, level: cython.int, position: cython.int) -> Quad:
        crossing: Id = 0
        edge: cython.int
        for edge in range(4):
            if task.ne >> edge & 1:
                half: cython.int = position & 1 if edge <= EAST else position >> 1
                if half == bit_of(self._bits[edge], level - 1):
                    crossing |= 1 << edge
                elif half == (edge in (EAST, SOUTH)):  # wholly on the far side of this edge
                    return quad(0, 0, 0, 0)
        return quad(child(self.arena, task.nw, position), crossing, 0, 0)

    def leaf(self, task: Quad) -> Id:
        planes = cython.declare(Plane[MAX_PLANES])
        one: uint64_t = 1
        columns: uint32_t = (2 * one << self._edge_in_leaf(task, EAST)) - (
            one << self._edge_in_leaf(task, WEST)
        )
        top: cython.int = self._edge_in_leaf(task, NORTH)
        bottom: cython.int = self._edge_in_leaf(task, SOUTH)
        plane: cython.int
        row: cython.int
        for plane in range(depth_of(task.nw)):
            for row in range(LEAF_SIDE):
                kept: uint32_t = columns if top <= row <= bottom else 0
                planes[plane].rows[row] = rows_of(self.arena, task.nw, plane)[row] & kept
        return self.store.leaf(planes, depth_of(task.nw))

    def _edge_in_leaf(self, task: Quad, edge: cython.int) -> cython.int:
        if task.ne >> edge & 1:
            return self._bits[edge][0] % LEAF_SIDE
        return LEAF_SIDE - 1 if edge in (EAST, SOUTH) else 0


def crop(tree: Tree, x: int, y: int, width: int, height: int) -> Tree:
    """The cells of a tree that are inside a rectangle, where they are."""
    left, top = tree.corner
    last = -2 * left - 1
    west, east = max(x - left, 0), min(x + width - 1 - left, last)
    north, south = max(y - top, 0), min(y + height - 1 - top, last)
    if west > east or north > south:
        return empty_tree(tree.store)
    fold: _Crop = _Crop(tree.store, tree.level, [west, east, north, south])
    return tree.store.build(
        lambda: minimal_tree(tree.store, fold.run(quad(tree.root(), ALL_EDGES, 0, 0), tree.level), tree.level)
    )
