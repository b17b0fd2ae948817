from hashlife.core.store.arena cimport Id, Quad
from hashlife.core.tree.fold cimport Fold

cdef class _HighestState(Fold):
    cdef Id leaf(self, Quad task) except? 0
    cdef Id merge(self, Quad answers, int level) except? 0
