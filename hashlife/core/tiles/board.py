"""A small or crowded bounded grid, stepped a generation at a time with no tree in the way.

The cells lie on a sheet of leaf-sized tiles. The kernel makes one tile from the middle of four, so the next
generation goes to a second sheet that is set off by half a tile, and the one after that comes back.
"""

from collections.abc import Iterable

import cython
from cython.cimports.hashlife.core.buffer import Buffer
from cython.cimports.hashlife.core.kernel.circuit import Circuit
from cython.cimports.hashlife.core.store.arena import (
    LEAF_LEVEL,
    LEAF_SIDE,
    Arena,
    Id,
    Plane,
    depth_of,
    leaf_id,
    planes_of,
    quad,
)
from cython.cimports.hashlife.core.store.store import Store
from cython.cimports.hashlife.core.store.virtual_memory import Pages
from cython.cimports.hashlife.core.tiles.board import Seam
from cython.cimports.hashlife.core.tree.canvas import Canvas
from cython.cimports.hashlife.core.tree.shifting import moved
from cython.cimports.hashlife.core.tree.tree import Tree
from cython.cimports.libc.stdint import int64_t, uint32_t, uint64_t
from cython.cimports.libc.string import memcmp, memcpy, memset

Pair = tuple[int, int]

TILES_PER_SLICE = 2**17  # some 10 ms of Life


def board_bytes(width: int, height: int, states: int) -> int:
    tiles = (width // LEAF_SIDE + 4) * (height // LEAF_SIDE + 4)
    return 3 * tiles * (states - 1).bit_length() * cython.sizeof(Plane)


class Board:
    """Positions inside are counted from the corner of sheet 0, which has a spare tile all round."""

    def __init__(
        self,
        tree: Tree,
        grid: tuple[int, int, int, int],
        seams: Iterable[tuple[Pair, Pair, Pair, Pair, int]],
        circuits: tuple[Circuit, Circuit],
    ) -> None:
        """`grid` is x, y, width and height. `circuits` are for the first generation and the second."""
        x, y, width, height = grid
        self._first_column, self._first_row = (x >> LEAF_LEVEL) - 1, ((y - 1) >> LEAF_LEVEL) - 1
        origin_x, origin_y = self._first_column * LEAF_SIDE, self._first_row * LEAF_SIDE + 1
        self._left, self._top = x - origin_x, y - origin_y
        self._right, self._bottom = self._left + width, self._top + height
        self._columns, self._rows = (self._right - 1) // LEAF_SIDE + 2, (self._bottom - 1) // LEAF_SIDE + 2

        self._circuits = circuits
        circuit: Circuit
        for parity, circuit in enumerate(circuits):
            self._kernel, self._wirings[parity] = circuit.kernel, cython.address(circuit.wiring)
        self._depth = self._wirings[0].depth

        self._seams = Buffer()
        for (x, y), step, (source_x, source_y), source_step, length in seams:
            seam: cython.pointer[Seam] = cython.cast(
                cython.pointer[Seam], self._seams.extend(cython.sizeof(Seam))
            )
            seam.x, seam.y, (seam.step_x, seam.step_y) = x - origin_x, y - origin_y, step
            seam.source_x, seam.source_y = source_x - origin_x, source_y - origin_y
            (seam.source_step_x, seam.source_step_y), seam.length = source_step, length

        plane_count: cython.size_t = self._columns * self._rows * self._depth
        self._sheet_bytes = plane_count * cython.sizeof(Plane)
        self._pages = Pages(3 * self._sheet_bytes, self._sheet_bytes >= 2**20)
        self._sheets[0] = cython.cast(cython.pointer[Plane], self._pages.start)
        self._sheets[1], self._saved = self._sheets[0] + plane_count, self._sheets[0] + 2 * plane_count
        self._parity = self._age = self._patience = self.period = 0
        self._load(tree)

    def _load(self, tree: Tree) -> None:
        tree.store.readers.share(None)
        try:
            for row in range(1, self._rows - 1):
                for column in range(1, self._columns - 1):
                    leaf: Id = tree.square_at(LEAF_LEVEL, self._first_column + column, self._first_row + row)
                    size: cython.size_t = depth_of(leaf) * cython.sizeof(Plane)
                    memcpy(self._tile(0, column, row), planes_of(tree.store.arena, leaf), size)
        finally:
            tree.store.readers.leave()

    def tree(self, store: Store) -> Tree:
        def make() -> Tree:
            canvas: Canvas = Canvas(store, 0, 1, self._wirings[0].states - 1)
            column: int64_t
            row: int64_t
            for row in range(self._rows):
                for column in range(self._columns):
                    canvas.place(column, row, self._tile(self._parity, column, row))
            offset = self._parity * LEAF_SIDE // 2
            right, down = self._first_column * LEAF_SIDE + offset, self._first_row * LEAF_SIDE + offset
            return moved(canvas.finish(), right, down)

        return store.build(make)

    def run(self, generations: int) -> int:
        """Advance for a short while, by at most `generations`, and say how far. Stops on finding `period`."""
        cost = self._columns * self._rows * cython.cast(Circuit, self._circuits[0]).cost
        count: uint64_t = min(generations, TILES_PER_SLICE // cost + 1)
        with cython.nogil:
            count = self._run(count)
        return int(count)

    def _run(self, generations: uint64_t) -> uint64_t:
        done: uint64_t
        for done in range(generations):
            self._sew()
            self._step()
            if not self._parity and not self.period and self._recurs():
                return done + 1
        return generations

    def _recurs(self) -> cython.bint:
        """Brent's method: compare with one saved state, which is replaced after ever longer waits."""
        self._age += 2
        if self._patience and memcmp(self._sheets[0], self._saved, self._sheet_bytes) == 0:
            self.period = self._age
        elif self._age >= self._patience:
            memcpy(self._saved, self._sheets[0], self._sheet_bytes)
            self._age, self._patience = 0, 2 * self._age
        return self.period != 0

    def _tile(self, parity: cython.int, column: int64_t, row: int64_t) -> cython.pointer[Plane]:
        return self._sheets[parity] + (row * self._columns + column) * self._depth

    def _sew(self) -> cython.void:
        """Copy each cell on a joined edge to where its neighbours across the join will look for it."""
        seams: cython.pointer[Seam] = cython.cast(cython.pointer[Seam], self._seams.start)
        offset: int64_t = self._parity * LEAF_SIDE // 2
        number: cython.size_t
        index: int64_t
        plane: cython.int
        for number in range(self._seams.size // cython.sizeof(Seam)):
            seam: Seam = seams[number]
            for index in range(seam.length):
                x: uint64_t = seam.x + index * seam.step_x - offset
                y: uint64_t = seam.y + index * seam.step_y - offset
                source_x: uint64_t = seam.source_x + index * seam.source_step_x - offset
                source_y: uint64_t = seam.source_y + index * seam.source_step_y - offset
                source: cython.pointer[Plane] = self._tile(self._parity, source_x >> 5, source_y >> 5)
                target: cython.pointer[Plane] = self._tile(self._parity, x >> 5, y >> 5)
                for plane in range(self._depth):
                    bit: uint32_t = source[plane].rows[source_y & 31] >> (source_x & 31) & 1
                    target[plane].rows[y & 31] |= bit << (x & 31)

    def _step(self) -> cython.void:
        sheet = cython.declare(Arena)  # the kernel reads tiles as it would leaves
        sheet.planes = self._sheets[self._parity]
        depth: cython.int = self._depth
        column: int64_t
        row: int64_t
        for row in range(self._rows - 1):
            for column in range(self._columns - 1):
                north: uint64_t = (row * self._columns + column) * depth
                south: uint64_t = north + self._columns * depth
                tiles = quad(
                    leaf_id(north, depth),
                    leaf_id(north + depth, depth),
                    leaf_id(south, depth),
                    leaf_id(south + depth, depth),
                )
                target: cython.pointer[Plane] = self._tile(
                    1 - self._parity, column + self._parity, row + self._parity
                )
                wiring = self._wirings[self._parity]
                self._kernel(wiring, cython.address(sheet), cython.address(tiles), 1, 1, target)
                offset: int64_t = (1 + self._parity) * LEAF_SIDE // 2
                self._clip(target, column * LEAF_SIDE + offset, row * LEAF_SIDE + offset)
        self._parity = 1 - self._parity
        if not self._parity:  # the first row and column were not written, and may hold old seams
            memset(self._sheets[0], 0, self._columns * depth * cython.sizeof(Plane))
            for row in range(self._rows):
                memset(self._tile(0, 0, row), 0, depth * cython.sizeof(Plane))

    def _clip(self, tile: cython.pointer[Plane], x: int64_t, y: int64_t) -> cython.void:
        """Clear whatever a tile with its corner at (x, y) has outside the grid."""
        first: int64_t = min(max(self._left - x, 0), LEAF_SIDE)
        end: int64_t = min(max(self._right - x, 0), LEAF_SIDE)
        top: cython.int = max(self._top - y, 0)
        bottom: cython.int = min(self._bottom - y, LEAF_SIDE)
        if first == top == 0 and end == bottom == LEAF_SIDE:
            return
        columns: uint32_t = (cython.cast(uint64_t, 1) << end) - (cython.cast(uint64_t, 1) << first)
        plane: cython.int
        row: cython.int
        for plane in range(self._depth):
            for row in range(LEAF_SIDE):
                tile[plane].rows[row] &= columns * ((row >= top) & (row < bottom))
