from hashlife.core.store.arena cimport Arena, Id, Quad
from hashlife.core.store.store cimport Store
from hashlife.core.tree.hash_map cimport HashMap
from hashlife.core.tree.tree cimport Tree

cdef struct Visit:
    Quad task
    Quad answers
    int answered

cdef class Fold:
    cdef Store store
    cdef Arena* arena
    cdef HashMap known
    cdef Id shortcut(self, Quad task, int level) noexcept
    cdef Id leaf(self, Quad task) except? 0
    cdef Quad part(self, Quad task, int level, int position) noexcept
    cdef Id merge(self, Quad answers, int level) except? 0
    cdef Id read(self, Tree tree) except? 0
    cdef Tree tree_in_build(self, Tree tree)
    cdef Id run(self, Quad task, int level) except? 0
