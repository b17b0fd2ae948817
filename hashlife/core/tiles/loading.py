"""From a tree to tiles."""

import cython
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.hashlife.core.box import Box, overlap, square_box
from cython.cimports.hashlife.core.kernel.tile import MARGIN, TILE_SIDE, own_bits
from cython.cimports.hashlife.core.store.arena import (
    LEAF_LEVEL,
    LEAF_SIDE,
    Id,
    Plane,
    child,
    depth_of,
    planes_of,
)
from cython.cimports.hashlife.core.tiles.layout import slid, tile_rows, tiles_under
from cython.cimports.hashlife.core.tiles.sheets import Sheets
from cython.cimports.hashlife.core.tree.tree import Tree
from cython.cimports.libc.stdint import int64_t, uint64_t

from hashlife._support.cancelling import Check
from hashlife.core import Pair
from hashlife.core.tiles.sheets import NoRoomError

MAX_SIDE_LOG2 = 34  # of a pattern, which leaves it room to grow


def load(sheets: Sheets, tree: Tree, origin: Pair, check: Check) -> cython.int:
    """Lay a tree's cells on blank sheets whose (0, 0) is at `origin` on the plane. Raises NoRoomError."""
    if not tree:
        return 0
    x, y, width, height = tree.bounds
    level = min(max(max(width, height).bit_length(), LEAF_LEVEL), tree.level - 1)
    if level > MAX_SIDE_LOG2:
        raise NoRoomError
    columns = range(x >> level, (x + width - 1 >> level) + 1)
    rows = range(y - 1 >> level, (y + height - 2 >> level) + 1)
    loader: _Loader = _Loader()
    loader.arena, loader.sheets = tree.store.arena, sheets

    # Growing may take a collection, which must wait for readers. So the walk stops for it, and starts again.
    while True:
        loader.seen_count, is_done = 0, True
        tree.store.readers.acquire_shared(check)
        try:
            for row in rows:
                for column in columns:
                    west, north = (column << level) - origin[0], (row << level) + 1 - origin[1]
                    is_done = is_done and loader.lay(tree.square_at(level, column, row), level, west, north)
        finally:
            tree.store.readers.release_shared()
        if is_done:
            return 0
        PyErr_CheckSignals()
        if check is not None:
            check()
        sheets.grow()


class _Loader:
    """A walk that can be started again, and then passes over the `laid_count` leaves that it has laid."""

    def lay(self, square: Id, level: cython.int, x: int64_t, y: int64_t) -> cython.bint:
        """Whether the sheets had room for a square with its corner at (x, y). No leaf is laid twice."""
        if square and level == LEAF_LEVEL:
            if self.seen_count == self.laid_count:
                if self.sheets.tile_count + 4 >= self.sheets.capacity:
                    return False
                lay_leaf(self.sheets, planes_of(self.arena, square), depth_of(square), x, y)
                self.laid_count += 1
            self.seen_count += 1
        elif square:
            half: int64_t = cython.cast(int64_t, 1) << level - 1
            position: cython.int
            for position in range(4):
                part: Id = child(self.arena, square, position)
                if not self.lay(part, level - 1, x + half * (position & 1), y + half * (position >> 1)):
                    return False
        return True


def lay_leaf(
    sheets: Sheets, planes: cython.pointer[Plane], depth: cython.int, x: int64_t, y: int64_t
) -> cython.int:
    """Add 32×32 cells with their corner at (x, y) to the present sheet."""
    leaf: Box = square_box(x, y, LEAF_SIDE)
    tiles: Box = tiles_under(leaf)
    column: int64_t
    row: int64_t
    plane: cython.int
    line: int64_t
    for row in range(tiles.north, tiles.south + 1):
        for column in range(tiles.west, tiles.east + 1):
            box: Box = square_box(column * TILE_SIDE, row * TILE_SIDE, TILE_SIDE)
            part: Box = overlap(box, leaf)
            tile: uint64_t = sheets.tile_at(column, row)
            for plane in range(depth):
                rows: cython.pointer[uint64_t] = tile_rows(sheets.now, tile) + plane * TILE_SIDE
                for line in range(part.north, part.south + 1):
                    cells: uint64_t = slid(planes[plane].rows[line - y], MARGIN + x - box.west)
                    rows[line - box.north] |= cells & own_bits()
    return 0
