"""Convolving two trees, at a cost that follows the distinct pairs of their squares."""

import cython
from cython.cimports.hashlife.core.platform import trailing_zeros
from cython.cimports.hashlife.core.store.arena import (
    LEAF_SIDE,
    Id,
    Plane,
    Quad,
    block,
    child,
    members,
    occupied_row,
    quad,
)
from cython.cimports.hashlife.core.store.store import Store
from cython.cimports.hashlife.core.tree.combining import Combination
from cython.cimports.hashlife.core.tree.convolving import PRODUCT_SIDE
from cython.cimports.hashlife.core.tree.hash_map import HashMap
from cython.cimports.hashlife.core.tree.measure import leaf_population
from cython.cimports.hashlife.core.tree.pair_fold import PAIRS, PairFold
from cython.cimports.hashlife.core.tree.shifting import shift_in_build
from cython.cimports.hashlife.core.tree.tree import Tree, minimal_tree
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.libc.string import memset

from hashlife._support.cancelling import Check


class _Convolution(PairFold):
    """The fold whose answer is a square of twice the side, with the sum of each left cell and each right one.

    Cells count from their squares' corners.
    """

    def __init__(self, store: Store, level: int, operator: str, check: Check) -> None:
        super().__init__(store, level, check)
        self._is_exclusive = operator == "^"
        self._sum = Combination(store, operator)
        self._sum.known = HashMap(4 * store.max_bytes)

    def leaf(self, task: Quad) -> Id:
        if leaf_population(self.arena, task.nw) > leaf_population(self.arena, task.ne):
            task.nw, task.ne = task.ne, task.nw
        fuller = cython.declare(uint64_t[LEAF_SIDE])
        sums = cython.declare(uint64_t[PRODUCT_SIDE])
        memset(sums, 0, cython.sizeof(sums))
        row: cython.int
        down: cython.int
        for row in range(LEAF_SIDE):
            fuller[row] = occupied_row(self.arena, task.ne, row)
        for down in range(LEAF_SIDE):
            cells: uint32_t = occupied_row(self.arena, task.nw, down)
            while cells:
                right: cython.int = trailing_zeros(cells)
                cells &= cells - 1
                for row in range(LEAF_SIDE):
                    if self._is_exclusive:
                        sums[down + row] ^= fuller[row] << right
                    else:
                        sums[down + row] |= fuller[row] << right

        plane = cython.declare(Plane)
        position: cython.int
        for position in range(4):
            for row in range(LEAF_SIDE):
                plane.rows[row] = sums[LEAF_SIDE * (position >> 1) + row] >> LEAF_SIDE * (position & 1)
            members(cython.address(task))[position] = self.store.leaf(cython.address(plane), 1)
        return self.store.join(task)

    def merge(self, task: Quad, answers: cython.pointer[Id], level: cython.int) -> Id:
        grid = cython.declare(Id[16])
        memset(grid, 0, cython.sizeof(grid))
        pair: cython.int
        position: cython.int
        for pair in range(PAIRS):
            for position in range(4 if answers[pair] else 0):
                column: cython.int = (pair & 1) + (pair >> 2 & 1) + (position & 1)
                place: cython.int = 4 * ((pair >> 1 & 1) + (pair >> 3) + (position >> 1)) + column
                square: Id = child(self.arena, answers[pair], position)
                grid[place] = self._sum.of(grid[place], square, level - 1)
        for position in range(4):
            quarter: Quad = block(grid, 4, 2 * (position & 1), 2 * (position >> 1))
            members(cython.address(task))[position] = self.store.join(quarter)
        return self.store.join(task)


def convolve(left: Tree, operator: str, right: Tree, check: Check) -> Tree:
    """State 1 at the sum of any two cells, one from each tree. With ^ for |, equal sums cancel in pairs."""
    if left.level < right.level:
        left, right = right, left
    # A small tree round the origin would lie in four squares at every level, so it is moved into one.
    x, y = (right.bounds or (0, 0))[:2] if right.level + 2 < left.level else (0, 0)
    x, y = min(x, 0), min(y, 0)

    def make() -> Tree:
        # Each root starts a row below where its side would put it, and the product's must do so only once.
        lower: Tree = shift_in_build(right, -x, 1 - y)
        level: cython.int = max(left.level, lower.level)
        fold: _Convolution = _Convolution(left.store, level, operator, check)
        product: Id = fold.run(quad(left.padded_in_build(level), lower.padded_in_build(level), 0, 0), level)
        return shift_in_build(minimal_tree(left.store, product, level + 1), x, y)

    return left.store.build(make, check)
