"""From tiles to a tree."""

import cython
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.hashlife.core.box import Box, around, no_box, overlap, square_box
from cython.cimports.hashlife.core.cells.builder import Builder
from cython.cimports.hashlife.core.kernel.tile import CENTRE, MARGIN, TILE_SIDE, TileHeader
from cython.cimports.hashlife.core.store.arena import LEAF_SIDE, MAX_PLANES, Plane
from cython.cimports.hashlife.core.store.store import Store
from cython.cimports.hashlife.core.tiles.layout import (
    Sheet,
    cells_on_grid,
    is_in_use,
    slid,
    tile_box,
    tile_rows,
    tiles_under,
)
from cython.cimports.hashlife.core.tree.tree import Tree
from cython.cimports.libc.stdint import int64_t, uint32_t, uint64_t
from cython.cimports.libc.string import memset

from hashlife._support.cancelling import Check
from hashlife.core import Pair

TILES_PER_CHECK = 4096


def as_tree(sheet: Sheet, store: Store, origin: Pair, check: Check) -> Tree:
    """The cells on the grid, from a sheet whose (0, 0) is at `origin` on the plane."""
    tile: uint32_t
    whole: Box = no_box()
    for tile in range(1, sheet.count):
        if is_in_use(sheet, tile):
            whole = around(whole, tile_box(sheet.headers + tile))
    # The builder can move a tree by whole squares for nothing, so it starts from the corner of a large one.
    side = LEAF_SIDE << int(max(whole.east - whole.west, whole.south - whole.north, 0)).bit_length()
    corner_x = (origin[0] + whole.west) // side * side if whole.east > 0 else origin[0]
    corner_y = (origin[1] + whole.north - 1) // side * side + 1 if whole.east > 0 else origin[1]
    left: int64_t = corner_x - origin[0]
    top: int64_t = corner_y - origin[1]

    def make() -> Tree:
        builder: Builder = Builder(store, corner_x, corner_y, 2**sheet.depth - 1)
        planes = cython.declare(Plane[MAX_PLANES])
        tile: uint32_t
        column: int64_t
        row: int64_t
        for tile in range(1, sheet.count):
            if tile % TILES_PER_CHECK == 0:
                PyErr_CheckSignals()
                if check is not None:
                    check()
            if is_in_use(sheet, tile):
                box: Box = tile_box(sheet.headers + tile)
                for row in range((box.north - top) // LEAF_SIDE, (box.south - top) // LEAF_SIDE + 1):
                    for column in range((box.west - left) // LEAF_SIDE, (box.east - left) // LEAF_SIDE + 1):
                        if _cut_leaf(sheet, tile, left + column * LEAF_SIDE, top + row * LEAF_SIDE, planes):
                            builder.place(column, row, planes)
        return builder.finish()

    return store.build(make, check)


def _cut_leaf(
    sheet: Sheet, tile: uint32_t, x: int64_t, y: int64_t, planes: cython.pointer[Plane]
) -> cython.bint:
    """Whether it has copied out the leaf with its corner at (x, y), which overlaps this tile and has cells.

    Only the first of the tiles that a leaf overlaps gives it.
    """
    leaf: Box = square_box(x, y, LEAF_SIDE)
    tiles: Box = tiles_under(leaf)
    own: cython.pointer[TileHeader] = sheet.headers + tile
    is_first: cython.bint = True
    occupied: uint32_t = 0
    column: int64_t
    row: int64_t
    plane: cython.int
    line: int64_t
    for row in range(tiles.north, tiles.south + 1):
        for column in range(tiles.west, tiles.east + 1):
            other: uint32_t = own.around[CENTRE + 3 * (row - own.row) + column - own.column]
            if not other:
                continue
            if is_first and other != tile:
                return False
            if is_first:
                memset(planes, 0, sheet.depth * cython.sizeof(Plane))
            is_first = False
            box: Box = tile_box(sheet.headers + other)
            part: Box = overlap(box, leaf)
            for plane in range(sheet.depth):
                rows: cython.pointer[uint64_t] = tile_rows(sheet, other) + plane * TILE_SIDE
                for line in range(part.north, part.south + 1):
                    cells: uint64_t = rows[line - box.north] & cells_on_grid(
                        sheet.headers + other, line - box.north
                    )
                    planes[plane].rows[line - y] |= cython.cast(uint32_t, slid(cells, box.west - x - MARGIN))
                    occupied |= planes[plane].rows[line - y]
    return occupied != 0
