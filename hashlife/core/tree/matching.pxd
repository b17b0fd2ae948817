from libc.stdint cimport uint8_t

from hashlife.core.store.arena cimport Id, Quad
from hashlife.core.tree.fold cimport Fold

cdef enum:
    SIDE = 33  # from any cell of a leaf, so many lie within the next leaf
    BLOCK_ROWS = 8 * 64  # of 2×2 leaves, in all their planes

cdef struct Demand:
    uint8_t x, y, state

cdef class _Matching(Fold):
    cdef Demand _demands[SIDE * SIDE]
    cdef int _count
    cdef Id leaf(self, Quad task) except? 0
    cdef Quad part(self, Quad task, int level, int position) noexcept
