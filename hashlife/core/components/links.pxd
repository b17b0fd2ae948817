cimport cython
from libc.stdint cimport uint32_t

from hashlife.core.buffer cimport Buffer
from hashlife.core.store.arena cimport BigInt, Id, Quad
from hashlife.core.tree.pair_fold cimport PairFold

cdef enum:
    EAST, WEST, SOUTH, NORTH

@cython.final
cdef class Split:
    cdef Buffer _words
    cdef uint32_t count
    cdef Id* components
    cdef uint32_t* labels
    cdef uint32_t starts[5]

cdef class Links(PairFold):
    cdef object _distance
    cdef bytes _distance_bits
    cdef int whole_level
    cdef dict splits, _margins
    cdef list sets
    cdef Split split_of(self, Id square)
    cdef Quad in_place(self, Id left, Id right, int level) noexcept
    cdef Id shortcut(self, Quad task, int level) except? 0
    cdef Id leaf(self, Quad task) except? 0
    cdef Quad part(self, Quad task, int level, int pair) noexcept
    cdef Id merge(self, Quad task, Id* answers, int level) except? 0
    cdef BigInt _margin(self, Id square, int level, int side)
    cdef int _reach_in_leaf(self, Quad task, int direction) noexcept
    cdef Id _numbered(self, set links) except? 0

cdef int _excess(Quad task, int direction) noexcept
