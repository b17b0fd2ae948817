"""Drive the recursion: in short slices without the GIL, making room and heeding the caller in between."""

import cython
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.hashlife.core.circuit import Circuit
from cython.cimports.hashlife.core.stepper import FINISHED, OUT_OF_ROOM, Status, Stepper
from cython.cimports.hashlife.core.store import Store
from cython.cimports.hashlife.core.tree import Tree, planted
from cython.cimports.libc.stdint import uint64_t

from hashlife.core.waiting import Check, Progress

NODES_PER_SLICE = cython.declare(cython.int, 32768)  # some 10 ms of Life


def advance(tree: Tree, circuit: Circuit, generations: int, check: Check, progress: Progress) -> Tree:
    """`check` is called between slices, and may raise; then all that was finished stays memoised."""
    if not tree or not generations:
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
        PyErr_CheckSignals()
        if check is not None:
            check()
        if progress is not None:
            progress(stepper.fraction_done())
