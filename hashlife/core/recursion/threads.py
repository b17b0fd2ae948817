"""Drive the recursion: in short slices without the GIL, making room and heeding the caller in between."""

from threading import Thread
from time import monotonic, sleep

import cython
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.hashlife.core.buffer import Buffer
from cython.cimports.hashlife.core.kernel.circuit import Circuit
from cython.cimports.hashlife.core.platform import atomic_load
from cython.cimports.hashlife.core.recursion.estimates import time_done
from cython.cimports.hashlife.core.recursion.headway import Headway
from cython.cimports.hashlife.core.recursion.plan import WIDE_LEVELS, Plan
from cython.cimports.hashlife.core.recursion.recursion import FINISHED, IDLE, OUT_OF_ROOM, Recursion, Status
from cython.cimports.hashlife.core.recursion.work_sharing import Mailbox, WorkSharing
from cython.cimports.hashlife.core.store.arena import BigInt
from cython.cimports.hashlife.core.store.store import Store
from cython.cimports.hashlife.core.tree.tree import Tree, minimal_tree
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memset

from hashlife._support.cancelling import Check
from hashlife._support.errors import MemoryLimitError
from hashlife._support.progress import Progress, part_of

NODES_PER_SLICE = 16384  # a few milliseconds of Life
IDLE_SECONDS = 50e-6
SOLO_SECONDS = 15e-3  # starting a helper costs most of a millisecond, and a narrow step never earns it back
SOLO_WORK = cython.declare(uint64_t, 2**16)  # about as long, in nodes
MAX_STRIDES = 4096  # or a step that can never fit would take for ever to say so
SMALL_CAP_BYTES = 2**25  # up to here, what helpers hold is so much of the cap that one thread may fit better


class Stepper:
    """Steps under one circuit, until it is closed. A step as long as the last one keeps its plan and threads.

    `check` is called between slices, and may raise; then all that was finished stays memoised. If the caller
    has done much `work` already, helpers start at once.
    """

    def __init__(self, circuit: Circuit, threads: int, check: Check, work: uint64_t) -> None:
        self._circuit, self._thread_count, self._check = circuit, threads, check
        self._solo_until = monotonic() + SOLO_SECONDS if work < SOLO_WORK else 0
        self._threads: _Threads | None = None

    def advance(self, tree: Tree, generations: int, progress: Progress, headway: Headway) -> Tree:
        """The tree so many generations later. `headway` is that of an advance of which this may be a part.

        A pass holds several copies of the pattern from part-way through. If those do not fit, a shorter
        pass may.
        """
        store: Store = tree.store
        bytes_before: cython.longlong = store.allocator.used_bytes()
        if self._circuit.magnification:
            from hashlife.core.recursion import magnifying

            tree = magnifying.magnified(tree, self._check)
        done, stride, refused_at = 0, generations, None
        while done < generations:
            count = min(stride, generations - done)
            try:
                part = progress if count == generations else part_of(progress, done, count, generations)
                tree = self._pass(tree, count << self._circuit.magnification, part, headway)
                done, headway.done = done + count, headway.done + count
            except MemoryLimitError:
                self.close()
                if headway.is_stuck:  # shorter strides would need the same memos
                    raise
                headway.forget_nodes()
                if store.was_refused:
                    store.collect(self._check)
                    if refused_at != done:  # the memory may have been held by what earlier steps left
                        refused_at = done
                        continue
                stride = count // 64 * 16  # a quarter; and even, so that the circuit's phase stays right
                if stride * MAX_STRIDES < generations:
                    if self._thread_count == 1 or store.max_bytes > SMALL_CAP_BYTES:
                        raise
                    self._thread_count, stride = 1, generations
        if self._circuit.magnification:
            tree = magnifying.reduced(tree, self._check)
        if generations < 16:  # too short for any full-speed memo
            bytes_after: cython.longlong = store.allocator.used_bytes()
            store.note_garbage(max(bytes_after - bytes_before, 0), self._check)
        return tree

    def close(self) -> None:
        """Let the threads go. It must be called in the end, and after any exception."""
        if self._threads is not None:
            self._threads.close()
            self._threads = None

    def _pass(self, tree: Tree, generations: BigInt, progress: Progress, headway: Headway) -> Tree:
        """The tree so many generations later, from one pass of the recursion."""
        if not tree:
            return tree
        # The result is the root's central half, which must hold the pattern and all that it may grow.
        reach = (1 << cython.cast(object, tree.level - 1)) + generations
        level: cython.int = (reach - 1).bit_length() + 2
        if self._threads is None or generations != self._generations or level > self._threads.plan.root_level:
            self.close()
            self._threads = _Threads(tree.store, self._thread_count, self._solo_until)
            self._generations = generations
            self._threads.prepare(self._circuit, generations, level)
        return self._threads.lead(tree, self._check, progress, headway)


def advance(
    tree: Tree,
    circuit: Circuit,
    generations: int,
    threads: int,
    check: Check,
    progress: Progress,
    headway: Headway,
) -> Tree:
    """The tree so many generations later, from a Stepper that takes this one step."""
    stepper: Stepper = Stepper(circuit, threads, check, headway.work)
    try:
        return stepper.advance(tree, generations, progress, headway)
    finally:
        stepper.close()


class _Threads:
    """The threads of one plan's passes. The caller's leads; the others start only if it takes a while."""

    def __init__(self, store: Store, threads: int, solo_until: float) -> None:
        self._store = store
        self._mailboxes = Buffer()
        size: cython.size_t = threads * cython.sizeof(Mailbox)
        self.sharing = WorkSharing(
            0, threads, cython.cast(cython.pointer[Mailbox], memset(self._mailboxes.extend(size), 0, size))
        )
        self._is_over, self._max_threads = False, threads
        self._failures: list[BaseException] = []
        self._helpers: list[Thread] = []
        self._lead = Recursion()
        # Threads write into each other's stacks, so every recursion lives as long as any thread does.
        self._recursions: list[Recursion] = [self._lead]
        self._solo_until = solo_until
        store.add_worker(self._lead)

    def prepare(self, circuit: Circuit, generations: BigInt, root_level: cython.int) -> cython.int:
        self.plan = Plan(self._store, circuit, generations, root_level)
        return self._lead.prepare(self.plan, cython.address(self.sharing), 0)

    def close(self) -> cython.int:
        self._is_over = True
        return self._store.remove_worker(self._lead)

    def lead(self, tree: Tree, check: Check, progress: Progress, headway: Headway) -> Tree:
        """The tree after one pass."""
        store: Store = self._store
        lead: Recursion = self._lead
        level: cython.int = self.plan.root_level
        self._headway = headway
        if self._pass_count and monotonic() > self._solo_until:  # a pass may be over in one slice
            self._start_helpers()
        self._pass_count += 1
        store.build(lambda: lead.begin(tree.padded_in_build(level)), check)
        try:
            while not self._work(lead, check):
                self._heed(check, progress)
        except MemoryLimitError:
            self._is_over = True
            while self._helpers:  # what they hold must be free for whatever is tried next
                self._helpers.pop().join()
            raise
        return store.build(lambda: minimal_tree(store, lead.result(), level - 1), check)

    def _heed(self, check: Check, progress: Progress) -> cython.int:
        """Do what the lead must between two slices."""
        PyErr_CheckSignals()
        if self._failures:
            raise self._failures.pop()
        if check is not None:
            check()
        if monotonic() > self._solo_until:
            self._start_helpers()
        self._headway.judge(self._lead)
        if progress is not None:
            progress(self._fraction_done())
        if self._headway.is_stuck:
            cap = f"{self._store.max_bytes / 2**20:g} MiB"
            raise MemoryLimitError(f"a step this long gets nowhere under the memory cap of {cap}")
        return 0

    def _work(self, recursion: Recursion, check: Check) -> cython.bint:
        """Whether the step is finished, after one slice of work and whatever that shows the store needs."""
        store: Store = self._store
        budget: cython.int = NODES_PER_SLICE // self.plan.circuit.cost
        store.writers.acquire_shared(check)
        if self._is_over:  # the other threads' stacks may no longer be roots
            store.writers.release_shared()
            return True
        revision: uint64_t = store.revision
        recursion.renew_notes(store.collection_count)
        has_helpers: cython.bint = len(self._helpers) > 0
        with cython.nogil:
            status: Status = recursion.run(budget)
            if has_helpers:
                store.allocator.prefault(status == IDLE)
        store.writers.release_shared()
        store.loan_count, recursion.loan_count = store.loan_count + recursion.loan_count, 0
        self._headway.take_in(recursion)
        if status == OUT_OF_ROOM:
            store.make_room(revision, check, self._headway.novelty, self._headway.keeps_highest())
        elif status == IDLE:
            sleep(IDLE_SECONDS)
        return status == FINISHED

    def _start_helpers(self) -> None:
        """Double the threads if all are busy. Threads that the work cannot feed are never started."""
        if atomic_load(cython.address(self.sharing.idle_count)):
            return
        try:
            for number in range(len(self._recursions), min(2 * len(self._recursions), self._max_threads)):
                helper: Recursion = Recursion()
                helper.prepare(self.plan, cython.address(self.sharing), number)
                self._recursions.append(helper)
                thread = Thread(target=self._help, args=(helper,), name="hashlife-helper", daemon=True)
                thread.start()
                self._helpers.append(thread)
        except (RuntimeError, MemoryError):  # the system has no more to give, so go on with these
            self._max_threads = 0

    def _help(self, recursion: Recursion) -> None:
        try:
            self._store.add_worker(recursion)
            try:
                while not self._work(recursion, None):
                    pass
            finally:
                self._store.remove_worker(recursion)
        except BaseException as error:
            self._failures.append(error)

    def _fraction_done(self) -> float:
        """An estimate of the fraction done.

        A very long step can end only if each doubling of time costs about the same.
        """
        lead: Recursion = self._lead
        if self.plan.root_level <= WIDE_LEVELS:
            return time_done(lead)
        return 0.9 * lead.highest_answer / self.plan.root_level + 0.1 * time_done(lead)
