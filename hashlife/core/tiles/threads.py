"""Sharing the jobs of each round among threads.

The caller's thread claims jobs from the front of the list and helpers from the back. The list is in the same
order in every round, so most tiles stay in the cache of one core.
"""

from contextlib import suppress
from importlib import import_module
from threading import Thread
from time import sleep

import cython
from cython.cimports.hashlife.core.buffer import Buffer
from cython.cimports.hashlife.core.kernel.circuit import Circuit
from cython.cimports.hashlife.core.kernel.tile import Job, Round, TileKernel
from cython.cimports.hashlife.core.kernel.wiring import Scratch
from cython.cimports.hashlife.core.platform import (
    atomic_add,
    atomic_load,
    atomic_store,
    give_way,
    relax,
    swap_if,
)
from cython.cimports.hashlife.core.tiles.threads import LEAST_CHUNK, SPINS
from cython.cimports.libc.stdint import uint32_t, uint64_t

IDLE_SECONDS = 200e-6


class Helpers:
    """The kernel of a circuit, and the threads that run it beside the caller's. At first there are none."""

    def __init__(self, circuit: Circuit) -> None:
        module = import_module(f"hashlife.core.kernel.tile_kernel_{circuit.kernel_name}")
        address: cython.size_t = module.address()
        self._kernel = cython.cast(TileKernel, address)
        self._scratch = _new_scratch()
        self._threads: list[Thread] = []

    def start(self, count: int) -> None:
        """Have at least so many helpers, if the system can give them. Call `stop` in the end."""
        with suppress(RuntimeError, MemoryError):
            while len(self._threads) < count:
                thread = Thread(
                    target=self._help, args=(_new_scratch(),), name="hashlife-helper", daemon=True
                )
                self._has_threads = True
                thread.start()
                self._threads.append(thread)

    def stop(self) -> None:
        if self._has_threads:
            atomic_store(cython.address(self._is_over), True)
            while self._threads:
                self._threads.pop().join()
            self._has_threads = False
            atomic_store(cython.address(self._is_over), False)

    def do(self, round: Round, jobs: cython.pointer[Job], count: uint32_t) -> cython.void:
        """Do the jobs of a round. No helper touches the tiles once it has returned."""
        scratch = cython.cast(cython.pointer[Scratch], self._scratch.start)
        if not self._has_threads or count < 2 * LEAST_CHUNK:
            self._kernel(cython.address(round), jobs, count, scratch)
            return
        self._round, self._jobs = round, jobs
        atomic_store(cython.address(self._finished_count), 0)
        atomic_store(cython.address(self._unclaimed), cython.cast(uint64_t, count) << 32)
        start: uint32_t = 0
        while True:
            unclaimed: uint64_t = atomic_load(cython.address(self._unclaimed))
            size: uint32_t = _chunk_size(unclaimed)
            if not size:
                break
            if swap_if(cython.address(self._unclaimed), unclaimed, unclaimed + size):
                self._kernel(cython.address(round), jobs + start, size, scratch)
                start += size
        spins: cython.int = 0
        while atomic_load(cython.address(self._finished_count)) != count - start:
            spins += 1
            if spins % 256:
                relax()
            else:  # the helper may be waiting for this core
                give_way()

    def _help(self, scratch: Buffer) -> None:
        while True:
            with cython.nogil:
                self._help_while_busy(cython.cast(cython.pointer[Scratch], scratch.start))
            if atomic_load(cython.address(self._is_over)):
                return
            sleep(IDLE_SECONDS)

    def _help_while_busy(self, scratch: cython.pointer[Scratch]) -> cython.void:
        spins: cython.int = 0
        while spins < SPINS and not atomic_load(cython.address(self._is_over)):
            unclaimed: uint64_t = atomic_load(cython.address(self._unclaimed))
            end: uint32_t = unclaimed >> 32
            size: uint64_t = _chunk_size(unclaimed)
            if size and swap_if(cython.address(self._unclaimed), unclaimed, unclaimed - (size << 32)):
                self._kernel(cython.address(self._round), self._jobs + end - size, size, scratch)
                atomic_add(cython.address(self._finished_count), size)
                spins = 0
            else:
                spins += 1
                relax()


def _chunk_size(unclaimed: uint64_t) -> uint32_t:
    """How many jobs a thread claims. Chunks shrink towards the end, so that the threads finish together."""
    count: uint32_t = (unclaimed >> 32) - cython.cast(uint32_t, unclaimed)
    return min(count, LEAST_CHUNK * min(count // (8 * LEAST_CHUNK) + 1, 8))


def _new_scratch() -> Buffer:
    scratch: Buffer = Buffer()
    scratch.reserve(cython.sizeof(Scratch))
    return scratch
