from libc.stdint cimport uint32_t

from hashlife.core.store.arena cimport Id, Quad
from hashlife.core.tree.fold cimport Fold

cdef class _Turn(Fold):
    cdef bint _transpose, _flip_x, _flip_y
    cdef Id leaf(self, Quad task) except? 0
    cdef Quad part(self, Quad task, int level, int position) noexcept

cdef void _transpose(uint32_t* rows) noexcept
cdef void _reverse(uint32_t* rows) noexcept
