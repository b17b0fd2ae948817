"""A rectangle of a sheet as one byte a pixel, as `rasters/raster.py` gives it for a tree."""

import cython
from cython.cimports.hashlife.core.box import Box, has_cells, overlap
from cython.cimports.hashlife.core.kernel.tile import MARGIN, TILE_SIDE
from cython.cimports.hashlife.core.platform import popcount, trailing_zeros
from cython.cimports.hashlife.core.tiles.layout import (
    Sheet,
    is_in_use,
    occupied_cells,
    patch_bits,
    slid,
    tile_box,
    tile_rows,
)
from cython.cimports.libc.stdint import int64_t, uint8_t, uint32_t, uint64_t


def raster(
    sheet: Sheet, x: int64_t, y: int64_t, width: int64_t, height: int64_t, scale_log2: cython.int
) -> bytearray:
    """A byte for each block, from the one whose corner is (x, y). No block may have 2^32 live cells."""
    picture: Box = Box(x, y, x + (width << scale_log2) - 1, y + (height << scale_log2) - 1)
    result = bytearray(width * height)
    pixels: cython.pointer[uint8_t] = result
    totals = bytearray(width * height * cython.sizeof(uint32_t) if scale_log2 else 0)
    counts = cython.cast(cython.pointer[uint32_t], cython.cast(cython.p_char, totals))
    tile: uint32_t
    place: int64_t
    with cython.nogil:
        for tile in range(1, sheet.count):
            if _is_shown(sheet, tile, picture):
                if 1 <= scale_log2 <= 3:
                    _count_in_fields(sheet, tile, picture, scale_log2, counts)
                elif scale_log2:
                    _count_cells(sheet, tile, picture, scale_log2, counts)
                else:
                    _paint_states(sheet, tile, picture, pixels)
        area_log2: cython.int = min(2 * scale_log2, 62)
        rounding: uint64_t = (cython.cast(uint64_t, 1) << area_log2) - 1
        for place in range(width * height if scale_log2 else 0):
            pixels[place] = 255 * cython.cast(uint64_t, counts[place]) + rounding >> area_log2
    return result


def sampled_raster(
    sheet: Sheet,
    x: int64_t,
    y: int64_t,
    width: int64_t,
    height: int64_t,
    scale_log2: cython.int,
    prefers_odd: cython.bint,
) -> bytearray:
    """As `raster`, but a byte is the state of a cell in its block: odd if it can be, with `prefers_odd`."""
    picture: Box = Box(x, y, x + (width << scale_log2) - 1, y + (height << scale_log2) - 1)
    result = bytearray(width * height)
    pixels: cython.pointer[uint8_t] = result
    tile: uint32_t
    with cython.nogil:
        for tile in range(1, sheet.count):
            if _is_shown(sheet, tile, picture):
                _sample_states(sheet, tile, picture, scale_log2, prefers_odd, pixels)
    return result


def _is_shown(sheet: Sheet, tile: uint32_t, picture: Box) -> cython.bint:
    return is_in_use(sheet, tile) and has_cells(overlap(picture, tile_box(sheet.headers + tile)))


def _block_bits(picture: Box, column: int64_t, scale_log2: cython.int, tile: Box) -> uint64_t:
    """The bits of a tile's rows that lie in one column of the picture's blocks."""
    west: int64_t = picture.west + (column << scale_log2)
    return patch_bits(west, picture.west + (column + 1 << scale_log2) - 1, tile.west)


def _sample_states(
    sheet: Sheet,
    tile: uint32_t,
    picture: Box,
    scale_log2: cython.int,
    prefers_odd: cython.bint,
    pixels: cython.pointer[uint8_t],
) -> cython.void:
    """Give a state from this tile to each block that it has cells in, and that has no better one yet."""
    box: Box = tile_box(sheet.headers + tile)
    part: Box = overlap(box, picture)
    width: int64_t = picture.east + 1 - picture.west >> scale_log2
    column: int64_t
    y: int64_t
    plane: cython.int
    for column in range(part.west - picture.west >> scale_log2, (part.east - picture.west >> scale_log2) + 1):
        block: uint64_t = _block_bits(picture, column, scale_log2, box)
        for y in range(part.north, part.south + 1):
            pixel: cython.pointer[uint8_t] = pixels + (y - picture.north >> scale_log2) * width + column
            rows: cython.pointer[uint64_t] = tile_rows(sheet, tile) + (y - box.north)
            cells: uint64_t = rows[0] & block if prefers_odd and not pixel[0] & 1 else 0
            if not (cells or pixel[0]):
                cells = occupied_cells(sheet, tile, y - box.north) & block
            if cells:
                pixel[0] = 0
                for plane in range(sheet.depth):
                    pixel[0] |= (rows[plane * TILE_SIDE] >> trailing_zeros(cells) & 1) << plane


def _paint_states(sheet: Sheet, tile: uint32_t, picture: Box, pixels: cython.pointer[uint8_t]) -> cython.void:
    box: Box = tile_box(sheet.headers + tile)
    part: Box = overlap(box, picture)
    shown: uint64_t = patch_bits(part.west, part.east, box.west)
    plane: cython.int
    y: int64_t
    for plane in range(sheet.depth):
        for y in range(part.north, part.south + 1):
            start: int64_t = (y - picture.north) * (picture.east + 1 - picture.west) + box.west - picture.west
            cells: uint64_t = (tile_rows(sheet, tile)[plane * TILE_SIDE + y - box.north] & shown) >> MARGIN
            while cells:
                pixels[start + trailing_zeros(cells)] |= 1 << plane
                cells &= cells - 1


def _count_cells(
    sheet: Sheet, tile: uint32_t, picture: Box, scale_log2: cython.int, counts: cython.pointer[uint32_t]
) -> cython.void:
    """Add a tile's cells to the counts of their blocks."""
    box: Box = tile_box(sheet.headers + tile)
    part: Box = overlap(box, picture)
    width: int64_t = picture.east + 1 - picture.west >> scale_log2
    column: int64_t
    y: int64_t
    for column in range(part.west - picture.west >> scale_log2, (part.east - picture.west >> scale_log2) + 1):
        block: uint64_t = _block_bits(picture, column, scale_log2, box)
        for y in range(part.north, part.south + 1):
            cells: uint64_t = occupied_cells(sheet, tile, y - box.north) & block
            counts[(y - picture.north >> scale_log2) * width + column] += popcount(cells)


def _count_in_fields(
    sheet: Sheet, tile: uint32_t, picture: Box, scale_log2: cython.int, counts: cython.pointer[uint32_t]
) -> cython.void:
    """As `_count_cells`, for blocks so small that a row of them is counted in the fields of two words."""
    box: Box = tile_box(sheet.headers + tile)
    part: Box = overlap(box, picture)
    width: int64_t = picture.east + 1 - picture.west >> scale_log2
    first: int64_t = part.west - picture.west >> scale_log2
    block_count: cython.int = (part.east - picture.west >> scale_log2) + 1 - first
    shift: int64_t = box.west - MARGIN - picture.west - (first << scale_log2)
    halves = cython.declare(
        uint64_t[4], [0x5555555555555555, 0x3333333333333333, 0x0F0F0F0F0F0F0F0F, 0x00FF00FF00FF00FF]
    )
    # The even blocks and the odd are summed apart, which leaves each field room to grow.
    sums = cython.declare(uint64_t[2], [0, 0])
    field: uint64_t = (1 << (2 << scale_log2)) - 1
    y: int64_t
    index: cython.int
    for y in range(part.north, part.south + 1):
        cells: uint64_t = slid(occupied_cells(sheet, tile, y - box.north), shift)
        for index in range(scale_log2):
            cells = (cells & halves[index]) + (cells >> (1 << index) & halves[index])
        sums[0] += cells & halves[scale_log2]
        sums[1] += cells >> (1 << scale_log2) & halves[scale_log2]
        if y == part.south or not y + 1 - picture.north & (1 << scale_log2) - 1:
            row: cython.pointer[uint32_t] = counts + (y - picture.north >> scale_log2) * width + first
            for index in range(block_count):
                row[index] += sums[index & 1] >> ((index & ~1) << scale_log2) & field
            sums[0] = sums[1] = 0
