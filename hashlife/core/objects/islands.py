"""Finding a few small shapes at once, wherever no other cell touches them.

A shape fits in 3×3 cells, and is counted from its first cell in reading order. The window round that cell is
one word, with a byte to a row.
"""

import cython
from cython.cimports.hashlife.core.objects.islands import MAX_SHAPES, PATCH_ROWS, REACH
from cython.cimports.hashlife.core.platform import trailing_zeros
from cython.cimports.hashlife.core.store.arena import (
    LEAF_SIDE,
    MAX_PLANES,
    Id,
    Plane,
    Quad,
    block_of_children,
    members,
    occupied_row,
    quad,
)
from cython.cimports.hashlife.core.store.store import Store
from cython.cimports.hashlife.core.tree.fold import Fold
from cython.cimports.hashlife.core.tree.tree import Tree, minimal_tree
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.libc.string import memset

Shape = tuple[tuple[int, int], ...]

MARK_TO_FIRST_CELL = (REACH, 1)


class _Marking(Fold):
    """The fold that marks the corner of each window that holds a shape.

    A task is 2×2 squares, and its answer has the windows whose corners are in the north-west one.
    """

    def __init__(self, store: Store, shapes: tuple[Shape, ...]) -> None:
        super().__init__(store)
        assert len(shapes) <= MAX_SHAPES
        self._count = len(shapes)
        index: cython.int
        for index in range(self._count):
            cells: uint64_t = sum([1 << 8 * (y + 1) + x + REACH for x, y in shapes[index]])
            wider: uint64_t = cells | cells << 1 | cells >> 1
            self._cells[index], self._surroundings[index] = cells, wider | wider << 8 | wider >> 8

    def leaf(self, task: Quad) -> Id:
        rows = cython.declare(uint64_t[PATCH_ROWS])
        planes = cython.declare(Plane[MAX_PLANES])
        row: cython.int
        line: cython.int
        index: cython.int
        for row in range(PATCH_ROWS):
            leaves: cython.pointer[Id] = members(cython.address(task)) + 2 * (row // LEAF_SIDE)
            east: uint64_t = occupied_row(self.arena, leaves[1], row % LEAF_SIDE)
            rows[row] = east << LEAF_SIDE | occupied_row(self.arena, leaves[0], row % LEAF_SIDE)
        memset(planes, 0, cython.sizeof(planes))
        for row in range(LEAF_SIDE):
            followers: uint64_t = (rows[row] | rows[row + 1]) << 1 | rows[row] | rows[row] >> 1
            firsts: uint32_t = cython.cast(uint32_t, (rows[row + 1] & ~followers) >> REACH)
            while firsts:
                column: cython.int = trailing_zeros(firsts)
                firsts &= firsts - 1
                window: uint64_t = 0
                for line in range(REACH + 2):
                    window |= (rows[row + line] >> column & 255) << 8 * line
                for index in range(self._count):
                    if window & self._surroundings[index] == self._cells[index]:
                        for line in range(MAX_PLANES):
                            planes[line].rows[row] |= cython.cast(uint32_t, index + 1 >> line & 1) << column
        return self.store.leaf(planes, MAX_PLANES)

    def part(self, task: Quad, level: cython.int, position: cython.int) -> Quad:
        return block_of_children(self.arena, task, position & 1, position >> 1)


def marked_islands(tree: Tree, shapes: tuple[Shape, ...]) -> Tree:
    """A mark for each island that has one of the shapes, in the state 1 + the shape's index."""
    fold: _Marking = _Marking(tree.store, shapes)

    def make() -> Tree:
        level: cython.int = tree.level + 1
        return minimal_tree(tree.store, fold.run(quad(tree.padded_in_build(level), 0, 0, 0), level), level)

    return tree.store.build(make)
