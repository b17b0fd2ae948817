"""A readers-writer lock that Ctrl-C cannot leave half taken.

Its state changes only in compiled code under the GIL, where Python runs no signal handler and switches no
thread. Waiting is rare, so it polls.
"""

from time import sleep

import cython
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.hashlife.core.platform import atomic_store

from hashlife.core.store.waiting import Check

POLL_SECONDS = 50e-6


class Gate:
    """Many threads may `share` it until they `leave`; one may `close` it until it does `reopen`."""

    def __init__(self) -> None:
        self._sharers = 0
        self._closed = False
        self._pause = cython.NULL

    def share(self, check: Check) -> cython.int:
        while self._closed:
            _wait(check)
        self._sharers += 1
        return 0

    def leave(self) -> cython.void:
        self._sharers -= 1

    def close(self, check: Check) -> cython.int:
        while self._closed:
            _wait(check)
        self._signal(True)
        try:
            while self._sharers:
                _wait(check)
        except BaseException:
            self.reopen()
            raise
        return 0

    def reopen(self) -> cython.void:
        self._signal(False)

    def _signal(self, closed: cython.bint) -> cython.void:
        self._closed = closed
        if self._pause:
            atomic_store(self._pause, closed)


def _wait(check: Check) -> None:
    sleep(POLL_SECONDS)
    PyErr_CheckSignals()
    if check is not None:
        check()


def breathe() -> cython.int:
    """Let other threads and signal handlers run: for long loops that hold the GIL."""
    with cython.nogil:
        pass
    return PyErr_CheckSignals()
