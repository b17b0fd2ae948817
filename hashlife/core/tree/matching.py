"""Where a small shape lies in a tree, found in one pass over its distinct blocks of 2×2 squares."""

from collections.abc import Iterable

import cython
from cython.cimports.hashlife.core.platform import trailing_zeros
from cython.cimports.hashlife.core.store.arena import (
    LEAF_SIDE,
    Id,
    Plane,
    Quad,
    block_of_children,
    deepest,
    quad,
    rows_of,
)
from cython.cimports.hashlife.core.store.store import Store
from cython.cimports.hashlife.core.tree.fold import Fold
from cython.cimports.hashlife.core.tree.matching import BLOCK_ROWS, SIDE, Demand
from cython.cimports.hashlife.core.tree.shifting import shift_in_build
from cython.cimports.hashlife.core.tree.tree import Tree, minimal_tree
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.libc.string import memset

from hashlife.core import Cell

MAX_SIDE = SIDE


class _Matching(Fold):
    """The fold that finds the cells of a task's `nw` square from which a frame meets every demand.

    The task's other squares are those to the east and south of it.
    """

    def __init__(self, store: Store, cells: Iterable[Cell], margin: int, left: int, top: int) -> None:
        super().__init__(store)
        live, dead = cython.declare(uint64_t[SIDE]), cython.declare(uint64_t[SIDE])
        memset(live, 0, cython.sizeof(live))
        memset(dead, 0, cython.sizeof(dead))
        one: uint64_t = 1
        column: cython.int
        row: cython.int
        for x, y, state in cells:
            reach: cython.int = margin if state else 0
            column, row = x - left, y - top
            if not (0 <= column < SIDE and 0 <= row < SIDE):
                continue
            if state:
                self._demands[self._count] = Demand(column, row, state)
                self._count += 1
                live[row] |= one << column
            near: cython.int
            for near in range(max(row - reach, 0), min(row + reach + 1, SIDE)):
                dead[near] |= (one << min(column + reach + 1, SIDE)) - (one << max(column - reach, 0))
        for row in range(SIDE):
            rest: uint64_t = dead[row] & ~live[row]
            while rest:
                self._demands[self._count] = Demand(trailing_zeros(rest), row, 0)
                self._count += 1
                rest &= rest - 1

    def part(self, task: Quad, level: cython.int, position: cython.int) -> Quad:
        return block_of_children(self.arena, task, position & 1, position >> 1)

    def leaf(self, task: Quad) -> Id:
        rows = cython.declare(uint64_t[BLOCK_ROWS])
        depth: cython.int = deepest(task)
        plane: cython.int
        row: cython.int
        for plane in range(depth):
            upper: cython.pointer[uint64_t] = rows + plane * 2 * LEAF_SIDE
            for row in range(LEAF_SIDE):
                east: uint64_t = rows_of(self.arena, task.ne, plane)[row]
                upper[row] = east << LEAF_SIDE | rows_of(self.arena, task.nw, plane)[row]
                east = rows_of(self.arena, task.se, plane)[row]
                upper[LEAF_SIDE + row] = east << LEAF_SIDE | rows_of(self.arena, task.sw, plane)[row]

        corners = cython.declare(Plane)
        memset(corners.rows, 255, cython.sizeof(Plane))
        index: cython.int
        for index in range(self._count):
            demand: Demand = self._demands[index]
            remaining: uint32_t = 0
            for plane in range(depth):
                seen: cython.pointer[uint64_t] = rows + plane * 2 * LEAF_SIDE + demand.y
                flip: uint32_t = (demand.state >> plane & 1) - 1
                remaining = 0
                for row in range(LEAF_SIDE):
                    corners.rows[row] &= cython.cast(uint32_t, seen[row] >> demand.x) ^ flip
                    remaining |= corners.rows[row]
            if not remaining or demand.state >> depth:
                return 0
        return self.store.leaf(cython.address(corners), 1)


def places_of(tree: Tree, cells: Iterable[Cell], margin: int, left: int, top: int) -> Tree:
    """A cell at each shift that puts the cells on equal ones of the tree.

    All else within `margin` of a live one must be dead. It looks only at the frame of `MAX_SIDE` cells
    each way from (left, top), which must hold a live cell. No cell is given twice.
    """
    fold: _Matching = _Matching(tree.store, cells, margin, left, top)

    def make() -> Tree:
        level: cython.int = tree.level + 1
        corners: Id = fold.run(quad(tree.padded_in_build(level), 0, 0, 0), level)
        return shift_in_build(minimal_tree(tree.store, corners, level), -left, -top)

    return tree.store.build(make)
