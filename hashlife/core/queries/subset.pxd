from hashlife.core.store.arena cimport Id, Quad
from hashlife.core.tree.fold cimport Fold

cdef class _Subset(Fold):
    cdef bint holds
    cdef Id shortcut(self, Quad task, int level) noexcept
    cdef Id leaf(self, Quad task) except? 0
    cdef Id merge(self, Quad answers, int level) except? 0
