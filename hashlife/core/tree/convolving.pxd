from hashlife.core.store.arena cimport Id, Quad
from hashlife.core.tree.combining cimport Combination
from hashlife.core.tree.pair_fold cimport PairFold

cdef enum:
    PRODUCT_SIDE = 64  # of two leaves

cdef class _Convolution(PairFold):
    cdef bint _is_exclusive
    cdef Combination _sum
    cdef Id leaf(self, Quad task) except? 0
    cdef Id merge(self, Quad task, Id* answers, int level) except? 0
