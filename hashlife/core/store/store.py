"""The node store: an arena under a memory cap, and who may use it when.

Raw ids are valid only between collections, so they are handled in one of three ways:

- reading: sharing the lock `readers`, which only a collection takes for itself;
- stepping: sharing the lock `writers`, as a `Worker` whose ids the collector can see and move;
- building: inside `build`, alone among the writers. If the store fills, it starts again after a collection.
"""

from collections.abc import Callable, Hashable
from functools import partial
from typing import TypeVar
from weakref import WeakKeyDictionary

import cython
from cython.cimports.hashlife.core.platform import atomic_load
from cython.cimports.hashlife.core.store.allocator import Allocator
from cython.cimports.hashlife.core.store.arena import NO_ID, BigInt, Id, Plane, Quad
from cython.cimports.hashlife.core.store.collector import Collector
from cython.cimports.hashlife.core.store.consing import (
    Writer,
    join,
    make_leaf,
)
from cython.cimports.hashlife.core.store.lock import ReadWriteLock
from cython.cimports.hashlife.core.store.novelty import Novelty
from cython.cimports.libc.stdint import uint32_t, uint64_t

from hashlife._support.cancelling import Check
from hashlife._support.errors import MemoryLimitError
from hashlife.core.store import forking
from hashlife.core.store.waiting import run_detachably

Built = TypeVar("Built")

MIN_BYTES = 2**20
MAX_BYTES = 2**35  # all that 32-bit ids can name

MIN_GARBAGE_BYTES = cython.declare(cython.longlong, 2**25)
SLOW_COLLECTION_FROM_BYTES = 2**25  # from here on, a collection may take too long for Ctrl-C to wait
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
    """The squares of one engine, in at most `max_bytes`."""

    def __init__(self, max_bytes: int) -> None:
        self.max_bytes = max_bytes
        self.collection_count = 0
        self.loan_count = 0  # of batches that one thread took over from another
        self.revision = 0  # counts the times that room was made
        self.pins: dict[int, int] = {}  # the roots of live trees, by serial number
        # What a stepping method keeps for as long as some cells live. A full collection drops it.
        self.kept_for: WeakKeyDictionary[object, object] = WeakKeyDictionary()
        self._pin_count = 0
        self._workers: list[Worker] = []
        self._spare_writers: list[tuple[int, int, int, int]] = []
        self._tags: dict[Hashable, int] = {}
        self._tag_count = 0

        self.allocator = Allocator(max_bytes)
        self.arena = self.allocator.arena
        self._builder = Writer(self.arena, 0, 0, 0, 0)
        self._garbage_bytes = 0

        self.readers = ReadWriteLock()
        self.writers = ReadWriteLock()
        self.writers.pause = cython.address(self.arena.pause)
        forking.protect(self)

    def lock_all(self) -> None:
        """Wait until no other thread is inside the store, and keep them out until `unlock_all`."""
        self.writers.acquire_exclusive(None)
        try:
            self.readers.acquire_exclusive(None)
        except BaseException:
            self.writers.release_exclusive()
            raise

    def unlock_all(self) -> None:
        self.readers.release_exclusive()
        self.writers.release_exclusive()

    @property
    def is_collecting(self) -> bool:
        """Whether a reader would have to wait."""
        return self.readers.is_exclusive

    @property
    def was_refused(self) -> bool:
        """Whether the system has refused memory since the last collection."""
        return atomic_load(cython.address(self.arena.was_refused)) != 0

    @property
    def used_bytes(self) -> int:
        return self.allocator.used_bytes()

    def pin(self, square: Id) -> BigInt:
        """The key of a new entry in `pins`, which keeps a square until it is deleted."""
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

    def add_worker(self, worker: Worker) -> cython.int:
        """Register a worker, whose roots collections then keep. Do so before it asks for tags."""
        if self._tag_count > MAX_TAGS_ISSUED:
            self._exclusively(self._start_tags_again, None)
        # Blocks are handed on, or each short step would waste most of two.
        node, node_end, plane, plane_end = self._spare_writers.pop() if self._spare_writers else (0, 0, 0, 0)
        worker.writer = Writer(self.arena, node, node_end, plane, plane_end)
        self._workers.append(worker)
        return 0

    def remove_worker(self, worker: Worker) -> cython.int:
        writer: Writer = worker.writer
        self._workers.remove(worker)
        self._spare_writers.append((writer.next_node, writer.node_end, writer.next_plane, writer.plane_end))
        return 0

    def _start_tags_again(self) -> None:
        if not self._workers:
            self._collect(0, keep_memos=False)
            self._tags.clear()
            self._tag_count = 0

    def build(self, make: Callable[[], Built], check: Check = None) -> Built:
        """What `make` gives. It may use `join` and `leaf`, and may be called again. Builds do not nest."""
        for memo_share in (0.25, 0):
            try:
                return self._alone(make, check)
            except _FullError:
                pass
            if memo_share:
                self._exclusively(partial(self._collect, memo_share), check)
        return self._alone(partial(self._build_in_least_room, make), check)

    def _build_in_least_room(self, make: Callable[[], Built]) -> Built:
        """What `make` gives after a full collection. Hold `writers`, or another thread may take the room."""
        self._collect(0)
        try:
            return make()
        except _FullError:
            error = self._too_small()
        if self.was_refused:  # the rest of the program needs the memory
            self._collect(0)
        raise error

    def join(self, squares: Quad) -> Id:
        """The node with these children. Call it inside a build."""
        node: Id = join(cython.address(self._builder), squares)
        while node == NO_ID:
            self._grow_or_give_up()
            node = join(cython.address(self._builder), squares)
        return node

    def leaf(self, planes: cython.pointer[Plane], depth: cython.int) -> Id:
        """The leaf with these planes. Call it inside a build."""
        leaf: Id = make_leaf(cython.address(self._builder), planes, depth)
        while leaf == NO_ID:
            self._grow_or_give_up()
            leaf = make_leaf(cython.address(self._builder), planes, depth)
        return leaf

    def _grow_or_give_up(self) -> cython.int:
        if not self.allocator.grow_index(self.writers):
            raise _FullError
        self.revision += 1
        return 0

    def collect(self, check: Check = None) -> None:
        """Drop all that no live tree needs."""
        self._exclusively(partial(self._collect, 0), check)

    def shrink_to_cap(self, check: Check) -> cython.bint:
        """Whether the store is within its cap, after the collections that a larger reservation calls for."""
        for memo_share in (0.5, 0):
            if self.used_bytes > self.max_bytes:
                self._exclusively(partial(self._collect, memo_share), check)
        return self.used_bytes <= self.max_bytes

    def make_room(
        self, revision: uint64_t, check: Check, novelty: object, highest_first: cython.bint
    ) -> cython.int:
        """Make room, for a worker that found the store full at `revision` and has left `writers`.

        A collection shows its nodes to `novelty`, if that is not None, and may keep memos `highest_first`.
        """
        self._exclusively(partial(self._grow_or_collect, revision, novelty, highest_first), check)
        return 0

    def _grow_or_collect(self, revision: int, novelty: Novelty | None, highest_first: bool) -> None:
        if revision != self.revision:
            return
        if self.allocator.grow_index(self.writers):
            self.revision += 1
            return
        if self.was_refused:
            raise self._too_small()
        self._collect(0.8 if highest_first else 0.5, highest_first=highest_first, novelty=novelty)
        if self.allocator.is_crowded():
            self._collect(0)
            if self.allocator.is_crowded():
                raise self._too_small()

    def note_garbage(self, size: cython.longlong, check: Check) -> cython.int:
        """Count the memory that a very short step took. Little of it is ever used again, so it is collected
        long before the cap is reached, which keeps the store in the cache. Full-speed memos all stay.
        """
        self._garbage_bytes += size
        other_bytes: cython.longlong = self.allocator.used_bytes() - self._garbage_bytes
        if self._garbage_bytes > max(MIN_GARBAGE_BYTES, 2 * other_bytes):
            self._exclusively(partial(self._collect, 0.5, sparing_full_speed=True), check)
        return 0

    def _exclusively(self, work: Callable[[], object], check: Check) -> None:
        """Do `work` as the only writer. If it may be slow, the caller can leave it running."""
        if self.used_bytes >= SLOW_COLLECTION_FROM_BYTES:
            run_detachably(lambda: self._alone(work, None), check)
        else:
            self._alone(work, check)

    def _alone(self, work: Callable[[], Built], check: Check) -> Built:
        self.writers.acquire_exclusive(check)
        try:
            return work()
        finally:
            self.writers.release_exclusive()

    def _too_small(self) -> MemoryLimitError:
        if self.was_refused:
            used = self.used_bytes >> 20
            return MemoryLimitError(f"the system refused more memory at {used} MiB: set a lower memory cap")
        return MemoryLimitError(
            f"the patterns in use do not fit under the memory cap of {self.max_bytes / 2**20:g} MiB"
        )

    def _collect(
        self,
        memo_share: cython.double,
        *,
        sparing_full_speed: cython.bint = False,
        highest_first: cython.bint = False,
        keep_memos: bool = True,
        novelty: Novelty | None = None,
    ) -> None:
        """Keep the roots, and memos in up to `memo_share` of the room that they leave."""
        collector: Collector = Collector()
        if not memo_share:
            self.kept_for.clear()
        self.readers.acquire_exclusive(None)
        try:
            if novelty is not None:
                novelty.look_at(self.arena)
            collector.prepare(self.arena)
            self._mark_roots(collector)
            with cython.nogil:
                if highest_first:
                    collector.keep_highest_memos(memo_share)
                else:
                    collector.keep_useful_memos(memo_share, sparing_full_speed)
            self.allocator.compact(collector, keep_memos, not memo_share)
            self._move_roots(collector)
        finally:
            self.allocator.clear_measures()
            self.readers.release_exclusive()
        self.revision += 1
        self.collection_count += 1
        self._garbage_bytes = 0

    def _mark_roots(self, collector: Collector) -> cython.int:
        roots = list(self.pins.values())
        worker: Worker
        root: Id
        position: cython.size_t
        for root in roots:
            with cython.nogil:
                collector.keep(root)
        for worker in list(self._workers):
            with cython.nogil:
                for position in range(worker.root_count):
                    collector.keep(worker.roots[position])
        return 0

    def _move_roots(self, collector: Collector) -> cython.int:
        worker: Worker
        position: cython.size_t
        for key in list(self.pins):
            if key in self.pins:  # a tree may die at any moment
                self.pins[key] = collector.new_id(self.pins[key])
        for worker in self._workers:
            worker.writer = Writer(self.arena, 0, 0, 0, 0)
            for position in range(worker.root_count):
                worker.roots[position] = collector.new_id(worker.roots[position])
        self._builder = Writer(self.arena, 0, 0, 0, 0)
        self._spare_writers.clear()
        return 0
