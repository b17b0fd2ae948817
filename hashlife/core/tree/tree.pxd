from hashlife.core.store.arena cimport BigInt, Id
from hashlife.core.store.store cimport Store

cdef class Tree:
    cdef readonly Store store
    cdef readonly int level
    cdef readonly object pin  # the key of the root in the store's `pins`
    cdef object _population, _bounds
    cdef Id root(self) except? 0
    cdef Id padded_in_build(self, int level) except? 0
    cdef Id square_at(self, int level, BigInt column, BigInt row) except? 0

cdef Tree pinned_tree(Store store, Id root, int level)
cdef Tree minimal_tree(Store store, Id root, int level)
