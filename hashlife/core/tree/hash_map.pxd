cimport cython
from libc.stdint cimport uint32_t

from hashlife.core.store.arena cimport Quad

cdef struct Entry:
    Quad key
    uint32_t value  # plus one, so that 0 is a free entry

@cython.final
cdef class HashMap:
    cdef Entry* _entries
    cdef size_t _size, _max_size
    cdef size_t count
    cdef Entry* _find(self, Quad key) noexcept
    cdef uint32_t get(self, Quad key) noexcept
    cdef int put(self, Quad key, uint32_t value) except -1
    cdef int _resize(self, size_t size) except -1
    cdef void clear(self) noexcept
