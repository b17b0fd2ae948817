from libc.stdint cimport uint32_t, uint64_t

from hashlife.core.buffer cimport Buffer
from hashlife.core.store.arena cimport Id, Quad
from hashlife.core.tree.fold cimport Fold

cdef class _Writer(Fold):
    cdef Buffer text
    cdef bint _multistate
    cdef uint32_t _line_count
    cdef list _written
    cdef Id leaf(self, Quad task) except? 0
    cdef Id merge(self, Quad answers, int level) except? 0
    cdef Id _write_part(self, Id leaf, int level, int x, int y) except? 0
    cdef int _write_picture(self, uint64_t cells) except -1
