"""Putting gliders into a tree and taking them out."""

import cython
from cython.cimports.hashlife.core.box import Box, moved
from cython.cimports.hashlife.core.buffer import Buffer
from cython.cimports.hashlife.core.store.arena import (
    LEAF_LEVEL,
    LEAF_SIDE,
    Id,
    Plane,
    Quad,
    children,
    planes_of,
)
from cython.cimports.hashlife.core.streams.gliders import (
    SWEPT_SIDE,
    TICK,
    Glider,
    bounds_of,
    swept_box,
    swept_cells,
)
from cython.cimports.hashlife.core.streams.heeding import heed
from cython.cimports.hashlife.core.streams.toggling import Piece
from cython.cimports.hashlife.core.tree.tree import Tree, minimal_tree
from cython.cimports.libc.stdint import int64_t, uint32_t, uint64_t

from hashlife._support.cancelling import Check


def toggled(tree: Tree, gliders: Buffer, generation: int64_t, check: Check) -> Tree:
    """The tree with each cell flipped that one of the gliders has at that generation."""
    if not gliders.size:
        return tree
    toggling: _Toggling = _Toggling(tree, gliders, generation, check)
    return tree.store.build(lambda: toggling.apply_in_build(tree), check)


class _Toggling:
    """Gliders, cut into pieces along the edges of the leaves of a root that holds both them and the tree."""

    def __init__(self, tree: Tree, gliders: Buffer, generation: int64_t, check: Check) -> None:
        each: cython.pointer[Glider] = cython.cast(cython.pointer[Glider], gliders.start)
        count: cython.size_t = gliders.size // cython.sizeof(Glider)
        bounds: Box = bounds_of(each, count, generation)
        reach = int(max(-bounds.west, -bounds.north, bounds.east, bounds.south) + SWEPT_SIDE)
        self._store, self._level, self._check = tree.store, max(tree.level, reach.bit_length() + 1), check
        self._pieces = Buffer()
        half: int64_t = cython.cast(int64_t, 1) << self._level - 1
        index: cython.size_t
        row: int64_t
        column: int64_t
        for index in range(count):
            swept: Box = moved(swept_box(each[index], generation // TICK), half, half)
            for row in range(swept.north >> LEAF_LEVEL, (swept.south >> LEAF_LEVEL) + 1):
                for column in range(swept.west >> LEAF_LEVEL, (swept.east >> LEAF_LEVEL) + 1):
                    piece = cython.cast(cython.pointer[Piece], self._pieces.extend(cython.sizeof(Piece)))
                    piece.place[0], piece.place[1] = column, row
                    piece.cells = swept_cells(each[index].shape, generation)
                    piece.x, piece.y = swept.west - column * LEAF_SIDE, swept.north - row * LEAF_SIDE

    def apply_in_build(self, tree: Tree) -> Tree:
        first: cython.pointer[Piece] = cython.cast(cython.pointer[Piece], self._pieces.start)
        end: cython.pointer[Piece] = first + self._pieces.size // cython.sizeof(Piece)
        root: Id = self._square(tree.padded_in_build(self._level), self._level, first, end)
        return minimal_tree(self._store, root, self._level)

    def _square(
        self, square: Id, level: cython.int, first: cython.pointer[Piece], end: cython.pointer[Piece]
    ) -> Id:
        """A square with these pieces flipped, which all lie in it. Their order changes."""
        if first == end:
            return square
        if level == LEAF_LEVEL:
            return self._leaf(square, first, end)
        bit: cython.int = level - 1 - LEAF_LEVEL
        sw: cython.pointer[Piece] = _divide(first, end, 1, bit)
        ne: cython.pointer[Piece] = _divide(first, sw, 0, bit)
        se: cython.pointer[Piece] = _divide(sw, end, 0, bit)
        parts: Quad = children(self._store.arena, square)
        parts.nw = self._square(parts.nw, level - 1, first, ne)
        parts.ne = self._square(parts.ne, level - 1, ne, sw)
        parts.sw = self._square(parts.sw, level - 1, sw, se)
        parts.se = self._square(parts.se, level - 1, se, end)
        return self._store.join(parts)

    def _leaf(self, leaf: Id, first: cython.pointer[Piece], end: cython.pointer[Piece]) -> Id:
        self._leaf_count += 1
        heed(self._leaf_count, 4096, self._check)
        plane: Plane = planes_of(self._store.arena, leaf)[0]
        row: cython.int
        while first != end:
            for row in range(max(first.y, 0), min(first.y + SWEPT_SIDE, LEAF_SIDE)):
                cells: uint64_t = first.cells >> 8 * (row - first.y) & 255
                plane.rows[row] ^= cython.cast(uint32_t, cells << first.x + SWEPT_SIDE >> SWEPT_SIDE)
            first += 1
        return self._store.leaf(cython.address(plane), 1)


def _divide(
    first: cython.pointer[Piece], end: cython.pointer[Piece], axis: cython.int, bit: cython.int
) -> cython.pointer[Piece]:
    """The first of the pieces whose places have that bit, once they have been put after the others."""
    while True:
        while first != end and not first.place[axis] >> bit & 1:
            first += 1
        while first != end and (end - 1).place[axis] >> bit & 1:
            end -= 1
        if first == end:
            return first
        piece: Piece = first[0]
        first[0], (end - 1)[0] = (end - 1)[0], piece
