"""Cutting a sheet into groups: the smallest sets of cells that have no other cell within reach."""

import cython
from cython.cimports.hashlife.core.ash.groups import LiveCell, TileCell
from cython.cimports.hashlife.core.ash.shapes import REACH
from cython.cimports.hashlife.core.buffer import Buffer
from cython.cimports.hashlife.core.kernel.tile import (
    CENTRE,
    MARGIN,
    TILE_SIDE,
    TileHeader,
    bits_between,
    own_bits,
)
from cython.cimports.hashlife.core.platform import trailing_zeros
from cython.cimports.hashlife.core.tiles.layout import FIRST_TILE, Sheet, occupied_cells, tile_rows
from cython.cimports.libc.stdint import uint32_t, uint64_t


class Groups:
    """The groups of a sheet that has not strayed far from its first tile, from which positions count."""

    def __init__(self) -> None:
        self._ungrouped, self._queue = Buffer(), Buffer()

    def begin(self, sheet: Sheet) -> cython.int:
        self._sheet, self._ungrouped.size, self._next_row = sheet, 0, 0
        size: cython.size_t = sheet.count * TILE_SIDE * cython.sizeof(uint64_t)
        rows = cython.cast(cython.pointer[uint64_t], self._ungrouped.extend(size))
        tile: uint32_t
        row: cython.int
        for tile in range(sheet.count):
            for row in range(TILE_SIDE):
                rows[tile * TILE_SIDE + row] = occupied_cells(sheet, tile, row)
        return 0

    def take_next(self, cells: Buffer) -> cython.size_t:
        """How many cells the next group has, which it adds to `cells` in no order. After the last, 0."""
        rows = cython.cast(cython.pointer[uint64_t], self._ungrouped.start)
        start: cython.size_t = self._next_row
        end: cython.size_t = self._sheet.count * TILE_SIDE
        while start < end and not rows[start]:
            start += 1
        self._next_row, self._queue.size = start, 0
        if start < end:
            self._enqueue(start // TILE_SIDE, start % TILE_SIDE, rows[start] & ~(rows[start] - 1))

        count: cython.size_t = 0
        row: cython.int
        while count * cython.sizeof(TileCell) < self._queue.size:
            cell: TileCell = cython.cast(cython.pointer[TileCell], self._queue.start)[count]
            cython.cast(cython.pointer[LiveCell], cells.extend(cython.sizeof(LiveCell)))[0] = self._live_cell(
                cell
            )
            count += 1
            near: uint64_t = bits_between(cell.bit - REACH, cell.bit + REACH + 1)
            for row in range(cell.row - REACH, cell.row + REACH + 1):
                down: cython.int = (row >= TILE_SIDE) - (row < 0)
                tiles: cython.pointer[uint32_t] = (
                    self._sheet.headers[cell.tile].around + CENTRE - 1 + 3 * down
                )
                self._enqueue(tiles[1], row - down * TILE_SIDE, near)
                if near & ~own_bits():
                    self._enqueue(tiles[0], row - down * TILE_SIDE, near << TILE_SIDE)
                    self._enqueue(tiles[2], row - down * TILE_SIDE, near >> TILE_SIDE)
        return count

    def _enqueue(self, tile: uint32_t, row: cython.int, wanted: uint64_t) -> cython.int:
        """Move to the queue whichever of these cells of a row are alive and in no group."""
        ungrouped = cython.cast(cython.pointer[uint64_t], self._ungrouped.start) + tile * TILE_SIDE + row
        wanted &= ungrouped[0]
        ungrouped[0] ^= wanted
        while wanted:
            cell = cython.cast(cython.pointer[TileCell], self._queue.extend(cython.sizeof(TileCell)))
            cell[0] = TileCell(tile, row, trailing_zeros(wanted))
            wanted &= wanted - 1
        return 0

    def _live_cell(self, cell: TileCell) -> LiveCell:
        header: cython.pointer[TileHeader] = self._sheet.headers + cell.tile
        state: cython.int = 0
        plane: cython.int
        for plane in range(self._sheet.depth):
            state |= (
                tile_rows(self._sheet, cell.tile)[plane * TILE_SIDE + cell.row] >> cell.bit & 1
            ) << plane
        x: cython.int = (header.column - FIRST_TILE) * TILE_SIDE + cell.bit - MARGIN
        return LiveCell(x, (header.row - FIRST_TILE) * TILE_SIDE + cell.row, state)
