"""Square tiles of bytes, which exist only where there are cells, and the memory that they are allowed."""

import cython
from cython.cimports.hashlife.core.box import Box, around, has_cells, no_box
from cython.cimports.hashlife.core.buffer import Buffer
from cython.cimports.hashlife.core.long_range.tiles import MAX_SPANS, ByteTile, Piece, Span
from cython.cimports.hashlife.core.long_range.views import SLACK, View
from cython.cimports.hashlife.core.platform import scrambled
from cython.cimports.hashlife.core.store.reservation import Reservation
from cython.cimports.hashlife.core.store.store import Store
from cython.cimports.libc.stdint import int64_t, uint8_t, uint64_t
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.libc.string import memset

from hashlife._support.cancelling import Check
from hashlife._support.errors import MemoryLimitError, out_of_memory


class ByteTiles:
    """Tiles of a `side` that is a power of two and at least twice the reach. Each holds two generations.

    The present one is `now`. Cells stay within the `grid`, whose opposite edges are joined if it `wraps`.
    """

    def __init__(self, store: Store, side: int) -> None:
        self.store, self.side = store, side
        self.grid, self.wraps = Box(-(2**61), -(2**61), 2**61, 2**61), False
        self.now = self.count = 0
        self.tile_size = cython.sizeof(ByteTile) + 2 * side * (side + SLACK)
        self._reservation = Reservation(store)
        self._blank_row = Buffer()
        memset(self._blank_row.extend(side + SLACK), 0, side + SLACK)
        self._index(16)

    def __dealloc__(self) -> None:
        slot: cython.size_t
        for slot in range(self.slot_count):
            free(self.slots[slot])
        free(self.slots)

    def pieces(self, box: Box, pieces: cython.pointer[Piece]) -> cython.int:
        """Cut a box at the edges of the tiles and of the grid, and say into how many pieces."""
        columns = cython.declare(Span[MAX_SPANS])
        rows = cython.declare(Span[MAX_SPANS])
        width: cython.int = self._spans(box.west, box.east, self.grid.west, self.grid.east, columns)
        height: cython.int = self._spans(box.north, box.south, self.grid.north, self.grid.south, rows)
        x: cython.int
        y: cython.int
        for y in range(height):
            for x in range(width):
                pieces.box = Box(columns[x].first, rows[y].first, columns[x].last, rows[y].last)
                pieces.right, pieces.down = columns[x].move, rows[y].move
                pieces += 1
        return width * height

    def _spans(
        self, first: int64_t, last: int64_t, low: int64_t, high: int64_t, spans: cython.pointer[Span]
    ) -> cython.int:
        """As `pieces`, along one axis on which the grid runs from `low` to `high`."""
        count: cython.int = 0
        if not self.wraps:
            first, last = max(first, low), min(last, high)
        while first <= last:
            move: int64_t = (high - low + 1) * ((first < low) - (first > high))
            end: int64_t = min(last + move, high, first + move | self.side - 1)
            spans[count] = Span(first + move, end, move)
            first, count = end - move + 1, count + 1
        return count

    def _slot(self, x: int64_t, y: int64_t) -> cython.pointer[cython.pointer[ByteTile]]:
        """Where the index has the tile of this cell, or would have it."""
        x, y = x & -self.side, y & -self.side
        place: uint64_t = scrambled(scrambled(x) + y)
        while True:
            slot: cython.pointer[cython.pointer[ByteTile]] = self.slots + (place & self.slot_count - 1)
            if not slot[0] or (slot[0].views[0].x == x and slot[0].views[0].y == y):
                return slot
            place += 1

    def find(self, x: int64_t, y: int64_t) -> cython.pointer[ByteTile]:
        """The tile of this cell, or NULL."""
        return self._slot(x, y)[0]

    def tile_at(self, x: int64_t, y: int64_t) -> cython.pointer[ByteTile]:
        """The tile of this cell, which is made if it is missing. Raises MemoryLimitError."""
        tile: cython.pointer[ByteTile] = self.find(x, y)
        if not tile:
            with cython.gil:
                tile = self._new_tile(x & -self.side, y & -self.side)
        return tile

    def _new_tile(self, x: int64_t, y: int64_t) -> cython.pointer[ByteTile]:
        self.count_bytes(self.tile_size)
        if 2 * self.count >= self.slot_count:
            self._index(2 * self.slot_count)
        tile: cython.pointer[ByteTile] = cython.cast(cython.pointer[ByteTile], calloc(1, self.tile_size))
        if not tile:
            raise out_of_memory()
        cells: cython.pointer[uint8_t] = cython.cast(cython.pointer[uint8_t], tile + 1)
        stride: int64_t = self.side + SLACK
        tile.views[0], tile.views[1] = (
            View(cells, x, y, stride),
            View(cells + self.side * stride, x, y, stride),
        )
        tile.live[0] = tile.live[1] = tile.changed = tile.awake = no_box()
        self._slot(x, y)[0] = tile
        self.count += 1
        return tile

    def _index(self, slot_count: cython.size_t) -> cython.int:
        """Put the tiles in a new index, of so many slots."""
        old: cython.pointer[cython.pointer[ByteTile]] = self.slots
        old_count: cython.size_t = self.slot_count
        new: cython.p_void = calloc(slot_count, cython.sizeof(cython.p_void))
        slot: cython.size_t
        if not new:
            raise out_of_memory()
        self.slots, self.slot_count = cython.cast(cython.pointer[cython.pointer[ByteTile]], new), slot_count
        for slot in range(old_count):
            if old[slot]:
                self._slot(old[slot].views[0].x, old[slot].views[0].y)[0] = old[slot]
        free(old)
        return 0

    def drop_blank_tiles(self) -> cython.int:
        """Free the tiles in which nothing is left or has just changed. Call it between generations."""
        before: cython.size_t = self.count
        slot: cython.size_t
        for slot in range(self.slot_count):
            tile: cython.pointer[ByteTile] = self.slots[slot]
            if tile and not (has_cells(tile.live[0]) or has_cells(tile.live[1]) or has_cells(tile.changed)):
                free(tile)
                self.slots[slot] = cython.NULL
                self.count -= 1
                self._used_bytes -= self.tile_size
        if self.count < before:
            self._index(self.slot_count // 2 if self.slot_count > 8 * self.count + 16 else self.slot_count)
        return 0

    def blank(self, box: Box) -> View:
        """A view in which a box within one tile has no cells."""
        return View(cython.cast(cython.pointer[uint8_t], self._blank_row.start), box.west, box.north, 0)

    def bounds(self) -> Box:
        """The least box of the present generation."""
        box: Box = no_box()
        slot: cython.size_t
        for slot in range(self.slot_count):
            if self.slots[slot]:
                box = around(box, self.slots[slot].live[self.now])
        return box

    def has_room(self, size: uint64_t) -> cython.bint:
        return self._used_bytes + size <= self._reservation.max_size()

    def count_bytes(self, size: int64_t) -> cython.int:
        """Count so many more bytes, or fewer. Only `reserve_counted` collects, so a reader may call this."""
        if size > 0 and not self.has_room(size):
            self.store.kept_for.clear()  # what is kept for other patterns may have the room
            if not self.has_room(size):
                raise self.too_large()
        self._used_bytes += size
        return 0

    def reserve_counted(self, check: Check) -> cython.int:
        """Take the bytes that have been counted from the store's cap."""
        if not self._reservation.resize(self._used_bytes, check):
            raise self.too_large()
        return 0

    def too_large(self) -> MemoryLimitError:
        return MemoryLimitError(
            f"the pattern does not fit under the memory cap of {self.store.max_bytes / 2**20:g} MiB: "
            "under Larger than Life it takes over two bytes for each cell, and may have a quarter of the cap"
        )
