"""Scanning a tree for its gliders, and for boxes round all its other cells.

The plane is cut into *zones*, which are squares about as wide as an epoch is long, and each gets one box.
Whatever lies in a box counts as a source, glider or not, so the scan skips every square that its zone's box
already covers. Summaries of squares are remembered from one scan to the next, and give most boxes at once. So
the cost follows the gliders and the new squares.
"""

import cython
from cython.cimports.hashlife.core.box import Box, around, covers, has_cells, moved, no_box
from cython.cimports.hashlife.core.buffer import Buffer
from cython.cimports.hashlife.core.platform import scattered
from cython.cimports.hashlife.core.store.arena import LEAF_LEVEL, LEAF_SIDE, Arena, Id, child
from cython.cimports.hashlife.core.store.store import Store
from cython.cimports.hashlife.core.streams.gliders import Glider, swept_box
from cython.cimports.hashlife.core.streams.heeding import heed
from cython.cimports.hashlife.core.streams.leaves import (
    RIM,
    Contents,
    RimmedLeaf,
    add_to_rimmed,
    leaf_bounds,
    sort_cells,
    sort_inner_cells,
)
from cython.cimports.hashlife.core.streams.scan import Summary
from cython.cimports.hashlife.core.tree.tree import Tree
from cython.cimports.libc.stdint import int64_t, uint64_t
from cython.cimports.libc.string import memset

from hashlife._support.cancelling import Check

MAX_SUMMARIES = 2**16
SUMMARIES_SHARE = 32  # they take at most one part in so many of the cap


class Scanner:
    """The scans of one store's trees. After each, `gliders` and `sources` are arrays of Glider and of Box."""

    def __init__(self, store: Store) -> None:
        self._store, self._arena = store, store.arena
        self.gliders, self.sources, self._summaries = Buffer(), Buffer(), Buffer()
        self._summary_count = min(store.max_bytes // SUMMARIES_SHARE // cython.sizeof(Summary), MAX_SUMMARIES)

    def size_in_bytes(self) -> cython.size_t:
        return self._summary_count * cython.sizeof(Summary) + self.gliders.size + self.sources.size

    def scan(
        self, tree: Tree, zone_level: cython.int, tick: int64_t, max_bytes: cython.size_t, check: Check
    ) -> cython.bint:
        """Whether all that the tree holds, at the start of `tick`, was listed in `max_bytes`.

        A glider that lies in several leaves may be listed once for each.
        """
        self._root_level, self._zone_level = tree.level, min(max(zone_level, LEAF_LEVEL), tree.level)
        self._tick, self._max_bytes, self._check = tick, max_bytes, check
        self.gliders, self.sources = Buffer(), Buffer()
        self._store.readers.acquire_shared(check)
        try:
            if not self._summaries.size or self._collection_count != self._store.collection_count:
                size: cython.size_t = self._summary_count * cython.sizeof(Summary)
                self._summaries.size, self._collection_count = 0, self._store.collection_count
                memset(self._summaries.extend(size), 0, size)
            self._root = tree.root()
            corner: int64_t = -(cython.cast(int64_t, 1) << tree.level - 1)
            self._scan_zones(self._root, tree.level, corner, corner)
        finally:
            self._store.readers.release_shared()
            self._check = None
        return self._has_room()

    def _scan_zones(self, square: Id, level: cython.int, x: int64_t, y: int64_t) -> cython.int:
        if not square or not self._has_room():
            return 0
        if level == self._zone_level:
            self._zone_sources = moved(self._summary(square, level).sources, x, y)
            self._scan_square(square, level, x, y)
            if has_cells(self._zone_sources):
                cython.cast(cython.pointer[Box], self.sources.extend(cython.sizeof(Box)))[0] = (
                    self._zone_sources
                )
            return 0
        self._count_visit()
        half: int64_t = cython.cast(int64_t, 1) << level - 1
        position: cython.int
        for position in range(4):
            part: Id = child(self._arena, square, position)
            self._scan_zones(part, level - 1, x + half * (position & 1), y + half * (position >> 1))
        return 0

    def _scan_square(self, square: Id, level: cython.int, x: int64_t, y: int64_t) -> cython.int:
        cells: Box = self._summary(square, level).cells
        if covers(self._zone_sources, moved(cells, x, y)) or not self._has_room():
            return 0
        self._count_visit()
        if level == LEAF_LEVEL:
            return self._scan_leaf(square, cells, x, y)
        half: int64_t = cython.cast(int64_t, 1) << level - 1
        position: cython.int
        for position in range(4):
            part: Id = child(self._arena, square, position)
            if part:
                self._scan_square(part, level - 1, x + half * (position & 1), y + half * (position >> 1))
        return 0

    def _scan_leaf(self, leaf: Id, cells: Box, x: int64_t, y: int64_t) -> cython.int:
        rimmed = cython.declare(RimmedLeaf)
        contents = cython.declare(Contents)
        column: cython.int
        row: cython.int
        index: cython.int
        memset(cython.address(rimmed), 0, cython.sizeof(RimmedLeaf))
        for row in range(-(cells.north < RIM), 1 + (cells.south >= LEAF_SIDE - RIM)):
            for column in range(-(cells.west < RIM), 1 + (cells.east >= LEAF_SIDE - RIM)):
                part: Id = (
                    self._leaf_at(x + column * LEAF_SIDE, y + row * LEAF_SIDE) if column or row else leaf
                )
                add_to_rimmed(self._arena, part, column, row, cython.address(rimmed))
        sort_cells(cython.address(rimmed), 0, cython.address(contents))
        self._zone_sources = around(self._zone_sources, moved(contents.sources, x, y))
        for index in range(contents.glider_count):
            at_tick_0: Box = moved(swept_box(contents.gliders[index], -self._tick), x, y)
            cython.cast(cython.pointer[Glider], self.gliders.extend(cython.sizeof(Glider)))[0] = Glider(
                at_tick_0.west, at_tick_0.north, contents.gliders[index].shape
            )
        return 0

    def _summary(self, square: Id, level: cython.int) -> cython.pointer[Summary]:
        """The summary of a square that is not empty, until the next is asked for."""
        code: uint64_t = scattered(square)
        known: cython.pointer[Summary] = cython.cast(cython.pointer[Summary], self._summaries.start)
        known += code * self._summary_count >> 32
        if known.square == square:
            return known
        self._count_visit()
        if level == LEAF_LEVEL:
            known[0] = _leaf_summary(self._arena, square)
            return known
        summary = cython.declare(Summary)
        summary.square = square
        summary.cells = summary.sources = no_box()
        position: cython.int
        for position in range(4):
            part: Id = child(self._arena, square, position)
            if part:
                below: cython.pointer[Summary] = self._summary(part, level - 1)
                x: int64_t = cython.cast(int64_t, position & 1) << level - 1
                y: int64_t = cython.cast(int64_t, position >> 1) << level - 1
                summary.cells = around(summary.cells, moved(below.cells, x, y))
                summary.sources = around(summary.sources, moved(below.sources, x, y))
        known[0] = summary
        return known

    def _leaf_at(self, x: int64_t, y: int64_t) -> Id:
        """The leaf that holds a cell."""
        level: cython.int = self._root_level
        half: int64_t = cython.cast(int64_t, 1) << level - 1
        square: Id = self._root if -half <= x < half and -half <= y < half else 0
        while square and level > LEAF_LEVEL:
            level -= 1
            square = child(self._arena, square, (x + half >> level & 1) + 2 * (y + half >> level & 1))
        return square

    def _has_room(self) -> cython.bint:
        return self.gliders.size + self.sources.size <= self._max_bytes

    def _count_visit(self) -> cython.int:
        self.visit_count += 1
        return heed(self.visit_count, 2**15, self._check)


def _leaf_summary(arena: cython.pointer[Arena], leaf: Id) -> Summary:
    contents = cython.declare(Contents)
    sort_inner_cells(arena, leaf, cython.address(contents))
    summary = cython.declare(Summary)
    summary.square = leaf
    summary.cells = leaf_bounds(arena, leaf)
    summary.sources = contents.sources
    return summary
