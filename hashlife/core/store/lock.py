"""A read-write lock that Ctrl-C cannot leave half taken.

Its state changes only in compiled code under the GIL, where Python runs no signal handler and switches no
thread. Waiting is rare, so it polls.

The GIL is also what orders memory: all that a thread wrote before it left the lock is seen by the next to
take it. `pause` only hurries threads out, and one that sees it late is waited for.
"""

from collections.abc import Callable
from time import sleep

import cython
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.hashlife.core.platform import atomic_store, give_way

from hashlife._support.cancelling import Check

POLL_SECONDS = 50e-6
QUICK_TURNS = cython.declare(cython.int, 64)


class ReadWriteLock:
    """A lock that many threads hold shared, or one exclusive. A wait calls `check`, which may raise."""

    def __init__(self) -> None:
        self._shared_count = 0
        self.is_exclusive = False
        self.pause = cython.NULL
        self.shared_work: Callable[[], bool] | None = None

    def acquire_shared(self, check: Check) -> cython.int:
        while self.is_exclusive:
            self._wait(check)
        self._shared_count += 1
        return 0

    def release_shared(self) -> cython.void:
        self._shared_count -= 1

    def acquire_exclusive(self, check: Check) -> cython.int:
        while self.is_exclusive:
            self._wait(check)
        self._set_exclusive(True)
        _turn: cython.int
        for _turn in range(QUICK_TURNS):  # an idle helper leaves in microseconds, and a sleep takes a hundred
            if self._shared_count:
                with cython.nogil:
                    give_way()
        try:
            while self._shared_count:
                self._wait(check)
        except BaseException:
            self.release_exclusive()
            raise
        return 0

    def release_exclusive(self) -> cython.void:
        self._set_exclusive(False)

    def _set_exclusive(self, is_exclusive: cython.bint) -> cython.void:
        self.is_exclusive = is_exclusive
        if self.pause:
            atomic_store(self.pause, is_exclusive)

    def _wait(self, check: Check) -> cython.int:
        if self.shared_work is None or not self.shared_work():
            sleep(POLL_SECONDS)
        PyErr_CheckSignals()
        if check is not None:
            check()
        return 0


def yield_gil() -> cython.int:
    """Let other threads and signal handlers run: for long loops that hold the GIL."""
    with cython.nogil:
        pass
    return PyErr_CheckSignals()
