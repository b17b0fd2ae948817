cimport cython
from libc.stdint cimport int64_t, uint64_t

from hashlife.core.buffer cimport Buffer
from hashlife.core.store.arena cimport Arena, Id
from hashlife.core.tree.tree cimport Tree

cdef enum:
    ROW_BITS = 3  # the lowest of a key
    STRIP_HEIGHT = 5  # as in the alphabet, but known to the compiler, which then need not divide

cdef struct PlacedCell:
    int64_t x, y
    int state

@cython.final
cdef class _Speller:
    cdef Buffer text, cells, _keys
    cdef int add(self, int64_t x, int64_t y, int state) except -1
    cdef int add_tree(self, Tree tree) except -1
    cdef int _add_leaf(self, Arena* arena, Id leaf, int64_t x, int64_t y) except -1
    cdef int spell(self, int a, int b, int c, int d, int layers, bint from_origin) except -1
    cdef int _put_strips(self, uint64_t* keys, size_t count, uint64_t width) except -1
    cdef int _put_gap(self, uint64_t width) except -1

cdef uint64_t* _sorted(uint64_t* keys, uint64_t* spare, size_t count, uint64_t greatest) noexcept
