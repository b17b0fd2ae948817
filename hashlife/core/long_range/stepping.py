"""Stepping the tiles a generation at a time, and only where something new can happen.

Each generation is written over the one before last. A cell's state there is still right unless something
within its reach differs from two generations before. So each tile keeps a box of such changes, which wakes
the cells round it, and whatever has a period of 1 or 2 costs nothing. A box that is awake is cut down further
to where cells are or could be born, which needs enough neighbours and so is well short of their reach.
"""

import cython
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.hashlife.core.box import Box, around, has_cells, moved, no_box, overlap
from cython.cimports.hashlife.core.buffer import Buffer
from cython.cimports.hashlife.core.long_range.circuit import CountingCircuit
from cython.cimports.hashlife.core.long_range.job import (
    CHUNK,
    CountingJob,
    patch_cells,
    scratch_size,
    whole_chunks,
)
from cython.cimports.hashlife.core.long_range.recurrence import Recurrence
from cython.cimports.hashlife.core.long_range.tiles import MAX_PIECES, ByteTile, ByteTiles, Piece
from cython.cimports.hashlife.core.long_range.views import Part, View, copy_box, differences, grown
from cython.cimports.libc.stdint import int64_t, uint8_t, uint64_t
from cython.cimports.libc.string import memset

from hashlife._support.cancelling import Check

# Work is counted in the kernel's passes over one cell.
SLICE_WORK = cython.declare(int64_t, 2**25)  # a few milliseconds
MAX_JOB_WORK = cython.declare(int64_t, 2**28)
JOB_OVERHEAD = cython.declare(int64_t, 2**11)

LOOK_INTERVAL = cython.declare(uint64_t, 32)  # generations between looks at all the tiles; it must be even


class CountingStepper:
    """Steps the cells on some tiles, which are now in this `phase` of the rule.

    `parity` is 1 if the tiles' cell (0, 0) is an odd triangle. `done` counts the generations so far.
    """

    def __init__(self, tiles: ByteTiles, circuit: CountingCircuit, phase: int, parity: int) -> None:
        self._tiles, self._circuit, self._phase, self._parity = tiles, circuit, phase, parity
        self._recurrence, self._scratch = Recurrence(tiles), Buffer()
        self.done = 0
        slot: cython.size_t
        for slot in range(tiles.slot_count):
            if tiles.slots[slot]:
                self._note_change(tiles.slots[slot], tiles.slots[slot].live[tiles.now])

    def advance(self, generations: uint64_t, check: Check) -> tuple[int, int, int] | None:
        """Add at most so many to `done`, in a short while. The tiles then hold that generation.

        If the cells are seen to be as they were, it stops and gives the period and how far they have moved.
        """
        end: uint64_t = self.done + generations
        found = None
        self._work = 0
        while found is None and self.done < end and self._work < SLICE_WORK:
            look: uint64_t = (self.done // LOOK_INTERVAL + 1) * LOOK_INTERVAL
            with cython.nogil:
                self._advance_to(min(look, end))
            if self.done == look < end:
                self._tiles.drop_blank_tiles()
                self._work += 16 * self._tiles.slot_count
                found = self._recurrence.look(self.done) if self._changed else (2, 0, 0)
        self._tiles.reserve_counted(check)
        PyErr_CheckSignals()
        return found

    def _advance_to(self, end: uint64_t) -> cython.int:
        """Work until this generation, or to the end of the slice, which may be in the middle of one."""
        while self.done < end and self._work < SLICE_WORK:
            if not self._awake:
                self._wake()
            while self._awake:
                if self._work >= SLICE_WORK:
                    return 0
                self._work_on(self._awake)
                if not has_cells(self._awake.awake):
                    self._awake.awake = no_box()
                    self._awake = self._awake.next_awake
            self._tiles.now ^= 1
            self._phase ^= 1
            self.done += 1
        return 0

    def _wake(self) -> cython.int:
        """Wake the cells within reach of the last generation's changes."""
        pieces = cython.declare(Piece[MAX_PIECES])
        index: cython.int
        while self._changed:
            box: Box = grown(self._changed.changed, self._circuit.wiring.reach)
            for index in range(self._tiles.pieces(box, pieces)):
                tile: cython.pointer[ByteTile] = self._tiles.tile_at(
                    pieces[index].box.west, pieces[index].box.north
                )
                if not has_cells(tile.awake):
                    tile.next_awake = self._awake
                    self._awake = tile
                tile.awake = around(tile.awake, pieces[index].box)
            self._changed.changed = no_box()
            self._changed = self._changed.next_changed
        return 0

    def _note_change(self, tile: cython.pointer[ByteTile], box: Box) -> cython.void:
        if has_cells(box) and not has_cells(tile.changed):
            tile.next_changed = self._changed
            self._changed = tile
        tile.changed = around(tile.changed, box)

    def _work_on(self, tile: cython.pointer[ByteTile]) -> cython.int:
        """Work out the cells of a tile that are awake, or their first rows if all would take too long."""
        parts = cython.declare(Part[MAX_PIECES])
        part_count: cython.int = self._list_parts(grown(tile.awake, self._circuit.wiring.reach), parts)
        after: cython.int = 1 - self._tiles.now
        index: cython.int
        near: Box = no_box()
        for index in range(part_count):
            near = around(near, parts[index].box)
        box: Box = overlap(tile.awake, around(grown(near, self._circuit.growth), tile.live[after]))
        self._work += JOB_OVERHEAD
        if self.done == 0:  # the blank that stands for the generation before did not lead to this one
            self._note_change(tile, tile.live[1 - after])
        if not has_cells(box):
            tile.awake = no_box()
            return 0
        row_work: int64_t = self._circuit.cost * whole_chunks(box.east - box.west + 1)
        tile.awake = box
        if row_work * (box.south - box.north) > MAX_JOB_WORK:
            box.south = box.north + MAX_JOB_WORK // row_work
        tile.awake.north = box.south + 1

        following = cython.declare(View)
        self._work_out(box, parts, part_count, cython.address(following))
        box = differences(following, tile.views[after], box)
        if has_cells(box):
            copy_box(following, tile.views[after], box)
            self._note_change(tile, box)
            box = around(box, tile.live[after])
            tile.live[after] = differences(tile.views[after], self._tiles.blank(box), box)
        return 0

    def _list_parts(self, box: Box, parts: cython.pointer[Part]) -> cython.int:
        """List the parts of a box that have cells, as they are seen from it, and say how many there are."""
        pieces = cython.declare(Piece[MAX_PIECES])
        count: cython.int = 0
        index: cython.int
        for index in range(self._tiles.pieces(box, pieces)):
            piece: Piece = pieces[index]
            tile: cython.pointer[ByteTile] = self._tiles.find(piece.box.west, piece.box.north)
            if tile:
                view: View = tile.views[self._tiles.now]
                live: Box = moved(overlap(tile.live[self._tiles.now], piece.box), -piece.right, -piece.down)
                view.x, view.y = view.x - piece.right, view.y - piece.down
                parts[count].view, parts[count].box = view, live
                count += has_cells(live)
        return count

    def _work_out(
        self,
        box: Box,
        parts: cython.pointer[Part],
        part_count: cython.int,
        following: cython.pointer[View],
    ) -> cython.int:
        """Have the kernel work out a box, and set a view of its next generation."""
        seen: Box = grown(box, self._circuit.wiring.reach)
        job = cython.declare(CountingJob)
        job.wiring, job.phase = cython.address(self._circuit.wiring), self._phase
        job.parity = self._parity + box.west + box.north & 1
        job.width, job.height = box.east - box.west + 1, box.south - box.north + 1
        # A sum along a diagonal is vectorised only if it looks back further than a vector is long.
        job.stride = whole_chunks(
            max(seen.east - seen.west + 1, 2 * CHUNK * (job.wiring.direction_count > 0))
        )
        size: int64_t = patch_cells(cython.address(job))
        start: cython.pointer[uint8_t] = self._room(
            size + (job.height + 1) * job.stride + scratch_size(cython.address(job))
        )
        job.patch, job.next = start + job.stride, start + size
        job.scratch = job.next + (job.height + 1) * job.stride

        memset(start, 0, size)
        filled: Box = no_box()
        index: cython.int
        for index in range(part_count):
            shown: Box = overlap(parts[index].box, seen)
            if has_cells(shown):
                copy_box(parts[index].view, View(job.patch, seen.west, seen.north, job.stride), shown)
                filled = around(filled, shown)
        job.filled = moved(filled, -seen.west, -seen.north) if has_cells(filled) else Box(0, 0, 0, 0)
        self._circuit.kernel(cython.address(job))
        self._work += 2 * size + self._circuit.cost * job.height * whole_chunks(job.width)
        following[0] = View(job.next, box.west, box.north, job.stride)
        return 0

    def _room(self, size: cython.size_t) -> cython.pointer[uint8_t]:
        """So many bytes of scratch space, from the start of a cache line."""
        if size + 64 > self._scratch.size:
            with cython.gil:
                size += size // 8 + 64
                self._tiles.count_bytes(size - self._scratch.size)
                self._scratch = Buffer()
                self._scratch.reserve(size)
                self._scratch.size = size
        start: cython.pointer[uint8_t] = cython.cast(cython.pointer[uint8_t], self._scratch.start)
        return start + (-cython.cast(cython.size_t, start) & 63)
