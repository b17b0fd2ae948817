"""The joined edges of a grid. Just beyond one, the tiles hold copies of the cells that are seen there."""

from collections.abc import Iterable

import cython
from cython.cimports.hashlife.core.box import Box, has_cells, overlap
from cython.cimports.hashlife.core.buffer import Buffer
from cython.cimports.hashlife.core.kernel.tile import MARGIN, TILE_SIDE, note_changes
from cython.cimports.hashlife.core.platform import leading_zeros, trailing_zeros
from cython.cimports.hashlife.core.tiles.joins import Join
from cython.cimports.hashlife.core.tiles.layout import patch_bits, tile_box, tile_rows, tiles_under
from cython.cimports.hashlife.core.tiles.sheets import Sheets
from cython.cimports.hashlife.core.tiles.waking import wake
from cython.cimports.libc.stdint import int64_t, uint32_t, uint64_t


class Joins:
    """The joins of one grid, each given as the fields of a `Join`. No two have an image in common."""

    def __init__(self, joins: Iterable[tuple[tuple[int, int, int, int], bool, int, int, int]]) -> None:
        self._joins = Buffer()
        for (west, north, east, south), is_transposed, sign, right, down in joins:
            join = cython.cast(cython.pointer[Join], self._joins.extend(cython.sizeof(Join)))
            join[0] = Join(Box(west, north, east, south), is_transposed, sign, right, down)
            self.count += 1

    def copy_from(self, sheets: Sheets, tile: uint32_t, rows: uint64_t, reach: cython.int) -> cython.int:
        """Bring the copies of some rows of a tile up to date, and wake what their changes can reach."""
        joins = cython.cast(cython.pointer[Join], self._joins.start)
        cells: Box = tile_box(sheets.now.headers + tile)
        cells.south = cells.north + 63 - leading_zeros(rows) - MARGIN
        cells.north += trailing_zeros(rows) - MARGIN
        index: cython.size_t
        column: int64_t
        row: int64_t
        for index in range(self.count):
            if has_cells(overlap(cells, joins[index].source)):
                image: Box = _image(joins + index, overlap(cells, joins[index].source))
                tiles: Box = tiles_under(image)
                for row in range(tiles.north, tiles.south + 1):
                    for column in range(tiles.west, tiles.east + 1):
                        _copy(sheets, joins + index, tile, sheets.tile_at(column, row), image, reach)
        return 0


def _image(join: cython.pointer[Join], cells: Box) -> Box:
    """Where these cells are seen across a join."""
    if join.is_transposed:
        cells = Box(cells.north, cells.west, cells.south, cells.east)
    if join.sign < 0:
        cells = Box(-cells.east, -cells.south, -cells.west, -cells.north)
    return Box(
        cells.west + join.right, cells.north + join.down, cells.east + join.right, cells.south + join.down
    )


def _copy(
    sheets: Sheets,
    join: cython.pointer[Join],
    source: uint32_t,
    target: uint32_t,
    image: Box,
    reach: cython.int,
) -> cython.int:
    """Write as much of an image of the source tile's cells as lies in the target tile."""
    source_box: Box = tile_box(sheets.now.headers + source)
    target_box: Box = tile_box(sheets.now.headers + target)
    part: Box = overlap(image, target_box)
    columns: uint64_t = patch_bits(part.west, part.east, target_box.west)
    changes = cython.declare(uint64_t[3], [0, 0, 0])
    plane: cython.int
    y: int64_t
    for plane in range(sheets.now.depth):
        originals: cython.pointer[uint64_t] = tile_rows(sheets.now, source) + plane * TILE_SIDE
        copies: cython.pointer[uint64_t] = tile_rows(sheets.now, target) + plane * TILE_SIDE
        for y in range(part.north, part.south + 1):
            cells: uint64_t = _row_seen(join, originals, source_box, part, y) << trailing_zeros(columns)
            altered: uint64_t = (cells ^ copies[y - target_box.north]) & columns
            copies[y - target_box.north] ^= altered
            note_changes(changes, y - target_box.north, altered, reach)
    return wake(sheets, target, changes, reach)


def _row_seen(
    join: cython.pointer[Join], rows: cython.pointer[uint64_t], source: Box, part: Box, y: int64_t
) -> uint64_t:
    """One row of a part of an image, from bit 0 on, given the rows of the tile that is its source."""
    if join.sign > 0 and not join.is_transposed:
        return rows[y - join.down - source.north] >> MARGIN + part.west - join.right - source.west
    cells: uint64_t = 0
    x: int64_t
    for x in range(part.west, part.east + 1):
        source_x: int64_t = join.sign * (x - join.right)
        source_y: int64_t = join.sign * (y - join.down)
        if join.is_transposed:
            source_x, source_y = source_y, source_x
        cells |= (rows[source_y - source.north] >> MARGIN + source_x - source.west & 1) << x - part.west
    return cells
