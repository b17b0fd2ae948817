cimport cython
from libc.stdint cimport int8_t, int64_t, uint32_t, uint64_t

from hashlife.core.buffer cimport Buffer
from hashlife.core.store.arena cimport Id
from hashlife.core.store.store cimport Store
from hashlife.core.tree.tree cimport Tree

cdef struct Piece:
    # As much of a glider as lies in one leaf.
    uint64_t place[2]  # the leaf's column and row in the root
    uint32_t cells
    int8_t x, y  # the corner of the swept box, from that of the leaf

@cython.final
cdef class _Toggling:
    cdef Store _store
    cdef Buffer _pieces
    cdef int _level
    cdef size_t _leaf_count
    cdef object _check
    cdef Tree apply_in_build(self, Tree tree)
    cdef Id _square(self, Id square, int level, Piece* first, Piece* end) except? 0
    cdef Id _leaf(self, Id leaf, Piece* first, Piece* end) except? 0

cdef Tree toggled(Tree tree, Buffer gliders, int64_t generation, check)
cdef Piece* _divide(Piece* first, Piece* end, int axis, int bit) noexcept
