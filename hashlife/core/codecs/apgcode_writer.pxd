cimport cython
from libc.stdint cimport int64_t, uint64_t

from hashlife.core.buffer cimport Buffer

cdef enum:
    ROW_BITS = 3  # the lowest of a key

cdef struct PlacedCell:
    int64_t x, y
    int state

@cython.final
cdef class _Speller:
    cdef Buffer text, _cells, _keys
    cdef size_t _count
    cdef int load(self, object cells, object left, object top) except -1
    cdef int spell(self, int a, int b, int c, int d, int layers, bint from_origin) except -1
    cdef int _put_strips(self, uint64_t* keys, size_t count, uint64_t width) except -1
    cdef int _put_gap(self, uint64_t width) except -1

cdef uint64_t* _sorted(uint64_t* keys, uint64_t* spare, size_t count, uint64_t greatest) noexcept
