from libc.stdint cimport uint32_t

from hashlife.core.components.links cimport Links, Split
from hashlife.core.store.arena cimport Id, Quad
from hashlife.core.tree.combining cimport Combination
from hashlife.core.tree.fold cimport Fold

cdef class _Splitting(Fold):
    cdef Links links
    cdef Combination _union
    cdef int _distance_in_leaf
    cdef object _max_count, _check
    cdef Id shortcut(self, Quad task, int level) noexcept
    cdef Id leaf(self, Quad task) except? 0
    cdef Id merge(self, Quad answers, int level) except? 0
    cdef int _label(self, Split split, Id node, int level) except -1
    cdef int _gather(self, Split split, Id node, int level) except -1
    cdef list trees_of(self, Id root, int level)

cdef uint32_t _first_of(uint32_t* earlier, uint32_t member) noexcept
