from hashlife.core.store.arena cimport Id, Quad
from hashlife.core.tree.fold cimport Fold

cdef enum:
    PARTS = 4  # of a leaf's side, each of which becomes a leaf
    PART_COUNT = PARTS * PARTS

cdef class _Magnify(Fold):
    cdef Id leaf(self, Quad task) except? 0

cdef class _Reduce(Fold):
    cdef Id leaf(self, Quad task) except? 0
