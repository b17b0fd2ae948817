cimport cython
from libc.stdint cimport uint64_t

from hashlife.core.buffer cimport Buffer
from hashlife.core.store.arena cimport Arena, Id, Quad
from hashlife.core.tree.hash_map cimport HashMap
from hashlife.core.tree.tree cimport Tree

cdef enum:
    ROWS_READ = 34  # those of a leaf, and two of the leaf below

cdef struct Block:
    Quad squares
    int level

@cython.final
cdef class _Walk:
    cdef Arena* arena
    cdef HashMap _visited
    cdef Buffer _waiting
    cdef unsigned char met[512]
    cdef int visit(self, Tree tree) except -1
    cdef int _add(self, Quad squares, int level) except -1
    cdef void _read_leaves(self, Quad leaves) noexcept

cdef uint64_t _row(Arena* arena, Id west, Id east, int row, int plane) noexcept
cdef int _reversed(uint64_t cells) noexcept
