"""Copies of a sheet, which count towards the cap."""

from contextlib import suppress

import cython
from cython.cimports.hashlife.core.buffer import Buffer
from cython.cimports.hashlife.core.kernel.tile import TILE_SIDE, TileHeader, is_at_edge
from cython.cimports.hashlife.core.store.reservation import Reservation
from cython.cimports.hashlife.core.store.store import Store
from cython.cimports.hashlife.core.tiles.layout import Sheet, cells_on_grid, tile_rows
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.libc.string import memcpy


class SheetCopy:
    """The cells on the grid of a `sheet`, as they were when it was filled."""

    def __init__(self, store: Store) -> None:
        self._space, self._reservation = Buffer(), Reservation(store)

    def fill(self, sheet: Sheet) -> cython.bint:
        """Whether there was room. A copy leaves as much again of the cap, for the tiles to grow into."""
        header_bytes: cython.size_t = sheet.count * cython.sizeof(TileHeader)
        row_bytes: cython.size_t = sheet.count * cython.sizeof(uint64_t) * sheet.depth * TILE_SIDE
        size: cython.size_t = header_bytes + row_bytes
        if 2 * size > self._reservation.max_size() or not self._reservation.resize(size, None):
            return False
        self._space.reserve(size)
        self.sheet = sheet
        self.sheet.headers = cython.cast(cython.pointer[TileHeader], self._space.start)
        self.sheet.rows = cython.cast(cython.pointer[uint64_t], self._space.start + header_bytes)
        memcpy(self.sheet.headers, sheet.headers, header_bytes)
        memcpy(self.sheet.rows, sheet.rows, row_bytes)
        tile: uint32_t
        index: cython.int
        for tile in range(1, sheet.count):
            header: cython.pointer[TileHeader] = sheet.headers + tile
            if is_at_edge(header):
                for index in range(sheet.depth * TILE_SIDE):
                    tile_rows(self.sheet, tile)[index] &= cells_on_grid(header, index % TILE_SIDE)
        return True


def copy_of(sheet: Sheet, store: Store) -> SheetCopy:
    """A copy of the sheet, or None if the cap or the system has no room for one."""
    copy: SheetCopy = SheetCopy(store)
    with suppress(MemoryError):
        if copy.fill(sheet):
            return copy
    return None  # type: ignore[return-value]
