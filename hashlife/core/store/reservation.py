"""A part of the memory cap for what a stepping method keeps beside the squares."""

import cython
from cython.cimports.hashlife.core.platform import atomic_add, atomic_load
from cython.cimports.hashlife.core.store.store import Store
from cython.cimports.libc.stdint import uint64_t

from hashlife._support.cancelling import Check

RESERVED_SHARE = 4  # all reservations together take at most one part in so many


@cython.no_gc  # or the cycle collector would clear `_store` before __dealloc__ has given the bytes back
@cython.cclass
class Reservation:
    """`size` bytes of a store's cap, which squares cannot have for as long as this object lives."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def __dealloc__(self) -> None:
        if self.size:
            self._set_size(0)

    def max_size(self) -> uint64_t:
        others: uint64_t = atomic_load(cython.address(self._store.arena.reserved_bytes)) - self.size
        return self._store.max_bytes // RESERVED_SHARE - others

    def resize(self, size: uint64_t, check: Check) -> cython.bint:
        """Whether it now has that size. Memos are dropped to make room, and if that fails nothing changes."""
        if size > self.max_size():
            return False
        before: uint64_t = self.size
        self._set_size(size)
        if size > before and not self._store.shrink_to_cap(check):
            self._set_size(before)
        return self.size == size

    def _set_size(self, size: uint64_t) -> cython.void:
        atomic_add(cython.address(self._store.arena.reserved_bytes), size - self.size)
        self.size = size
