from hashlife.core.buffer cimport Buffer
from hashlife.core.store.arena cimport Arena, Id, Quad
from hashlife.core.store.store cimport Store
from hashlife.core.tree.hash_map cimport HashMap

cdef enum:
    PAIRS = 16

cdef struct PairVisit:
    Quad task
    Id answers[PAIRS]
    int answered

cdef class PairFold:
    cdef Store store
    cdef Arena* arena
    cdef object _check
    cdef HashMap _known
    cdef Buffer _visits
    cdef unsigned int _task_count
    cdef Id shortcut(self, Quad task, int level) except? 0
    cdef Id leaf(self, Quad task) except? 0
    cdef Quad part(self, Quad task, int level, int pair) noexcept
    cdef Id merge(self, Quad task, Id* answers, int level) except? 0
    cdef Id run(self, Quad task, int level) except? 0
