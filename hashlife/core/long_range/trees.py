"""From a tree to tiles of bytes, and back."""

import cython
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.hashlife.core.box import Box, around, has_cells, no_box, square_box
from cython.cimports.hashlife.core.cells.builder import Builder
from cython.cimports.hashlife.core.kernel.byte_cells.layout import as_bytes, lowest_bits
from cython.cimports.hashlife.core.long_range.tiles import ByteTile, ByteTiles
from cython.cimports.hashlife.core.long_range.views import View, cell_at, differences, set_word, word_at
from cython.cimports.hashlife.core.store.arena import (
    LEAF_LEVEL,
    LEAF_SIDE,
    MAX_PLANES,
    BigInt,
    Id,
    Plane,
    child,
    depth_of,
    planes_of,
)
from cython.cimports.hashlife.core.tree.combining import combine_in_build
from cython.cimports.hashlife.core.tree.tree import Tree
from cython.cimports.libc.stdint import int64_t, uint8_t, uint32_t, uint64_t

from hashlife._support.cancelling import Check
from hashlife.core.long_range.axis import BLOCK_LEVEL, Axis
from hashlife.core.tree.tree import empty_tree
from hashlife.rules import Grid

MIN_SIDE = 128
TURNS_PER_CHECK = cython.declare(uint64_t, 4096)


class Layout:
    """The cells of a tree that is not empty, laid on `tiles`. Raises MemoryLimitError.

    Each leaf lies within one tile. `parity` is 1 if the tiles' cell (0, 0) is an odd triangle.
    """

    def __init__(self, tree: Tree, grid: Grid | None, reach: int, states: int, check: Check) -> None:
        side = max(1 << (4 * reach - 1).bit_length(), MIN_SIDE)
        self.tiles, self._states, self._check = ByteTiles(tree.store, side), states, check
        x, y, width, height = (grid.x, grid.y, grid.width, grid.height) if grid else tree.bounds
        tree.store.readers.acquire_shared(check)
        try:
            squares = self._blocks(tree)
            self._across = Axis([square[0] >> BLOCK_LEVEL for square in squares], 0, _padding(x, width, side))
            self._down = Axis(
                [square[1] >> BLOCK_LEVEL for square in squares], 1, _padding(y - 1, height, side)
            )
            for west, north, level, square in squares:
                right = self._across.offset_of_block(west >> BLOCK_LEVEL)
                down = self._down.offset_of_block(north >> BLOCK_LEVEL)
                self._lay(square, level, west - right, north + 1 - down)
        finally:
            tree.store.readers.release_shared()
        self.tiles.reserve_counted(check)

        self.parity = 1
        if grid:  # which is too small to have a stretch that is shortened
            x, y = x - right, y - down
            self.tiles.grid, self.tiles.wraps = Box(x, y, x + width - 1, y + height - 1), grid.kind == "torus"
            self.parity = x + y & 1
        slot: cython.size_t
        for slot in range(self.tiles.slot_count):
            tile: cython.pointer[ByteTile] = self.tiles.slots[slot]
            if tile:
                tile.live[0] = differences(tile.views[0], self.tiles.blank(tile.live[0]), tile.live[0])

    def close(self) -> None:
        """Let go of the tiles. Nothing may be asked of it afterwards."""
        self.tiles = None

    def _blocks(self, tree: Tree) -> list[tuple[int, int, int, int]]:
        """The x, y - 1, level and id of squares that hold all the cells, and that each lie within a block."""
        x, y, width, height = tree.bounds
        level = min(max(max(width, height).bit_length(), LEAF_LEVEL), tree.level - 1)
        places = [
            (column, row, tree.square_at(level, column, row))
            for row in range(y - 1 >> level, (y + height - 2 >> level) + 1)
            for column in range(x >> level, (x + width - 1 >> level) + 1)
        ]
        while level > BLOCK_LEVEL:
            level -= 1
            places = [
                (
                    2 * column + (position & 1),
                    2 * row + (position >> 1),
                    child(tree.store.arena, square, position),
                )
                for column, row, square in places
                for position in range(4)
                if child(tree.store.arena, square, position)
            ]
            if not self.tiles.has_room(len(places) * self.tiles.tile_size):
                raise self.tiles.too_large()
            self._heed()
        return [(column << level, row << level, level, square) for column, row, square in places if square]

    def _lay(self, square: Id, level: cython.int, x: int64_t, y: int64_t) -> cython.int:
        """Put a square's cells on the tiles, with its corner at their (x, y)."""
        position: cython.int
        if square and level == LEAF_LEVEL:
            tile: cython.pointer[ByteTile] = self.tiles.tile_at(x, y)
            _unpack(planes_of(self.tiles.store.arena, square), depth_of(square), tile.views[0], x, y)
            tile.live[0] = around(tile.live[0], square_box(x, y, LEAF_SIDE))
            self._heed()
        elif square:
            half: int64_t = cython.cast(int64_t, 1) << level - 1
            for position in range(4):
                part: Id = child(self.tiles.store.arena, square, position)
                self._lay(part, level - 1, x + half * (position & 1), y + half * (position >> 1))
        return 0

    def tree(self) -> Tree:
        """The tree of the tiles' present generation."""
        groups: dict[tuple[int, int], list[object]] = {}
        slot: cython.size_t
        for slot in range(self.tiles.slot_count):
            tile: cython.pointer[ByteTile] = self.tiles.slots[slot]
            if tile and has_cells(tile.live[self.tiles.now]):
                offsets = self._across.offset_at(tile.views[0].x), self._down.offset_at(tile.views[0].y)
                groups.setdefault(offsets, []).append(slot)

        def make() -> Tree:
            trees = [self._build(slots, right, down) for (right, down), slots in groups.items()]
            whole: Tree = trees.pop() if trees else empty_tree(self.tiles.store)
            for part in trees:
                whole = combine_in_build(whole, "|", part)
            return whole

        return self.tiles.store.build(make, self._check)

    def _build(self, slots: list[object], right: BigInt, down: BigInt) -> Tree:
        """The tree of the tiles in these slots, moved by so much. Call it inside a build."""
        planes = cython.declare(Plane[MAX_PLANES])
        slot: cython.size_t
        column: int64_t
        row: int64_t
        box: Box = no_box()
        for slot in slots:
            box = around(box, self.tiles.slots[slot].live[self.tiles.now])
        # Moving a tree by whole squares costs nothing, so the builder starts at the corner of a large one.
        side = 1 << max(int(max(box.east - box.west, box.south - box.north)).bit_length(), LEAF_LEVEL)
        left: int64_t = box.west - (right + box.west) % side
        top: int64_t = box.north - (box.north + down - 1) % side
        builder: Builder = Builder(self.tiles.store, left + right, top + down, self._states - 1)
        for slot in slots:
            view: View = self.tiles.slots[slot].views[self.tiles.now]
            box = self.tiles.slots[slot].live[self.tiles.now]
            for row in range((box.north - top) // LEAF_SIDE, (box.south - top) // LEAF_SIDE + 1):
                for column in range((box.west - left) // LEAF_SIDE, (box.east - left) // LEAF_SIDE + 1):
                    if _pack(view, left + column * LEAF_SIDE, top + row * LEAF_SIDE, planes, builder.depth):
                        builder.place(column, row, planes)
                    self._heed()
        return builder.finish()

    def _heed(self) -> cython.int:
        """Let the caller interrupt, now and then."""
        self._turn_count += 1
        if self._turn_count % TURNS_PER_CHECK == 0:
            PyErr_CheckSignals()
            if self._check is not None:
                self._check()
        return 0


def _padding(start: int, length: int, side: int) -> int:
    """The move, in whole leaves, that best centres a stretch on as few tiles as will hold it."""
    return (-length % side // 2 - start + LEAF_SIDE // 2) % side // LEAF_SIDE * LEAF_SIDE


def _unpack(
    planes: cython.pointer[Plane], depth: cython.int, view: View, x: int64_t, y: int64_t
) -> cython.void:
    """Write a leaf's cells with their corner at (x, y)."""
    row: cython.int
    eighth: cython.int
    plane: cython.int
    for row in range(LEAF_SIDE):
        for eighth in range(LEAF_SIDE // 8):
            word: uint64_t = 0
            for plane in range(depth):
                word |= as_bytes(planes[plane].rows[row] >> 8 * eighth) << plane
            set_word(cell_at(view, x + 8 * eighth, y + row), word)


def _pack(
    view: View, x: int64_t, y: int64_t, planes: cython.pointer[Plane], depth: cython.int
) -> cython.bint:
    """Copy out the leaf with its corner at (x, y), and say whether it has cells."""
    occupied: uint32_t = 0
    row: cython.int
    eighth: cython.int
    plane: cython.int
    for plane in range(depth):
        for row in range(LEAF_SIDE):
            cells: cython.pointer[uint8_t] = cell_at(view, x, y + row)
            bits: uint32_t = 0
            for eighth in range(LEAF_SIDE // 8):
                bits |= lowest_bits(word_at(cells + 8 * eighth) >> plane) << 8 * eighth
            planes[plane].rows[row] = bits
            occupied |= bits
    return occupied != 0
