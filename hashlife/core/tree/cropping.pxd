from hashlife.core.store.arena cimport Id, Quad
from hashlife.core.tree.fold cimport Fold

cdef enum:
    WEST, EAST, NORTH, SOUTH

cdef enum:
    ALL_EDGES = 0b1111

cdef class _Crop(Fold):
    cdef list _edges
    cdef const unsigned char* _bits[4]
    cdef Id shortcut(self, Quad task, int level) noexcept
    cdef Id leaf(self, Quad task) except? 0
    cdef Quad part(self, Quad task, int level, int position) noexcept
    cdef int _edge_in_leaf(self, Quad task, int edge) noexcept
