"""The node store: an arena under a memory cap, and who may use it when.

Raw ids are valid only between collections, so they are handled in one of three ways:

- reading: inside `readers`, which only a collection closes;
- stepping: inside `writers`, many threads at once, as a `Worker` whose ids the collector can see and move;
- building: inside `build`, alone among the writers. If the store fills, it starts again after a collection.
"""

from collections.abc import Callable, Hashable
from functools import partial
from typing import TypeVar

import cython
from cython.cimports.hashlife.core.arena import NO_ID, Arena, BigInt, Id, Node, Plane, Quad
from cython.cimports.hashlife.core.collector import Collector, new_collector
from cython.cimports.hashlife.core.consing import (
    NODE_BYTES,
    PLANE_BYTES,
    Writer,
    file_entry,
    join,
    make_leaf,
)
from cython.cimports.hashlife.core.gate import Gate
from cython.cimports.hashlife.core.pages import Pages
from cython.cimports.hashlife.core.platform import atomic_load
from cython.cimports.libc.stdint import uint16_t, uint32_t, uint64_t

from hashlife._errors import MemoryLimitError
from hashlife.core import forking
from hashlife.core.waiting import Check, run_detachably

Built = TypeVar("Built")

MIN_BYTES = 2**20
MAX_BYTES = 2**35  # all that 32-bit ids can name

FIRST_SLOT_COUNT = 2**12
HUGE_PAGES_FROM_BYTES = 2**25  # under a smaller cap, three part-used huge pages would break it
SLOW_TIDYING_FROM_BYTES = 2**25  # from here on, tidying may take too long for Ctrl-C to wait
MAX_TAGS_KNOWN = 2**18
MAX_TAGS_ISSUED = 2**30  # half of what a memo can hold: the rest serves until no step is under way


class _FullError(Exception):
    """A build ran out of room."""


class Worker:
    """A thread that steps: its Writer, and the `root_count` ids at `roots` that it is working with."""

    def __init__(self) -> None:
        self.roots = cython.NULL
        self.root_count = 0


class Store:
    def __init__(self, max_bytes: int) -> None:
        self.max_bytes = max_bytes
        self.collection_count = 0
        self.revision = 0  # counts the times that room was made
        self.pins: dict[int, int] = {}  # the roots of live trees, by serial number
        self._pin_count = 0
        self._workers: list[Worker] = []
        self._spare_writers: list[tuple[int, int, int, int]] = []
        self._tags: dict[Hashable, int] = {}
        self._tag_count = 0

        node_limit, plane_limit = max_bytes // NODE_BYTES + 1, max_bytes // PLANE_BYTES + 1
        self._huge = max_bytes >= HUGE_PAGES_FROM_BYTES
        self._header = Pages(cython.sizeof(Arena))
        self._nodes = Pages(node_limit * cython.sizeof(Node), self._huge)
        self._planes = Pages(plane_limit * cython.sizeof(Plane), self._huge)
        self._densities = Pages(node_limit * cython.sizeof(cython.double))
        self._leaf_populations = Pages(plane_limit * cython.sizeof(uint16_t))
        self._index = None

        self.arena = cython.cast(cython.pointer[Arena], self._header.start)
        self.arena.nodes = cython.cast(cython.pointer[Node], self._nodes.start)
        self.arena.planes = cython.cast(cython.pointer[Plane], self._planes.start)
        self.arena.densities = cython.cast(cython.p_double, self._densities.start)
        self.arena.leaf_populations = cython.cast(cython.pointer[uint16_t], self._leaf_populations.start)
        self.arena.node_count = self.arena.plane_count = 1
        self.arena.block_size = 512 if self._huge else 32
        self._builder = Writer(self.arena, 0, 0, 0, 0)
        self._resize_index(FIRST_SLOT_COUNT)

        self.readers = Gate()
        self.writers = Gate()
        self.writers._pause = cython.address(self.arena.pause)
        forking.watch(self)

    def hold_still(self) -> None:
        """Wait until no other thread is inside the store, and keep them out until `carry_on`."""
        self.writers.close(None)
        try:
            self.readers.close(None)
        except BaseException:
            self.writers.reopen()
            raise

    def carry_on(self) -> None:
        self.readers.reopen()
        self.writers.reopen()

    @property
    def is_collecting(self) -> bool:
        """Whether a reader would have to wait."""
        return self.readers._closed

    @property
    def used_bytes(self) -> int:
        return self.max_bytes - self.arena.max_bytes + atomic_load(cython.address(self.arena.byte_count))

    def pin(self, square: Id) -> BigInt:
        """Keep a square until its entry in `pins` is deleted, and give the key of that entry."""
        self._pin_count += 1
        key: BigInt = self._pin_count
        self.pins[key] = square
        return key

    def tag(self, key: Hashable) -> uint32_t:
        """A number for memos that has never stood for anything but `key`."""
        known = self._tags.get(key)
        if known is not None:
            return known
        if len(self._tags) >= MAX_TAGS_KNOWN:
            self._tags.clear()
        self._tag_count += 1
        self._tags[key] = self._tag_count
        return self._tag_count

    def enlist(self, worker: Worker) -> cython.int:
        """Take on a worker, before it asks for tags."""
        if self._tag_count > MAX_TAGS_ISSUED:
            self._exclusively(self._start_tags_again, None)
        # Blocks are handed on, or each short step would waste most of two.
        node, node_end, plane, plane_end = self._spare_writers.pop() if self._spare_writers else (0, 0, 0, 0)
        worker.writer = Writer(self.arena, node, node_end, plane, plane_end)
        self._workers.append(worker)
        return 0

    def dismiss(self, worker: Worker) -> cython.int:
        writer: Writer = worker.writer
        self._workers.remove(worker)
        self._spare_writers.append((writer.next_node, writer.node_end, writer.next_plane, writer.plane_end))
        return 0

    def _start_tags_again(self) -> None:
        if not self._workers:
            self._collect(0, False)
            self._tags.clear()
            self._tag_count = 0

    def build(self, make: Callable[[], Built], check: Check = None) -> Built:
        """Call `make`, which may use `join` and `leaf`, and may be called again. Builds do not nest."""
        for memo_share in (0.25, 0):
            try:
                return self._alone(make, check)
            except _FullError:
                pass
            if memo_share:
                self._exclusively(partial(self._collect_share, memo_share), check)
        return self._alone(partial(self._build_in_least_room, make), check)

    def _build_in_least_room(self, make: Callable[[], Built]) -> Built:
        """One turn at the gate, so that no other thread takes the room in between."""
        self._collect(0, True)
        try:
            return make()
        except _FullError:
            raise self._too_small() from None

    def join(self, squares: Quad) -> Id:
        node: Id = join(cython.address(self._builder), squares)
        while node == NO_ID:
            self._grow_or_give_up()
            node = join(cython.address(self._builder), squares)
        return node

    def leaf(self, planes: cython.pointer[Plane], depth: cython.int) -> Id:
        leaf: Id = make_leaf(cython.address(self._builder), planes, depth)
        while leaf == NO_ID:
            self._grow_or_give_up()
            leaf = make_leaf(cython.address(self._builder), planes, depth)
        return leaf

    def _grow_or_give_up(self) -> cython.int:
        if not self._larger_index():
            raise _FullError
        return self._resize_index(self._larger_index())

    def collect(self) -> None:
        """Drop all that no live tree needs."""
        self._exclusively(partial(self._collect_share, 0), None)

    def _collect_share(self, memo_share: float) -> None:
        self._collect(memo_share, True)

    def make_room(self, revision: uint64_t, check: Check) -> cython.int:
        """For a worker that found the store full at `revision`, and has left `writers`."""
        self._exclusively(partial(self._tidy, revision), check)
        return 0

    def _tidy(self, revision: int) -> None:
        if revision != self.revision:
            return
        if self._larger_index():
            self._resize_index(self._larger_index())
            return
        self._collect(0.5, True)
        if self._is_crowded():
            self._collect(0, True)
            if self._is_crowded():
                raise self._too_small()

    def _is_crowded(self) -> bool:
        """With less than a tenth free, nearly all the time would go on collecting."""
        if self.arena.entry_count > self.arena.max_entries * 0.9 and not self._affordable_index():
            return True
        return self.arena.byte_count > self.arena.max_bytes * 0.9

    def _exclusively(self, work: Callable[[], object], check: Check) -> None:
        """Do `work` with `writers` closed. If it may be slow, the caller can leave it running."""
        if self.used_bytes >= SLOW_TIDYING_FROM_BYTES:
            run_detachably(partial(self._alone, work, None), check)
        else:
            self._alone(work, check)

    def _alone(self, work: Callable[[], Built], check: Check) -> Built:
        self.writers.close(check)
        try:
            return work()
        finally:
            self.writers.reopen()

    def _too_small(self) -> MemoryLimitError:
        return MemoryLimitError(
            f"the patterns in use do not fit under the memory cap of {self.max_bytes / 2**20:g} MiB"
        )

    def _larger_index(self) -> uint64_t:
        """The size that the index should grow to, or 0 if it is the cap that is in the way."""
        is_full: cython.bint = self.arena.entry_count + self.arena.block_size > self.arena.max_entries
        return self._affordable_index() if is_full else 0

    def _affordable_index(self) -> uint64_t:
        arena: cython.pointer[Arena] = self.arena
        # As many entries as fit, if nodes and leaves go on in their present proportion.
        entry_bytes: cython.double = cython.cast(cython.double, arena.byte_count) / arena.entry_count
        useful: uint64_t = cython.cast(uint64_t, self.max_bytes / (entry_bytes * 0.7 + 8))
        wanted: uint64_t = min(2 * arena.slot_count, useful)
        fits: cython.bint = arena.byte_count + 8 * wanted < self.max_bytes
        return wanted if fits and wanted > arena.slot_count * 1.05 else 0

    def _replace_index(self, slot_count: uint64_t) -> cython.int:
        self._index = Pages(8 * slot_count, self._huge and slot_count >= 2**17)
        self.arena.slots = cython.cast(cython.pointer[uint64_t], self._index.start)
        self.arena.slot_count = slot_count
        self.arena.max_entries = slot_count * 7 // 10
        self.arena.max_bytes = self.max_bytes - 8 * slot_count
        self.revision += 1
        return 0

    def _resize_index(self, slot_count: uint64_t) -> cython.int:
        old_index: Pages = self._index
        old_slots: cython.pointer[uint64_t] = self.arena.slots
        old_count: uint64_t = self.arena.slot_count
        self._replace_index(slot_count)
        # The old index is given back as the new one fills, so the two are never whole at once.
        begin: uint64_t = 0
        end: uint64_t
        position: uint64_t
        with cython.nogil:
            while begin < old_count:
                end = min(begin + 2**18, old_count)
                for position in range(begin, end):
                    if old_slots[position]:
                        file_entry(self.arena, old_slots[position])
                old_index.clear(8 * begin, 8 * end)
                begin = end
        return 0

    def _collect(self, memo_share: cython.double, keep_memos: cython.bint) -> cython.int:
        """Keep the roots, and useful memos in up to `memo_share` of the room that they leave."""
        arena: cython.pointer[Arena] = self.arena
        node_count: uint64_t = arena.node_count
        plane_count: uint64_t = arena.plane_count
        worker: Worker
        root: Id
        position: cython.size_t
        collector: Collector = new_collector(arena)
        self.readers.close(None)
        try:
            roots = list(self.pins.values())
            for worker in self._workers:
                for position in range(worker.root_count):
                    roots.append(worker.roots[position])
            for root in roots:
                with cython.nogil:
                    collector.keep(root)
            with cython.nogil:
                collector.keep_useful_memos(
                    _part_way(collector.kept_bytes, arena.max_bytes, memo_share),
                    _part_way(collector.kept_entries, arena.max_entries, memo_share),
                )
            # The index is about to be filled afresh, so this is the time to give back what it does not need.
            slot_count: uint64_t = max(collector.kept_entries * 8 // 5, FIRST_SLOT_COUNT)
            if slot_count < arena.slot_count and not memo_share:
                self._replace_index(slot_count)
            with cython.nogil:
                collector.compact(keep_memos)
                self._nodes.clear(arena.node_count * cython.sizeof(Node), node_count * cython.sizeof(Node))
                self._planes.clear(
                    arena.plane_count * cython.sizeof(Plane), plane_count * cython.sizeof(Plane)
                )
                self._densities.clear(0, node_count * cython.sizeof(cython.double))
                self._leaf_populations.clear(0, plane_count * cython.sizeof(uint16_t))
            self._move_roots(collector)
        finally:
            self.readers.reopen()
        self.revision += 1
        self.collection_count += 1
        return 0

    def _move_roots(self, collector: Collector) -> cython.int:
        worker: Worker
        position: cython.size_t
        for key in list(self.pins):
            if key in self.pins:  # a tree may die at any moment
                self.pins[key] = collector.moved(self.pins[key])
        for worker in self._workers:
            worker.writer = Writer(self.arena, 0, 0, 0, 0)
            for position in range(worker.root_count):
                worker.roots[position] = collector.moved(worker.roots[position])
        self._builder = Writer(self.arena, 0, 0, 0, 0)
        self._spare_writers.clear()
        return 0


def _part_way(start: uint64_t, end: uint64_t, share: cython.double) -> uint64_t:
    return start + cython.cast(uint64_t, (end - start) * share) if start < end else start
