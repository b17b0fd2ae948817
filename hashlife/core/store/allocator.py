"""An arena's memory, and how its cap is shared between the squares and their index."""

import cython
from cython.cimports.hashlife.core.platform import atomic_load
from cython.cimports.hashlife.core.store.arena import Arena, Node, Plane, Supply, room_for_squares
from cython.cimports.hashlife.core.store.collector import Collector
from cython.cimports.hashlife.core.store.consing import NODE_BYTES, PLANE_BYTES, commit_supply
from cython.cimports.hashlife.core.store.index_growth import IndexGrowth
from cython.cimports.hashlife.core.store.lock import ReadWriteLock
from cython.cimports.hashlife.core.store.virtual_memory import VirtualMemory, committed_memory
from cython.cimports.libc.stdint import uint16_t, uint64_t

from hashlife._support.errors import MemoryLimitError, out_of_memory

FIRST_SLOT_COUNT = 2**12
MAX_LOAD = cython.declare(cython.double, 0.7)  # of the index
BUSY_BYTES_AHEAD = cython.declare(uint64_t, 2**21)
IDLE_BYTES_AHEAD = cython.declare(uint64_t, 2**22)
HUGE_PAGES_FROM_BYTES = 2**26  # three part-used huge pages would add a tenth or more to a smaller cap
SMALL_PAGES_BYTES = 2**21  # of the nodes and of the planes, so that a short job waits for no huge page


class Allocator:
    """The owner of an arena's memory.

    Nodes and leaves each have address space for the whole cap, which is committed as it fills. To change it,
    be the only writer.
    """

    def __init__(self, max_bytes: int) -> None:
        node_limit, plane_limit = max_bytes // NODE_BYTES + 1, max_bytes // PLANE_BYTES + 1
        self._max_bytes = max_bytes
        self._huge = max_bytes >= HUGE_PAGES_FROM_BYTES
        huge_from = SMALL_PAGES_BYTES if self._huge else None
        self._nodes = VirtualMemory(node_limit * cython.sizeof(Node), huge_from)
        self._planes = VirtualMemory(plane_limit * cython.sizeof(Plane), huge_from)
        self._densities = VirtualMemory(node_limit * cython.sizeof(cython.double))
        self._leaf_populations = VirtualMemory(plane_limit * cython.sizeof(uint16_t))

        self.arena = cython.address(self._arena)
        self.arena.nodes = cython.cast(cython.pointer[Node], self._nodes.region.start)
        self.arena.planes = cython.cast(cython.pointer[Plane], self._planes.region.start)
        self.arena.densities = cython.cast(cython.p_double, self._densities.region.start)
        self.arena.leaf_populations = cython.cast(
            cython.pointer[uint16_t], self._leaf_populations.region.start
        )
        self.arena.node_supply = _new_supply(
            self._nodes, self._densities, cython.sizeof(Node), cython.sizeof(cython.double)
        )
        self.arena.plane_supply = _new_supply(
            self._planes, self._leaf_populations, cython.sizeof(Plane), cython.sizeof(uint16_t)
        )
        self.arena.block_size = 512 if self._huge else 32
        self._replace_index(FIRST_SLOT_COUNT)

    def used_bytes(self) -> uint64_t:
        reserved: uint64_t = atomic_load(cython.address(self.arena.reserved_bytes))
        return 8 * self.arena.slot_count + atomic_load(cython.address(self.arena.byte_count)) + reserved

    def is_crowded(self) -> cython.bint:
        """Whether less than a tenth is free, so that nearly all the time would go on collecting."""
        if self.arena.entry_count > self.arena.max_entries * 0.9 and not self._affordable_slot_count():
            return True
        return self.arena.byte_count > room_for_squares(self.arena) * 0.9

    def prefault(self, is_idle: cython.bint) -> cython.void:
        """Have the system find a page that will be needed soon. A writer that `is_idle` looks further ahead.

        In a virtual machine a fresh huge page can take milliseconds, and stalls every thread that meets it.
        """
        arena: cython.pointer[Arena] = self.arena
        ahead: uint64_t = IDLE_BYTES_AHEAD if is_idle else BUSY_BYTES_AHEAD
        if self._huge and self.used_bytes() + 16 * IDLE_BYTES_AHEAD < self._max_bytes:
            nodes: uint64_t = atomic_load(cython.address(arena.node_supply.count)) * cython.sizeof(Node)
            planes: uint64_t = atomic_load(cython.address(arena.plane_supply.count)) * cython.sizeof(Plane)
            self._nodes.prefault_next_page(nodes, min(nodes // 2, ahead))
            self._planes.prefault_next_page(planes, min(planes // 2, ahead))

    def grow_index(self, writers: ReadWriteLock) -> cython.bint:
        """Whether the index has been made larger. It is not if the cap or the system is in the way."""
        is_full: cython.bint = self.arena.entry_count + self.arena.block_size > self.arena.max_entries
        if not (is_full and self._affordable_slot_count()):
            return False
        slot_count: uint64_t = self._affordable_slot_count()
        try:
            growth: IndexGrowth = IndexGrowth(self._index, self.arena.slot_count, slot_count)
            self._replace_index(slot_count)
        except MemoryLimitError:
            self.arena.was_refused = True
            return False
        growth.run(self.arena, writers)
        return True

    def _affordable_slot_count(self) -> uint64_t:
        """The size of a larger index, or 0."""
        arena: cython.pointer[Arena] = self.arena
        # As many entries as fit, if nodes and leaves go on in their present proportion.
        entry_bytes: cython.double = cython.cast(cython.double, arena.byte_count) / arena.entry_count
        room: uint64_t = self._max_bytes - atomic_load(cython.address(arena.reserved_bytes))
        useful: uint64_t = cython.cast(uint64_t, room / (entry_bytes * MAX_LOAD + 8))
        wanted: uint64_t = min(2 * arena.slot_count, useful)
        fits: cython.bint = arena.byte_count + 8 * wanted < room
        return wanted if fits and wanted > arena.slot_count * 1.05 else 0

    def _replace_index(self, slot_count: uint64_t) -> cython.int:
        self._index = committed_memory(8 * slot_count, self._huge and slot_count >= 2**17)
        self.arena.slots = cython.cast(cython.pointer[uint64_t], self._index.region.start)
        self._set_slot_count(slot_count)
        return 0

    def _set_slot_count(self, slot_count: uint64_t) -> cython.void:
        slot_count -= slot_count % 8
        self.arena.slot_count = slot_count
        self.arena.max_entries = cython.cast(uint64_t, slot_count * MAX_LOAD)
        self.arena.max_bytes = self._max_bytes - 8 * slot_count

    def compact(self, collector: Collector, keep_memos: cython.bint, shrink_index: cython.bint) -> cython.int:
        """Move what a collection has marked, and give back the pages that this frees."""
        nodes: cython.pointer[Supply] = cython.address(self.arena.node_supply)
        planes: cython.pointer[Supply] = cython.address(self.arena.plane_supply)
        node_count: uint64_t = nodes.count
        plane_count: uint64_t = planes.count
        slot_count: uint64_t = max(collector.kept_entries * 8 // 5, FIRST_SLOT_COUNT)
        if shrink_index and slot_count < self.arena.slot_count:
            self._index.shrink(8 * slot_count, 8 * slot_count)
            self._set_slot_count(slot_count)
        with cython.nogil:
            collector.compact(keep_memos)
            self._nodes.shrink(nodes.count * cython.sizeof(Node), node_count * cython.sizeof(Node))
            self._planes.shrink(planes.count * cython.sizeof(Plane), plane_count * cython.sizeof(Plane))
        return 0

    def clear_measures(self) -> cython.void:
        """Forget all densities and populations, and with them a collection's marks."""
        _start_again(self._densities, self.arena.node_supply.count * cython.sizeof(cython.double))
        _start_again(self._leaf_populations, self.arena.plane_supply.count * cython.sizeof(uint16_t))


def _new_supply(
    items: VirtualMemory, measures: VirtualMemory, item_size: uint64_t, measure_size: uint64_t
) -> Supply:
    """A supply that has handed out only the empty square."""
    supply: Supply = Supply(
        1, cython.address(items.region), cython.address(measures.region), item_size, measure_size
    )
    if not commit_supply(cython.address(supply), 1):
        raise out_of_memory()
    return supply


def _start_again(memory: VirtualMemory, size: uint64_t) -> cython.void:
    """Leave `size` bytes committed, and all zero."""
    memory.shrink(size, size)
    memory.clear(0, memory.region.committed)
