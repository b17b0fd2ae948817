"""The population and the extent of a sheet that has no cells off the grid."""

import cython
from cython.cimports.hashlife.core.box import Box, around, covers, no_box
from cython.cimports.hashlife.core.kernel.tile import MARGIN, TILE_SIDE
from cython.cimports.hashlife.core.platform import leading_zeros, popcount, trailing_zeros
from cython.cimports.hashlife.core.tiles.layout import Sheet, is_in_use, occupied_cells, tile_box
from cython.cimports.libc.stdint import int64_t, uint32_t, uint64_t


def population(sheet: Sheet) -> uint64_t:
    """How many cells are not dead."""
    total: uint64_t = 0
    tile: uint32_t
    row: cython.int
    for tile in range(1, sheet.count):
        for row in range(TILE_SIDE):
            total += popcount(occupied_cells(sheet, tile, row))
    return total


def bounds(sheet: Sheet) -> Box:
    """The box of the cells that are not dead."""
    whole: Box = no_box()
    tile: uint32_t
    row: cython.int
    for tile in range(1, sheet.count):
        box: Box = tile_box(sheet.headers + tile)
        if is_in_use(sheet, tile) and not covers(whole, box):
            columns: uint64_t = 0
            rows: uint64_t = 0
            for row in range(TILE_SIDE):
                columns |= occupied_cells(sheet, tile, row)
                rows |= cython.cast(uint64_t, occupied_cells(sheet, tile, row) != 0) << row
            if rows:
                x: int64_t = box.west - MARGIN
                y: int64_t = box.north
                box.west, box.east = x + trailing_zeros(columns), x + 63 - leading_zeros(columns)
                box.north, box.south = y + trailing_zeros(rows), y + 63 - leading_zeros(rows)
                whole = around(whole, box)
    return whole
