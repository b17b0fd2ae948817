"""Moving the entries of an index to a larger one, in pieces that the waiting writers share.

Lines are in order of hash, and the index is cut only after a line that has room. So no entry has spilt over
a cut. Nor will one in an index of just twice the size, where each piece then has lines of its own.
"""

import cython
from cython.cimports.hashlife.core.buffer import Buffer
from cython.cimports.hashlife.core.platform import give_way
from cython.cimports.hashlife.core.store.arena import Arena
from cython.cimports.hashlife.core.store.consing import home_line
from cython.cimports.hashlife.core.store.lock import ReadWriteLock
from cython.cimports.hashlife.core.store.region import HUGE_PAGE_BYTES
from cython.cimports.hashlife.core.store.virtual_memory import VirtualMemory, committed_memory
from cython.cimports.libc.stdint import uint8_t, uint64_t
from cython.cimports.libc.string import memset

PIECE_SLOTS = 2**17  # which fill one huge page of the new index


class IndexGrowth:
    """One move, from an `index` of `old_count` slots to one of `slot_count`. A call moves one piece."""

    def __init__(self, index: VirtualMemory, old_count: int, slot_count: int) -> None:
        self._old_index, self._old_count = index, old_count
        self._old_slots = cython.cast(cython.pointer[uint64_t], index.region.start)
        # How many entries each new line has. Reading a line that was just written would stall.
        self._fills = committed_memory(slot_count // 8, False)
        self._piece_slots, self._buffer = PIECE_SLOTS, Buffer()
        size: cython.size_t = (self._old_count // self._piece_slots + 2) * cython.sizeof(uint64_t)
        self._ends = cython.cast(cython.pointer[uint64_t], memset(self._buffer.extend(size), 0, size))

    def run(self, arena: cython.pointer[Arena], writers: ReadWriteLock) -> cython.int:
        """Fill the arena's new index, which cannot fail. The caller has `writers` to itself."""
        self._arena = arena
        # The last piece has spilt into what comes before the first cut, so the two must not move at once.
        self._cursor = self._next_cut(0)
        self._move(0, self._cursor)
        if arena.slot_count == 2 * self._old_count:
            writers.shared_work = self
        while self._move_piece():
            pass
        writers.shared_work = None
        while self._finished < self._begun:
            with cython.nogil:
                give_way()
        return 0

    def __call__(self) -> bool:
        return self._move_piece()

    def _move_piece(self) -> cython.bint:
        """Whether there was a piece left, which has now been moved. The GIL guards the counts."""
        begin: uint64_t = self._cursor
        if begin == self._old_count:
            return False
        end: uint64_t = self._next_cut((begin // self._piece_slots + 1) * self._piece_slots)
        number: cython.size_t = self._begun
        self._cursor, self._begun = end, number + 1
        with cython.nogil:
            self._move(begin, end)
        self._ends[number] = end
        # The old index is given back as the new one fills, so the two are never whole at once.
        while self._ends[self._finished]:
            done: uint64_t = 8 * self._ends[self._finished] // HUGE_PAGE_BYTES * HUGE_PAGE_BYTES
            if done > self._abandoned_bytes:
                self._old_index.abandon(self._abandoned_bytes, done)
                self._abandoned_bytes = done
            self._finished += 1
        return True

    def _next_cut(self, position: uint64_t) -> uint64_t:
        while position < self._old_count and self._old_slots[(position or self._old_count) - 1]:
            position += 8
        return min(position, self._old_count)

    def _move(self, begin: uint64_t, end: uint64_t) -> cython.void:
        old_slots: cython.pointer[uint64_t] = self._old_slots
        slots: cython.pointer[uint64_t] = self._arena.slots
        slot_count: uint64_t = self._arena.slot_count
        fills: cython.pointer[uint8_t] = cython.cast(cython.pointer[uint8_t], self._fills.region.start)
        position: uint64_t
        for position in range(begin, end):
            entry: uint64_t = old_slots[position]
            if entry:
                line: uint64_t = home_line(slot_count, entry >> 32)
                while fills[line] == 8:
                    line = line + 1 if 8 * (line + 1) < slot_count else 0
                slots[8 * line + fills[line]] = entry
                fills[line] += 1
