"""The eight rotations and reflections of a tree."""

import cython
from cython.cimports.hashlife.core.store.arena import (
    LEAF_SIDE,
    MAX_PLANES,
    Id,
    Plane,
    Quad,
    child,
    depth_of,
    planes_of,
    quad,
)
from cython.cimports.hashlife.core.store.store import Store
from cython.cimports.hashlife.core.tree.fold import Fold
from cython.cimports.hashlife.core.tree.shifting import shift_in_build
from cython.cimports.hashlife.core.tree.tree import Tree
from cython.cimports.libc.stdint import uint32_t


class _Turn(Fold):
    def __init__(self, store: Store, transpose: bool, flip_x: bool, flip_y: bool) -> None:
        super().__init__(store)
        self._transpose, self._flip_x, self._flip_y = transpose, flip_x, flip_y

    def part(self, task: Quad, level: cython.int, position: cython.int) -> Quad:
        east: cython.int = position & 1 ^ self._flip_x
        south: cython.int = position >> 1 ^ self._flip_y
        return quad(
            child(self.arena, task.nw, south + 2 * east if self._transpose else east + 2 * south), 0, 0, 0
        )

    def leaf(self, task: Quad) -> Id:
        planes = cython.declare(Plane[MAX_PLANES])
        plane: cython.int
        for plane in range(depth_of(task.nw)):
            planes[plane] = planes_of(self.arena, task.nw)[plane]
            rows: cython.pointer[uint32_t] = planes[plane].rows
            # Columns are reversed while they are rows.
            if self._flip_x:
                if not self._transpose:
                    _transpose(rows)
                _reverse(rows)
            if self._flip_x or self._transpose:
                _transpose(rows)
            if self._flip_y:
                _reverse(rows)
        return self.store.leaf(planes, depth_of(task.nw))


def _transpose(rows: cython.pointer[uint32_t]) -> cython.void:
    """Swap the north-east and south-west quarters, then do so inside each quarter, and so on."""
    half: cython.int = LEAF_SIDE // 2
    west: uint32_t = 0xFFFF
    row: cython.int
    while half:
        for row in range(LEAF_SIDE):
            if not row & half:
                difference: uint32_t = (rows[row] >> half ^ rows[row + half]) & west
                rows[row] ^= difference << half
                rows[row + half] ^= difference
        half //= 2
        west ^= west << half


def _reverse(rows: cython.pointer[uint32_t]) -> cython.void:
    row: cython.int
    for row in range(LEAF_SIDE // 2):
        rows[row], rows[LEAF_SIDE - 1 - row] = rows[LEAF_SIDE - 1 - row], rows[row]


def turn(tree: Tree, transpose: bool, flip_x: bool, flip_y: bool, right: int, down: int) -> Tree:
    """The tree with x and y swapped, x negated and y negated, each if asked, in that order; then shifted."""
    # The fold turns the root about its own centre, (-1/2, 1/2), so cells land this far from their place.
    error_x, error_y = (-1, 1) if transpose else (0, 0)
    error_x, error_y = -1 - error_x if flip_x else error_x, 1 - error_y if flip_y else error_y
    fold: _Turn = _Turn(tree.store, transpose, flip_x, flip_y)

    def make() -> Tree:
        turned: Tree = fold.tree_in_build(tree)
        return shift_in_build(turned, right - error_x, down - error_y)

    return tree.store.build(make)
