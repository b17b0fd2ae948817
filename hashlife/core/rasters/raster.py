"""A rectangle of a tree as one byte a pixel, at a cost that follows the pixels and not the population."""

import cython
from cython.cimports.hashlife.core.platform import scattered
from cython.cimports.hashlife.core.rasters.raster import STAMP_COUNT, STAMP_SIDE, Stamp
from cython.cimports.hashlife.core.rasters.sampling import block_sample, square_sample
from cython.cimports.hashlife.core.store.arena import (
    LEAF_LEVEL,
    LEAF_SIDE,
    Arena,
    Id,
    child,
    depth_of,
    occupied_row,
    rows_of,
)
from cython.cimports.hashlife.core.tree.measure import density, known_density
from cython.cimports.hashlife.core.tree.tree import Tree
from cython.cimports.libc.math import ldexp
from cython.cimports.libc.stdint import int64_t, uint8_t, uint32_t, uint64_t
from cython.cimports.libc.string import memcpy, memset

from hashlife._support.errors import LimitError
from hashlife._support.limits import MAX_RASTER_PIXELS

# COUNTS[scale][byte]: the byte's cells, added up in groups of 2^scale, one group to each byte of the word.
COUNTS = cython.declare(uint64_t[256][4])


def raster(tree: Tree, x: int, y: int, width: int, height: int, scale_log2: int) -> bytearray:
    """A byte for each block of 2^scale_log2 cells a side, row by row, from the block that holds (x, y).

    At scale 0 a pixel is the cell's state. Above that it is 255 times the density, rounded up.
    """
    return _painted(tree, x, y, width, height, scale_log2, is_sampling=False, prefers_odd=False)


def sampled_raster(
    tree: Tree, x: int, y: int, width: int, height: int, scale_log2: int, prefers_odd: bool
) -> bytearray:
    """As `raster`, but at any scale a pixel is the state of one cell in its block: see `sampling.py`."""
    return _painted(tree, x, y, width, height, scale_log2, is_sampling=True, prefers_odd=prefers_odd)


def _painted(
    tree: Tree,
    x: int,
    y: int,
    width: int,
    height: int,
    scale_log2: int,
    *,
    is_sampling: bool,
    prefers_odd: bool,
) -> bytearray:
    if max(width, 1) * max(height, 1) > MAX_RASTER_PIXELS:
        raise LimitError(f"an array or picture can have at most {MAX_RASTER_PIXELS:,} cells")
    if not width * height:
        return bytearray()
    pixels = bytearray(width * height)
    left, top = x >> scale_log2, (y - 1) >> scale_log2
    painter: _Painter = _Painter()
    painter.is_sampling, painter.prefers_odd = is_sampling, prefers_odd
    painter.arena, painter.pixels = tree.store.arena, pixels
    painter.width, painter.height = width, height
    painter.scale_log2 = min(scale_log2, tree.level + 1000)  # from there on, all looks alike

    # Squares of this level are the tree's quarters, or so large that four of them cover the picture.
    level: cython.int = min(max(scale_log2 + max(width, height).bit_length(), LEAF_LEVEL), tree.level - 1)
    side_log2 = max(level - scale_log2, 0)
    half = 1 << cython.cast(object, tree.level - 1 - level)
    columns = range(max(left >> side_log2, -half), min(((left + width - 1) >> side_log2) + 1, half))
    rows = range(max(top >> side_log2, -half), min(((top + height - 1) >> side_log2) + 1, half))
    tree.store.readers.acquire_shared(None)
    try:
        for row in rows:
            for column in columns:
                square: Id = tree.square_at(level, column, row)
                square_x: int64_t = (column << side_log2) - left
                square_y: int64_t = (row << side_log2) - top
                with cython.nogil:
                    painter.paint(square, level, square_x, square_y)
    finally:
        tree.store.readers.release_shared()
    return pixels


class _Painter:
    """One picture, while it is being painted. The caller is inside the store's `readers`."""

    def paint(self, square: Id, level: cython.int, x: int64_t, y: int64_t) -> cython.int:
        """Paint a square whose north-west pixel is (x, y)."""
        side_log2: cython.int = level - self.scale_log2
        side: int64_t = cython.cast(int64_t, 1) << max(side_log2, 0)
        if not square or x >= self.width or y >= self.height or x + side <= 0 or y + side <= 0:
            return 0
        if side == 1 and self.is_sampling:
            self.pixels[y * self.width + x] = self._sample(square, level)
            return 0
        if side == 1:
            share: cython.double = density(self.arena, square, level)
            self.pixels[y * self.width + x] = max(_shade(ldexp(share, 2 * side_log2)), 1)
            return 0
        inside: cython.bint = x >= 0 and y >= 0 and x + side <= self.width and y + side <= self.height
        position: cython.int
        if side == STAMP_SIDE and inside and self._copy_stamp(square, x, y):
            return 0
        if level == LEAF_LEVEL:
            self._paint_leaf(square, x, y)
        elif side == 2 and inside and not self.is_sampling:
            if not known_density(self.arena, square):
                density(self.arena, square, level)
            for position in range(4):
                share = known_density(self.arena, child(self.arena, square, position))
                self.pixels[(y + (position >> 1)) * self.width + x + (position & 1)] = _shade(share)
        else:
            for position in range(4):
                part: Id = child(self.arena, square, position)
                if part:
                    self.paint(
                        part, level - 1, x + side // 2 * (position & 1), y + side // 2 * (position >> 1)
                    )
        return 0

    def _sample(self, square: Id, level: cython.int) -> cython.int:
        """The state for a square that is one pixel. The way down to it may be long, so it is noted."""
        slot: uint32_t = _slot_of(square)
        if self._sampled_squares[slot] != square:
            density(self.arena, square, level)
            self._sampled_squares[slot] = square
            self._samples[slot] = square_sample(self.arena, square, level, self.prefers_odd)
        return self._samples[slot]

    def _copy_stamp(self, square: Id, x: int64_t, y: int64_t) -> cython.bint:
        """Whether a square's pixels were copied from where it was painted before.

        If not, this place is noted.
        """
        stamp: cython.pointer[Stamp] = self._stamps + _slot_of(square)
        target: cython.pointer[uint8_t] = self.pixels + y * self.width + x
        row: cython.int
        if stamp.square != square:
            stamp.square, stamp.pixels = square, target
            return False
        for row in range(STAMP_SIDE):
            memcpy(target + row * self.width, stamp.pixels + row * self.width, STAMP_SIDE)
        return True

    def _paint_leaf(self, leaf: Id, x: int64_t, y: int64_t) -> cython.void:
        shades = cython.declare(uint8_t[1032])  # 32 bytes to a row, and room for the last word written
        side: cython.int = LEAF_SIDE >> self.scale_log2
        if not self.scale_log2:
            _spread_states(self.arena, leaf, shades)
        elif self.is_sampling:
            self._sample_leaf(leaf, shades)
        else:
            self._shade_leaf(leaf, shades)
        first: int64_t = max(-x, 0)
        count: int64_t = min(side, self.width - x) - first
        row: int64_t
        for row in range(max(-y, 0), min(side, self.height - y)):
            memcpy(self.pixels + (y + row) * self.width + x + first, shades + row * LEAF_SIDE + first, count)

    def _sample_leaf(self, leaf: Id, states: cython.pointer[uint8_t]) -> cython.void:
        scale: cython.int = self.scale_log2
        row: cython.int
        column: cython.int
        for row in range(LEAF_SIDE >> scale):
            for column in range(LEAF_SIDE >> scale):
                states[row * LEAF_SIDE + column] = block_sample(
                    self.arena, leaf, column << scale, row << scale, 1 << scale, self.prefers_odd
                )

    def _shade_leaf(self, leaf: Id, shades: cython.pointer[uint8_t]) -> cython.void:
        scale: cython.int = min(self.scale_log2, 3)
        sums = cython.declare(uint64_t[4])
        row: cython.int
        line: cython.int
        piece: cython.int
        for row in range(LEAF_SIDE >> scale):
            memset(sums, 0, cython.sizeof(sums))
            for line in range(row << scale, (row + 1) << scale):
                cells: uint32_t = occupied_row(self.arena, leaf, line)
                for piece in range(4):
                    sums[piece] += COUNTS[scale][cells >> 8 * piece & 255]
            for piece in range(4):
                if self.scale_log2 == scale:
                    # For a count c of A cells, 255 c / A rounded up is 256 c / A, less one if c is A.
                    full: uint64_t = sums[piece] >> 2 * scale & COUNTS[0][255]
                    sums[piece] = (sums[piece] << 8 - 2 * scale) - full
                memcpy(shades + row * LEAF_SIDE + piece * (8 >> scale), sums + piece, 8)
        if self.scale_log2 > scale:  # these are 4×4 counts, to be added in fours
            for piece in range(4):
                counts: cython.pointer[uint8_t] = shades + (piece >> 1) * 2 * LEAF_SIDE + (piece & 1) * 2
                total: cython.int = counts[0] + counts[1] + counts[LEAF_SIDE] + counts[LEAF_SIDE + 1]
                shades[(piece >> 1) * LEAF_SIDE + (piece & 1)] = min(total, 255)


def _slot_of(square: Id) -> uint32_t:
    return (scattered(square) >> 20) % STAMP_COUNT


def _shade(share: cython.double) -> uint8_t:
    whole: cython.int = cython.cast(cython.int, 255 * share)
    return whole + (whole < 255 * share)


def _spread_states(arena: cython.pointer[Arena], leaf: Id, shades: cython.pointer[uint8_t]) -> cython.void:
    row: cython.int
    piece: cython.int
    plane: cython.int
    for row in range(LEAF_SIDE):
        for piece in range(4):
            states: uint64_t = 0
            for plane in range(depth_of(leaf)):
                states |= COUNTS[0][rows_of(arena, leaf, plane)[row] >> 8 * piece & 255] << plane
            memcpy(shades + row * LEAF_SIDE + 8 * piece, cython.address(states), 8)


def _fill_counts() -> cython.void:
    scale: cython.int
    byte: cython.int
    bit: cython.int
    for scale in range(4):
        for byte in range(256):
            for bit in range(8):
                cython.cast(cython.p_uchar, COUNTS[scale] + byte)[bit >> scale] += byte >> bit & 1


_fill_counts()
