from hashlife.core.store.arena cimport Id, Quad
from hashlife.core.tree.fold cimport Fold

cdef class _OneState(Fold):
    cdef int _state
    cdef Id leaf(self, Quad task) except? 0
