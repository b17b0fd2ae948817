from hashlife.core.store.arena cimport BigInt, Arena, Id
from hashlife.core.store.store cimport Store

cdef class Tree:
    cdef readonly Store store
    cdef readonly int level
    cdef object _pin, _population, _bounds
    cdef Id root(self) except? 0
    cdef Id padded(self, int level) except? 0
    cdef Id square_at(self, int level, BigInt column, BigInt row) except? 0

cdef Tree pinned(Store store, Id root, int level)
cdef Tree planted(Store store, Id root, int level)
