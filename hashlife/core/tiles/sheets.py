"""The tiles that a pattern covers, in two sheets: the present generation, and that of a round before."""

import cython
from cython.cimports.hashlife.core.box import Box
from cython.cimports.hashlife.core.buffer import Buffer
from cython.cimports.hashlife.core.kernel.tile import CENTRE, TILE_SIDE, Job, TileHeader
from cython.cimports.hashlife.core.platform import scrambled
from cython.cimports.hashlife.core.store.reservation import Reservation
from cython.cimports.hashlife.core.tiles.layout import FIRST_TILE, is_blank, is_in_use, patch_bits, tile_rows
from cython.cimports.hashlife.core.tiles.sheets import GROUP_SIZE
from cython.cimports.libc.stdint import int64_t, uint8_t, uint32_t, uint64_t
from cython.cimports.libc.string import memset

MAX_TILES = 2**31
FAR = 2**40  # a position beyond any tile


class NoRoomError(Exception):
    """The tiles would pass the memory cap, or the furthest place that they can name."""


class Sheets:
    """Tiles of `depth` planes on a `grid` of west, north, east and south edges. At first there are none.

    A tile that is missing is blank in both sheets. Making one may move them all, so addresses lapse.
    """

    def __init__(self, depth: int, grid: tuple[int, int, int, int], reservation: Reservation | None) -> None:
        self.now.depth = self.before.depth = depth
        self.grid = Box(grid[0], grid[1], grid[2], grid[3])
        self._reservation = reservation
        self._headers, self._rows, self._other_rows = Buffer(), Buffer(), Buffer()
        self._awake_rows, self._awake_groups = Buffer(), Buffer()
        self._jobs, self._index = Buffer(), Buffer()
        self.grow()
        memset(self.now.headers, 0, cython.sizeof(TileHeader))
        memset(self.now.rows, 0, depth * TILE_SIDE * cython.sizeof(uint64_t))
        memset(self.before.rows, 0, depth * TILE_SIDE * cython.sizeof(uint64_t))
        self.clear()

    def clear(self) -> cython.void:
        """Drop every tile."""
        memset(self.awake_rows, 0, self.now.count * cython.sizeof(uint64_t))
        self.now.count = self.before.count = 1
        self.tile_count = self._first_free = 0
        self._index_all()
        self._sweep_at = 32

    def swap(self) -> cython.void:
        self.now, self.before = self.before, self.now

    def find(self, column: int64_t, row: int64_t) -> uint32_t:
        """The number of the tile at this place, or 0."""
        return self._slot(column, row)[0]

    def tile_at(self, column: int64_t, row: int64_t) -> uint32_t:
        """The number of the tile at this place, which is made if it is missing. Raises NoRoomError."""
        tile: uint32_t = self.find(column, row)
        return tile if tile else self._new_tile(column, row)

    def _slot(self, column: int64_t, row: int64_t) -> cython.pointer[uint32_t]:
        """Where the index has the tile at this place, or would have it."""
        place: uint64_t = scrambled(column << 32 | row)
        while True:
            slot: cython.pointer[uint32_t] = self._slots + (place & self._slot_count - 1)
            header: cython.pointer[TileHeader] = self.now.headers + slot[0]
            if not slot[0] or (header.column == column and header.row == row):
                return slot
            place += 1

    def _new_tile(self, column: int64_t, row: int64_t) -> uint32_t:
        if min(column, row) < 2 or max(column, row) // 2 >= FIRST_TILE - 1:
            with cython.gil:
                raise NoRoomError
        if self.tile_count + 1 == self.capacity:
            with cython.gil:
                self.grow()
        tile: uint32_t = self._first_free
        if tile:
            self._first_free = self.now.headers[tile].around[0]
        else:
            tile = self.now.count
            self.now.count = self.before.count = tile + 1
            memset(tile_rows(self.now, tile), 0, self.now.depth * TILE_SIDE * cython.sizeof(uint64_t))
            memset(tile_rows(self.before, tile), 0, self.now.depth * TILE_SIDE * cython.sizeof(uint64_t))
        self.tile_count += 1

        header: cython.pointer[TileHeader] = self.now.headers + tile
        header.column, header.row = column, row
        header.grid_columns = patch_bits(self.grid.west, self.grid.east, column * TILE_SIDE)
        header.grid_rows = patch_bits(self.grid.north, self.grid.south, row * TILE_SIDE)
        self._slot(column, row)[0] = tile
        position: cython.int
        for position in range(9):
            header.around[position] = self.find(column + position % 3 - 1, row + position // 3 - 1)
            if header.around[position]:
                self.now.headers[header.around[position]].around[8 - position] = tile
        return tile

    def grow(self) -> cython.int:
        """Make room for more tiles, which may take a collection. Raises NoRoomError."""
        capacity: cython.size_t = (self.capacity + self.capacity // 4) // 64 * 64 + 64
        slot_count: cython.size_t = 2 << int(capacity - 1).bit_length()
        sheet_bytes: cython.size_t = capacity * self.now.depth * TILE_SIDE * cython.sizeof(uint64_t)
        sheet_bytes += 64  # the kernel reads whole vectors
        other_bytes = capacity * (cython.sizeof(TileHeader) + cython.sizeof(Job) + 9) + 4 * slot_count
        if capacity > MAX_TILES or not (
            self._reservation is None or self._reservation.resize(2 * sheet_bytes + other_bytes, None)
        ):
            raise NoRoomError

        if cython.cast(cython.p_char, self.now.rows) != self._rows.start:
            self._rows, self._other_rows = self._other_rows, self._rows
        self._rows.reserve(sheet_bytes)
        self.now.rows = cython.cast(cython.pointer[uint64_t], self._rows.start)
        self._other_rows.reserve(sheet_bytes)
        self.before.rows = cython.cast(cython.pointer[uint64_t], self._other_rows.start)
        self._headers.reserve(capacity * cython.sizeof(TileHeader))
        self.now.headers = self.before.headers = cython.cast(cython.pointer[TileHeader], self._headers.start)
        self._jobs.reserve(capacity * cython.sizeof(Job))
        self.jobs = cython.cast(cython.pointer[Job], self._jobs.start)
        self.awake_rows = cython.cast(cython.pointer[uint64_t], _grown(self._awake_rows, 8 * capacity))
        self.awake_groups = cython.cast(
            cython.pointer[uint8_t], _grown(self._awake_groups, capacity // GROUP_SIZE)
        )
        self._index.reserve(slot_count * cython.sizeof(uint32_t))
        self._slots, self._slot_count = cython.cast(cython.pointer[uint32_t], self._index.start), slot_count
        self.capacity = capacity
        self._index_all()
        return 0

    def sweep_if_due(self) -> cython.void:
        """Drop the tiles that are blank and asleep, once enough have been made to pay for looking."""
        tile: uint32_t
        if self.tile_count >= self._sweep_at:
            for tile in range(1, self.now.count):
                is_idle: cython.bint = is_in_use(self.now, tile) and not self.awake_rows[tile]
                if is_idle and is_blank(self.now, tile) and is_blank(self.before, tile):
                    self._free(tile)
            self._index_all()
            self._sweep_at = self.tile_count + self.now.count // 8 + 32

    def _free(self, tile: uint32_t) -> cython.void:
        around: cython.pointer[uint32_t] = self.now.headers[tile].around
        position: cython.int
        for position in range(9):
            self.now.headers[around[position]].around[8 - position] = 0
        around[0], around[CENTRE], self._first_free = self._first_free, 0, tile
        self.tile_count -= 1

    def _index_all(self) -> cython.void:
        tile: uint32_t
        memset(self._slots, 0, self._slot_count * cython.sizeof(uint32_t))
        for tile in range(1, self.now.count):
            if is_in_use(self.now, tile):
                self._slot(self.now.headers[tile].column, self.now.headers[tile].row)[0] = tile


def _grown(buffer: Buffer, size: cython.size_t) -> cython.p_void:
    """The start of a buffer that has been filled out with zeros to this size."""
    buffer.reserve(size)
    memset(buffer.start + buffer.size, 0, size - buffer.size)
    buffer.size = size
    return buffer.start
