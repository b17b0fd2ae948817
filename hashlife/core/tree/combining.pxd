from hashlife.core.store.arena cimport Id, Quad
from hashlife.core.tree.fold cimport Fold
from hashlife.core.tree.tree cimport Tree

cdef class Combination(Fold):
    cdef bint _left_alone, _right_alone, _both, _compares_states
    cdef Id of(self, Id left, Id right, int level) except? 0
    cdef Id shortcut(self, Quad task, int level) noexcept
    cdef Id leaf(self, Quad task) except? 0

cdef Tree combine_in_build(Tree left, str operator, Tree right)
