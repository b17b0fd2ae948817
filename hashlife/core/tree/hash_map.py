"""A hash map from four 32-bit words to one, for the scratch work of a single operation."""

import cython
from cython.cimports.hashlife.core.store.arena import NO_ID, Quad, same
from cython.cimports.hashlife.core.store.consing import hash_quad
from cython.cimports.hashlife.core.tree.hash_map import Entry
from cython.cimports.libc.stdint import uint32_t
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.libc.string import memset

from hashlife._support.errors import MemoryLimitError, out_of_memory


class HashMap:
    """A map that grows up to `max_bytes`.

    Past that it raises: to forget instead would make a walk over shared squares exponential.
    """

    def __init__(self, max_bytes: int) -> None:
        self._max_size = max_bytes // cython.sizeof(Entry)
        self.count = 0
        self._resize(64)

    def __dealloc__(self) -> None:
        free(self._entries)

    def _find(self, key: Quad) -> cython.pointer[Entry]:
        index: cython.size_t = hash_quad(key) & (self._size - 1)
        while self._entries[index].value and not same(self._entries[index].key, key):
            index = (index + 1) & (self._size - 1)
        return self._entries + index

    def get(self, key: Quad) -> uint32_t:
        """The key's value, or NO_ID."""
        value: uint32_t = self._find(key).value
        return value - 1 if value else NO_ID

    def put(self, key: Quad, value: uint32_t) -> cython.int:
        """Add a key that is not there yet."""
        if 3 * self.count >= 2 * self._size:
            if 2 * self._size > self._max_size:
                raise MemoryLimitError("this operation needs more room than the memory cap allows")
            self._resize(2 * self._size)
        entry: cython.pointer[Entry] = self._find(key)
        entry.key, entry.value = key, value + 1
        self.count += 1
        return 0

    def _resize(self, size: cython.size_t) -> cython.int:
        old: cython.pointer[Entry] = self._entries
        old_size: cython.size_t = self._size
        index: cython.size_t
        new: cython.pointer[Entry] = cython.cast(cython.pointer[Entry], calloc(size, cython.sizeof(Entry)))
        if not new:
            raise out_of_memory()
        self._entries, self._size = new, size
        for index in range(old_size):
            if old[index].value:
                self._find(old[index].key)[0] = old[index]
        free(old)
        return 0

    def clear(self) -> cython.void:
        memset(self._entries, 0, self._size * cython.sizeof(Entry))
        self.count = 0
