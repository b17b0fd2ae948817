"""A small or crowded bounded grid, stepped a generation at a time with no tree in the way.

The cells lie on a sheet of leaf-sized tiles. The kernel makes one tile from the middle of four, so the next
generation goes to a second sheet that is set off by half a tile, and the one after that comes back.
"""

from collections.abc import Iterable

import cython
from cython.cimports.hashlife.core.buffer import Buffer
from cython.cimports.hashlife.core.kernel.circuit import Circuit
from cython.cimports.hashlife.core.kernel.wiring import Patch, Scratch
from cython.cimports.hashlife.core.store.arena import (
    LEAF_LEVEL,
    LEAF_SIDE,
    Id,
    Plane,
    depth_of,
    planes_of,
)
from cython.cimports.hashlife.core.store.store import Store
from cython.cimports.hashlife.core.store.virtual_memory import committed_memory
from cython.cimports.hashlife.core.tiles.board import JoinedEdge
from cython.cimports.hashlife.core.tree.builder import Builder
from cython.cimports.hashlife.core.tree.shifting import shift_in_build
from cython.cimports.hashlife.core.tree.tree import Tree
from cython.cimports.libc.stdint import int64_t, uint32_t, uint64_t
from cython.cimports.libc.string import memcmp, memcpy, memset

Pair = tuple[int, int]

TILES_PER_SLICE = 2**17  # some 10 ms of Life


def board_bytes(width: int, height: int, states: int) -> int:
    """The memory that a board of this size takes."""
    tiles = (width // LEAF_SIDE + 4) * (height // LEAF_SIDE + 4)
    return 3 * tiles * (states - 1).bit_length() * cython.sizeof(Plane)


class Board:
    """The cells of one grid.

    Positions inside are counted from the corner of sheet 0, which has a spare tile all round.
    """

    def __init__(
        self,
        tree: Tree,
        grid: tuple[int, int, int, int],
        edges: Iterable[tuple[Pair, Pair, Pair, Pair, int]],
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
        for sheet, circuit in enumerate(circuits):
            self._kernel, self._wirings[sheet] = circuit.kernel, cython.address(circuit.wiring)
        self._depth, self._max_state = self._wirings[0].depth, 1 + self._wirings[0].dying_states

        self._scratch = Buffer()
        self._scratch.reserve(cython.sizeof(Scratch))

        self._edges = Buffer()
        for (x, y), step, (source_x, source_y), source_step, length in edges:
            edge: cython.pointer[JoinedEdge] = cython.cast(
                cython.pointer[JoinedEdge], self._edges.extend(cython.sizeof(JoinedEdge))
            )
            edge.x, edge.y, (edge.step_x, edge.step_y) = x - origin_x, y - origin_y, step
            edge.source_x, edge.source_y = source_x - origin_x, source_y - origin_y
            (edge.source_step_x, edge.source_step_y), edge.length = source_step, length

        plane_count: cython.size_t = self._columns * self._rows * self._depth
        self._sheet_bytes = plane_count * cython.sizeof(Plane)
        self._memory = committed_memory(3 * self._sheet_bytes, self._sheet_bytes >= 2**20)
        self._sheets[0] = cython.cast(cython.pointer[Plane], self._memory.region.start)
        self._sheets[1], self._saved = self._sheets[0] + plane_count, self._sheets[0] + 2 * plane_count
        self._sheet = self._age = self._save_at = self.period = 0
        self._load(tree)

    def _load(self, tree: Tree) -> None:
        tree.store.readers.acquire_shared(None)
        try:
            for row in range(1, self._rows - 1):
                for column in range(1, self._columns - 1):
                    leaf: Id = tree.square_at(LEAF_LEVEL, self._first_column + column, self._first_row + row)
                    size: cython.size_t = depth_of(leaf) * cython.sizeof(Plane)
                    memcpy(self._tile(0, column, row), planes_of(tree.store.arena, leaf), size)
        finally:
            tree.store.readers.release_shared()

    def tree(self, store: Store) -> Tree:
        """The present generation as a tree."""

        def make() -> Tree:
            builder: Builder = Builder(store, 0, 1, self._max_state)
            column: int64_t
            row: int64_t
            for row in range(self._rows):
                for column in range(self._columns):
                    builder.place(column, row, self._tile(self._sheet, column, row))
            offset = self._sheet * LEAF_SIDE // 2
            right, down = self._first_column * LEAF_SIDE + offset, self._first_row * LEAF_SIDE + offset
            return shift_in_build(builder.finish(), right, down)

        return store.build(make)

    def run(self, generations: int) -> int:
        """The generations done in a short while: at most `generations`, and none after finding `period`."""
        cost = self._columns * self._rows * cython.cast(Circuit, self._circuits[0]).cost
        count: uint64_t = min(generations, TILES_PER_SLICE // cost + 1)
        with cython.nogil:
            count = self._run(count)
        return int(count)

    def _run(self, generations: uint64_t) -> uint64_t:
        done: uint64_t
        for done in range(generations):
            self._copy_edges()
            self._step()
            if not self._sheet and not self.period and self._recurs():
                return done + 1
        return generations

    def _recurs(self) -> cython.bint:
        """Whether the board is as it was when last saved.

        It is saved after ever longer waits (Brent's method).
        """
        self._age += 2
        if self._save_at and memcmp(self._sheets[0], self._saved, self._sheet_bytes) == 0:
            self.period = self._age
        elif self._age >= self._save_at:
            memcpy(self._saved, self._sheets[0], self._sheet_bytes)
            self._age, self._save_at = 0, 2 * self._age
        return self.period != 0

    def _tile(self, sheet: cython.int, column: int64_t, row: int64_t) -> cython.pointer[Plane]:
        return self._sheets[sheet] + (row * self._columns + column) * self._depth

    def _copy_edges(self) -> cython.void:
        """Copy each cell on a joined edge to where its neighbours across the join will look for it."""
        edges: cython.pointer[JoinedEdge] = cython.cast(cython.pointer[JoinedEdge], self._edges.start)
        offset: int64_t = self._sheet * LEAF_SIDE // 2
        number: cython.size_t
        index: int64_t
        plane: cython.int
        for number in range(self._edges.size // cython.sizeof(JoinedEdge)):
            edge: JoinedEdge = edges[number]
            for index in range(edge.length):
                x: uint64_t = edge.x + index * edge.step_x - offset
                y: uint64_t = edge.y + index * edge.step_y - offset
                source_x: uint64_t = edge.source_x + index * edge.source_step_x - offset
                source_y: uint64_t = edge.source_y + index * edge.source_step_y - offset
                source: cython.pointer[Plane] = self._tile(self._sheet, source_x >> 5, source_y >> 5)
                target: cython.pointer[Plane] = self._tile(self._sheet, x >> 5, y >> 5)
                for plane in range(self._depth):
                    bit: uint32_t = source[plane].rows[source_y & 31] >> (source_x & 31) & 1
                    target[plane].rows[y & 31] |= bit << (x & 31)

    def _step(self) -> cython.void:
        scratch = cython.cast(cython.pointer[Scratch], self._scratch.start)
        patch = cython.declare(Patch)
        depth: cython.int = self._depth
        patch.nw.depth = patch.ne.depth = patch.sw.depth = patch.se.depth = depth
        column: int64_t
        row: int64_t
        for row in range(self._rows - 1):
            for column in range(self._columns - 1):
                patch.nw.planes = self._tile(self._sheet, column, row)
                patch.sw.planes = self._tile(self._sheet, column, row + 1)
                patch.ne.planes, patch.se.planes = patch.nw.planes + depth, patch.sw.planes + depth
                target: cython.pointer[Plane] = self._tile(
                    1 - self._sheet, column + self._sheet, row + self._sheet
                )
                wiring = self._wirings[self._sheet]
                self._kernel(wiring, cython.address(patch), 1, 1, target, scratch)
                offset: int64_t = (1 + self._sheet) * LEAF_SIDE // 2
                self._clip(target, column * LEAF_SIDE + offset, row * LEAF_SIDE + offset)
        self._sheet = 1 - self._sheet
        if not self._sheet:  # the first row and column were not written, and may hold old copies of edges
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
