"""The population and the extent of a sheet that has no cells off the grid."""

import cython
from cython.cimports.hashlife.core.box import Box, around, covers, no_box
from cython.cimports.hashlife.core.kernel.tile import MARGIN, TILE_SIDE
from cython.cimports.hashlife.core.platform import leading_zeros, trailing_zeros
from cython.cimports.hashlife.core.tiles.layout import Sheet, is_in_use, occupied_cells, tile_box, tile_rows
from cython.cimports.libc.stdint import int64_t, uint32_t, uint64_t


def population(sheet: Sheet) -> uint64_t:
    """How many cells are not dead."""
    occupied = cython.declare(uint64_t[TILE_SIDE])
    total: uint64_t = 0
    tile: uint32_t
    row: cython.int
    for tile in range(1, sheet.count):
        rows: cython.pointer[uint64_t] = tile_rows(sheet, tile)
        if sheet.depth > 1:
            for row in range(TILE_SIDE):
                occupied[row] = occupied_cells(sheet, tile, row)
            rows = occupied
        total += _count_half(rows) + _count_half(rows + TILE_SIDE // 2)
    return total


def _count_half(rows: cython.pointer[uint64_t]) -> uint64_t:
    """The bits in half a tile, which can be counted in bytes that do not overflow. The loop is vectorised."""
    ones: uint64_t = 0x0101010101010101
    counts: uint64_t = 0
    row: cython.int
    for row in range(TILE_SIDE // 2):
        pairs: uint64_t = rows[row] - (rows[row] >> 1 & 0x55 * ones)
        fours: uint64_t = (pairs & 0x33 * ones) + (pairs >> 2 & 0x33 * ones)
        counts += fours + (fours >> 4) & 0x0F * ones
    wide_ones: uint64_t = 0x0001000100010001
    return ((counts & 0xFF * wide_ones) + (counts >> 8 & 0xFF * wide_ones)) * wide_ones >> 48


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
