from hashlife.core.store.arena cimport Id, Quad
from hashlife.core.tree.fold cimport Fold

cdef class _StateMap(Fold):
    cdef bytes _new_states
    cdef Id leaf(self, Quad task) except? 0
