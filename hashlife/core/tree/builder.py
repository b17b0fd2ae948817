"""From cells in any order to a tree, at a cost that follows the cells and not the area."""

import cython
from cython.cimports.hashlife.core.buffer import Buffer
from cython.cimports.hashlife.core.store.arena import (
    LEAF_LEVEL,
    LEAF_SIDE,
    MAX_PLANES,
    NO_ID,
    Id,
    Plane,
    quad,
    rows_of,
)
from cython.cimports.hashlife.core.store.lock import yield_gil
from cython.cimports.hashlife.core.store.store import Store
from cython.cimports.hashlife.core.tree.builder import PlacedLeaf
from cython.cimports.hashlife.core.tree.hash_map import HashMap
from cython.cimports.hashlife.core.tree.shifting import shift_in_build
from cython.cimports.hashlife.core.tree.tree import Tree, minimal_tree
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.libc.string import memcpy, memset

# Open tiles become leaves when a new row of tiles starts, as rows mostly come in order; or when they must.
FEW_OPEN_TILES = cython.declare(cython.size_t, 2**10)
MAX_OPEN_TILES = cython.declare(cython.size_t, 2**15)


class Builder:
    """Cells on their way to a tree, within one build.

    Its (`left`, `top`), under 32 each way, is the plane's (x, y). That offset puts its tiles where the tree's
    leaves will be. Positions are below 2^63.
    """

    def __init__(self, store: Store, x: int, y: int, max_state: int) -> None:
        self._store = store
        self.depth = max(max_state.bit_length(), 1)
        self.left, self.top = x % LEAF_SIDE, (y - 1) % LEAF_SIDE
        self._x, self._y = x - self.left, y - 1 - self.top
        self._tiles = Buffer()
        self._planes = Buffer()  # of the open tiles, which follow the sealed ones
        self._open_tiles = HashMap(2**30)
        self._sealed_count = self._last_row = self._extent = 0
        self._last_tile = self._last_column = 0  # of the last look-up

    def paint(self, column: uint64_t, y: uint64_t, cells: uint32_t, state: cython.int) -> cython.int:
        """Give a state to some of the 32 cells from (32 × column, y), which are dead or have that state."""
        tile: uint32_t = self._open_tile(column, y // LEAF_SIDE)
        planes: cython.pointer[Plane] = cython.cast(cython.pointer[Plane], self._planes.start)
        planes += tile * self.depth
        while state:
            planes.rows[y % LEAF_SIDE] |= cells * (state & 1)
            planes, state = planes + 1, state >> 1
        return 0

    def paint_run(self, x: uint64_t, y: uint64_t, length: uint64_t, state: cython.int) -> cython.int:
        while length:
            piece: uint64_t = min(length, LEAF_SIDE - x % LEAF_SIDE)
            cells: uint64_t = ((cython.cast(uint64_t, 1) << piece) - 1) << x % LEAF_SIDE
            self.paint(x // LEAF_SIDE, y, cython.cast(uint32_t, cells), state)
            x, length = x + piece, length - piece
        return 0

    def place(self, column: uint64_t, row: uint64_t, planes: cython.pointer[Plane]) -> cython.int:
        """Set a whole tile that has not been painted."""
        size: cython.size_t = self.depth * cython.sizeof(Plane)
        tile: uint32_t = self._open_tile(column, row)
        memcpy(self._planes.start + tile * size, planes, size)
        return 0

    def _open_tile(self, column: uint64_t, row: uint64_t) -> uint32_t:
        """The number of the open tile at this place, which is opened if need be."""
        # Each row of a dense pattern visits its tiles in the order in which the first row opened them.
        tiles: cython.pointer[PlacedLeaf] = cython.cast(cython.pointer[PlacedLeaf], self._tiles.start)
        tile: cython.size_t = self._last_tile + (column - self._last_column)
        index: cython.size_t = self._sealed_count + tile
        if tile >= self._open_tiles.count or tiles[index].column != column or tiles[index].row != row:
            tile = self._look_up_tile(column, row)
            self._last_tile, self._last_column = tile, column
        return tile

    def _look_up_tile(self, column: uint64_t, row: uint64_t) -> uint32_t:
        key = quad(cython.cast(Id, column), column >> 32, cython.cast(Id, row), row >> 32)
        tile: uint32_t = self._open_tiles.get(key)
        if tile != NO_ID:
            return tile
        if self._open_tiles.count >= (MAX_OPEN_TILES if row == self._last_row else FEW_OPEN_TILES):
            self._seal()
        self._last_row = row
        self._extent |= column | row
        size: cython.size_t = self.depth * cython.sizeof(Plane)
        memset(self._planes.extend(size), 0, size)
        cython.cast(cython.pointer[PlacedLeaf], self._tiles.extend(cython.sizeof(PlacedLeaf)))[0] = (
            PlacedLeaf(column, row, 0)
        )
        tile = self._open_tiles.count
        self._open_tiles.put(key, tile)
        return tile

    def _seal(self) -> cython.int:
        tiles: cython.pointer[PlacedLeaf] = cython.cast(cython.pointer[PlacedLeaf], self._tiles.start)
        planes: cython.pointer[Plane] = cython.cast(cython.pointer[Plane], self._planes.start)
        index: cython.size_t
        for index in range(self._open_tiles.count):
            tiles[self._sealed_count + index].leaf = self._store.leaf(planes + index * self.depth, self.depth)
        self._sealed_count += self._open_tiles.count
        self._open_tiles.clear()
        self._planes.size = 0
        return yield_gil()

    def finish(self) -> Tree:
        """The tree of all that was painted."""
        self._seal()
        bits: cython.int = int(self._extent).bit_length()
        tiles: cython.pointer[PlacedLeaf] = cython.cast(cython.pointer[PlacedLeaf], self._tiles.start)
        root: Id = self._store.join(quad(0, 0, 0, self._assemble(tiles, self._sealed_count, bits - 1)))
        return shift_in_build(minimal_tree(self._store, root, LEAF_LEVEL + bits + 1), self._x, self._y)

    def _assemble(self, tiles: cython.pointer[PlacedLeaf], count: cython.size_t, bit: cython.int) -> Id:
        """The square of these tiles, whose positions differ in no bit above `bit`."""
        if not count:
            return 0
        if bit < 0:
            return tiles.leaf if count == 1 else self._overlay(tiles, count)
        mask: uint64_t = cython.cast(uint64_t, 1) << bit
        sw_start: cython.size_t = _partition(tiles, count, 0, mask)
        ne_start: cython.size_t = _partition(tiles, sw_start, mask, 0)
        se_start: cython.size_t = sw_start + _partition(tiles + sw_start, count - sw_start, mask, 0)
        nw: Id = self._assemble(tiles, ne_start, bit - 1)
        ne: Id = self._assemble(tiles + ne_start, sw_start - ne_start, bit - 1)
        sw: Id = self._assemble(tiles + sw_start, se_start - sw_start, bit - 1)
        se: Id = self._assemble(tiles + se_start, count - se_start, bit - 1)
        return self._store.join(quad(nw, ne, sw, se))

    def _overlay(self, tiles: cython.pointer[PlacedLeaf], count: cython.size_t) -> Id:
        """One leaf from a tile that was opened again after it had been sealed."""
        planes = cython.declare(Plane[MAX_PLANES])
        index: cython.size_t
        plane: cython.int
        row: cython.int
        memset(planes, 0, cython.sizeof(planes))
        for index in range(count):
            for plane in range(self.depth):
                for row in range(LEAF_SIDE):
                    planes[plane].rows[row] |= rows_of(self._store.arena, tiles[index].leaf, plane)[row]
        return self._store.leaf(planes, self.depth)


def _partition(
    tiles: cython.pointer[PlacedLeaf], count: cython.size_t, column_mask: uint64_t, row_mask: uint64_t
) -> cython.size_t:
    """How many tiles have no masked bit. They are moved to the front."""
    front: cython.size_t = 0
    index: cython.size_t
    for index in range(count):
        if not (tiles[index].column & column_mask | tiles[index].row & row_mask):
            tiles[front], tiles[index] = tiles[index], tiles[front]
            front += 1
    return front
