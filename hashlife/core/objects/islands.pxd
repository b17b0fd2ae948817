from libc.stdint cimport uint64_t

from hashlife.core.store.arena cimport LEAF_SIDE, Id, Quad
from hashlife.core.tree.fold cimport Fold

cdef enum:
    MAX_SHAPES = 16
    REACH = 3  # of a shape and the cells that touch it, from its first cell: left, right or down
    PATCH_ROWS = LEAF_SIDE + REACH + 1

cdef class _Marking(Fold):
    cdef int _count
    cdef uint64_t[MAX_SHAPES] _cells, _surroundings
    cdef Id leaf(self, Quad task) except? 0
    cdef Quad part(self, Quad task, int level, int position) noexcept
