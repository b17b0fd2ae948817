from hashlife.core.store.arena cimport BigInt, Id, Quad
from hashlife.core.tree.fold cimport Fold
from hashlife.core.tree.tree cimport Tree

cdef class _Window(Fold):
    cdef bytes _column_bits, _row_bits
    cdef int _aligned_level
    cdef Id shortcut(self, Quad task, int level) noexcept
    cdef Id leaf(self, Quad task) except? 0
    cdef Quad part(self, Quad task, int level, int position) noexcept

cdef Tree shift_in_build(Tree tree, BigInt right, BigInt down)
