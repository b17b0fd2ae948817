"""Drive the recursion: in short slices without the GIL, making room and heeding the caller in between."""

import cython
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.hashlife.core.circuit import Circuit
from cython.cimports.hashlife.core.stepper import FINISHED, OUT_OF_ROOM, WIDE_LEVELS, Status, Stepper
from cython.cimports.hashlife.core.store import Store
from cython.cimports.hashlife.core.tree import Tree, planted
from cython.cimports.libc.stdint import uint64_t

from hashlife._errors import MemoryLimitError
from hashlife.core.waiting import Check, Progress

NODES_PER_SLICE = cython.declare(cython.int, 32768)  # some 10 ms of Life
MAX_STRIDES = 4096  # or a step that can never fit would take for ever to say so
# Only a regular pattern gets past WIDE_LEVELS. If one then stalls, what it must remember does not fit, and
# the work would double with each level.
MAX_FRUITLESS_COLLECTIONS = 64


def advance(tree: Tree, circuit: Circuit, generations: int, check: Check, progress: Progress) -> Tree:
    """`check` is called between slices, and may raise; then all that was finished stays memoised.

    A step holds several copies of the pattern from part-way through. If they do not fit, shorter steps may.
    """
    done, stride = 0, generations
    while done < generations:
        count = min(stride, generations - done)
        try:
            tree = _step(tree, circuit, count, check, _part_of(progress, done, count, generations))
            done += count
        except MemoryLimitError:
            stride = count // 64 * 16  # a quarter; and even, so that the circuit's phase stays right
            if stride * MAX_STRIDES < generations:
                raise
    return tree


def _part_of(progress: Progress, done: int, count: int, total: int) -> Progress:
    if progress is None or count == total:
        return progress
    return lambda fraction: progress(done / total + count / total * fraction)


def _step(tree: Tree, circuit: Circuit, generations: int, check: Check, progress: Progress) -> Tree:
    if not tree:
        return tree
    store: Store = tree.store
    # The result is the root's central half, which must hold the pattern and all that it may grow.
    reach = (1 << cython.cast(object, tree.level - 1)) + generations
    level: cython.int = (reach - 1).bit_length() + 2
    stepper: Stepper = Stepper()
    store.enlist(stepper)
    try:
        store.build(lambda: stepper.begin(store, circuit, generations, tree.padded(level), level), check)
        _finish(store, stepper, check, progress)
        return store.build(lambda: planted(store, stepper.result(), level - 1), check)
    finally:
        store.dismiss(stepper)


def _finish(store: Store, stepper: Stepper, check: Check, progress: Progress) -> cython.int:
    status: Status
    reached, reached_at = 0.0, store.collection_count
    while True:
        store.writers.share(check)
        revision: uint64_t = store.revision
        with cython.nogil:
            status = stepper.run(NODES_PER_SLICE // stepper._circuit.cost)
        store.writers.leave()
        if status == FINISHED:
            return 0
        if status == OUT_OF_ROOM:
            store.make_room(revision, check)
            if stepper._highest_answer <= WIDE_LEVELS or stepper.fraction_done() > reached:
                reached, reached_at = stepper.fraction_done(), store.collection_count
            elif store.collection_count > reached_at + MAX_FRUITLESS_COLLECTIONS:
                raise MemoryLimitError("a step this long needs a larger memory cap")
        PyErr_CheckSignals()
        if check is not None:
            check()
        if progress is not None:
            progress(stepper.fraction_done())
