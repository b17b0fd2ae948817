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
from cython.cimports.hashlife.core.long_range.generations import Source
from cython.cimports.hashlife.core.long_range.job import CHUNK, Job, patch_cells, scratch_size, whole_chunks
from cython.cimports.hashlife.core.long_range.plan import Plan
from cython.cimports.hashlife.core.long_range.recurrence import Recurrence
from cython.cimports.hashlife.core.long_range.tiles import MAX_PIECES, Piece, Tile, Tiles
from cython.cimports.hashlife.core.long_range.views import View, copy_box, differences, grown
from cython.cimports.libc.stdint import int64_t, uint8_t, uint64_t
from cython.cimports.libc.string import memset

from hashlife._support.cancelling import Check

# Work is counted in the kernel's passes over one cell.
SLICE_WORK = cython.declare(int64_t, 2**25)  # a few milliseconds
MAX_JOB_WORK = cython.declare(int64_t, 2**28)
JOB_OVERHEAD = cython.declare(int64_t, 2**11)

LOOK_INTERVAL = cython.declare(uint64_t, 32)  # generations between looks at all the tiles; it must be even


class Generations:
    """The generations that follow what the tiles hold, which is in this phase of the rule.

    `parity` is 1 if the tiles' cell (0, 0) is an odd triangle. `done` counts the generations so far.
    """

    def __init__(self, tiles: Tiles, plan: Plan, phase: int, parity: int) -> None:
        self._tiles, self._plan, self._phase, self._parity = tiles, plan, phase, parity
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
        self._tiles.settle(check)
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
            box: Box = grown(self._changed.changed, self._plan.method.reach)
            for index in range(self._tiles.pieces(box, pieces)):
                tile: cython.pointer[Tile] = self._tiles.tile_at(
                    pieces[index].box.west, pieces[index].box.north
                )
                if not has_cells(tile.awake):
                    tile.next_awake = self._awake
                    self._awake = tile
                tile.awake = around(tile.awake, pieces[index].box)
            self._changed.changed = no_box()
            self._changed = self._changed.next_changed
        return 0

    def _note_change(self, tile: cython.pointer[Tile], box: Box) -> cython.void:
        if has_cells(box) and not has_cells(tile.changed):
            tile.next_changed = self._changed
            self._changed = tile
        tile.changed = around(tile.changed, box)

    def _work_on(self, tile: cython.pointer[Tile]) -> cython.int:
        """Work out the cells of a tile that are awake, or their first rows if all would take too long."""
        sources = cython.declare(Source[MAX_PIECES])
        source_count: cython.int = self._list_sources(grown(tile.awake, self._plan.method.reach), sources)
        after: cython.int = 1 - self._tiles.now
        index: cython.int
        near: Box = no_box()
        for index in range(source_count):
            near = around(near, sources[index].live)
        box: Box = overlap(tile.awake, around(grown(near, self._plan.growth), tile.live[after]))
        self._work += JOB_OVERHEAD
        if self.done == 0:  # the blank that stands for the generation before did not lead to this one
            self._note_change(tile, tile.live[1 - after])
        if not has_cells(box):
            tile.awake = no_box()
            return 0
        row_work: int64_t = self._plan.cost * whole_chunks(box.east - box.west + 1)
        tile.awake = box
        if row_work * (box.south - box.north) > MAX_JOB_WORK:
            box.south = box.north + MAX_JOB_WORK // row_work
        tile.awake.north = box.south + 1

        following = cython.declare(View)
        self._work_out(box, sources, source_count, cython.address(following))
        box = differences(following, tile.views[after], box)
        if has_cells(box):
            copy_box(following, tile.views[after], box)
            self._note_change(tile, box)
            box = around(box, tile.live[after])
            tile.live[after] = differences(tile.views[after], self._tiles.blank(box), box)
        return 0

    def _list_sources(self, box: Box, sources: cython.pointer[Source]) -> cython.int:
        """List the parts of a box that have cells, as they are seen from it, and say how many there are."""
        pieces = cython.declare(Piece[MAX_PIECES])
        count: cython.int = 0
        index: cython.int
        for index in range(self._tiles.pieces(box, pieces)):
            piece: Piece = pieces[index]
            tile: cython.pointer[Tile] = self._tiles.find(piece.box.west, piece.box.north)
            if tile:
                view: View = tile.views[self._tiles.now]
                live: Box = moved(overlap(tile.live[self._tiles.now], piece.box), -piece.right, -piece.down)
                view.x, view.y = view.x - piece.right, view.y - piece.down
                sources[count].view, sources[count].live = view, live
                count += has_cells(live)
        return count

    def _work_out(
        self,
        box: Box,
        sources: cython.pointer[Source],
        source_count: cython.int,
        following: cython.pointer[View],
    ) -> cython.int:
        """Have the kernel work out a box, and set a view of its next generation."""
        seen: Box = grown(box, self._plan.method.reach)
        job = cython.declare(Job)
        job.method, job.phase = cython.address(self._plan.method), self._phase
        job.parity = self._parity + box.west + box.north & 1
        job.width, job.height = box.east - box.west + 1, box.south - box.north + 1
        # A sum along a diagonal is vectorised only if it looks back further than a vector is long.
        job.stride = whole_chunks(
            max(seen.east - seen.west + 1, 2 * CHUNK * (job.method.direction_count > 0))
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
        for index in range(source_count):
            part: Box = overlap(sources[index].live, seen)
            if has_cells(part):
                copy_box(sources[index].view, View(job.patch, seen.west, seen.north, job.stride), part)
                filled = around(filled, part)
        job.filled = moved(filled, -seen.west, -seen.north) if has_cells(filled) else Box(0, 0, 0, 0)
        self._plan.kernel(cython.address(job))
        self._work += 2 * size + self._plan.cost * job.height * whole_chunks(job.width)
        following[0] = View(job.next, box.west, box.north, job.stride)
        return 0

    def _room(self, size: cython.size_t) -> cython.pointer[uint8_t]:
        """So many bytes of scratch space, from the start of a cache line."""
        if size + 64 > self._scratch.size:
            with cython.gil:
                size += size // 8 + 64
                self._tiles.charge(size - self._scratch.size)
                self._scratch = Buffer()
                self._scratch.reserve(size)
                self._scratch.size = size
        start: cython.pointer[uint8_t] = cython.cast(cython.pointer[uint8_t], self._scratch.start)
        return start + (-cython.cast(cython.size_t, start) & 63)
