"""Noticing that the cells are as they once were, perhaps in another place."""

import cython
from cython.cimports.hashlife.core.box import Box, has_cells, moved
from cython.cimports.hashlife.core.buffer import Buffer
from cython.cimports.hashlife.core.long_range.tiles import MAX_PIECES, ByteTile, ByteTiles, Piece
from cython.cimports.hashlife.core.long_range.views import SLACK, Part, View, cell_at, copy_box, differences
from cython.cimports.libc.stdint import int64_t, uint8_t, uint32_t, uint64_t


class Recurrence:
    """Brent's method: one copy of the cells, which is replaced after ever longer waits, if there is room."""

    def __init__(self, tiles: ByteTiles) -> None:
        self._tiles, self._copy = tiles, Buffer()
        self._saved_at = self._part_count = 0

    def look(self, generation: uint64_t) -> tuple[int, int, int] | None:
        """The generations since the copy and the move right and down, if the cells have only moved."""
        bounds: Box = self._tiles.bounds()
        if self._part_count and has_cells(bounds):
            right: int64_t = bounds.west - self._bounds.west
            down: int64_t = bounds.north - self._bounds.north
            is_same_size = (
                bounds.east - self._bounds.east == right and bounds.south - self._bounds.south == down
            )
            if is_same_size and self._is_moved_by(right, down):
                return generation - self._saved_at, right, down
        if generation >= 2 * self._saved_at:
            self._save(generation, bounds)
        return None

    def _save(self, generation: uint64_t, bounds: Box) -> cython.int:
        tiles: ByteTiles = self._tiles
        size: cython.size_t = tiles.count * cython.sizeof(Part) + SLACK
        slot: cython.size_t
        box: Box
        tiles.count_bytes(-cython.cast(int64_t, self._copy.size))
        self._copy, self._part_count, self._last_different = Buffer(), 0, 0
        self._saved_at, self._bounds = generation, bounds
        for slot in range(tiles.slot_count):
            if tiles.slots[slot] and has_cells(tiles.slots[slot].live[tiles.now]):
                box = tiles.slots[slot].live[tiles.now]
                size += (box.east - box.west + 1) * (box.south - box.north + 1)
        if not tiles.has_room(4 * size):  # the pattern may need the rest
            return 0
        tiles.count_bytes(size)
        self._copy.reserve(size)
        self._copy.size = size
        parts: cython.pointer[Part] = cython.cast(cython.pointer[Part], self._copy.start)
        cells: cython.pointer[uint8_t] = cython.cast(cython.pointer[uint8_t], parts + tiles.count)
        for slot in range(tiles.slot_count):
            if tiles.slots[slot] and has_cells(tiles.slots[slot].live[tiles.now]):
                box = tiles.slots[slot].live[tiles.now]
                view: View = View(cells, box.west, box.north, box.east - box.west + 1)
                copy_box(tiles.slots[slot].views[tiles.now], view, box)
                parts[self._part_count].view, parts[self._part_count].box = view, box
                self._part_count += 1
                cells = cell_at(view, box.west, box.south + 1)
        self._population = _population(tiles)
        return 0

    def _is_moved_by(self, right: int64_t, down: int64_t) -> cython.bint:
        parts: cython.pointer[Part] = cython.cast(cython.pointer[Part], self._copy.start)
        for _ in range(self._part_count):  # from the part that differed last time, as the rest may be ash
            view: View = parts[self._last_different].view
            view.x, view.y = view.x + right, view.y + down
            if not self._holds(view, moved(parts[self._last_different].box, right, down)):
                return False
            self._last_different = (self._last_different + 1) % self._part_count
        return _population(self._tiles) == self._population

    def _holds(self, view: View, box: Box) -> cython.bint:
        """Whether the tiles have the same cells in this box as the view has."""
        pieces = cython.declare(Piece[MAX_PIECES])
        index: cython.int
        for index in range(self._tiles.pieces(box, pieces)):
            box = pieces[index].box
            tile: cython.pointer[ByteTile] = self._tiles.find(box.west, box.north)
            present: View = tile.views[self._tiles.now] if tile else self._tiles.blank(box)
            if has_cells(differences(view, present, box)):
                return False
        return True


def _population(tiles: ByteTiles) -> uint64_t:
    total: uint64_t = 0
    slot: cython.size_t
    x: int64_t
    y: int64_t
    for slot in range(tiles.slot_count):
        if tiles.slots[slot]:
            box: Box = tiles.slots[slot].live[tiles.now]
            for y in range(box.north, box.south + 1):
                row: cython.pointer[uint8_t] = cell_at(tiles.slots[slot].views[tiles.now], box.west, y)
                count: uint32_t = 0
                for x in range(box.east - box.west + 1):
                    count += row[x] != 0
                total += count
    return total
