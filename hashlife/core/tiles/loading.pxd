cimport cython
from libc.stdint cimport int64_t, uint64_t

from hashlife.core.store.arena cimport Arena, Id, Plane
from hashlife.core.tiles.sheets cimport Sheets
from hashlife.core.tree.tree cimport Tree

@cython.final
cdef class _Loader:
    cdef Arena* arena
    cdef Sheets sheets
    cdef uint64_t seen_count, laid_count
    cdef bint lay(self, Id square, int level, int64_t x, int64_t y) except -1

cdef int load(Sheets sheets, Tree tree, origin, check) except -1
cdef int lay_leaf(Sheets sheets, Plane* planes, int depth, int64_t x, int64_t y) except -1 nogil
