cimport cython
from libc.stdint cimport int64_t, uint64_t

from hashlife.core.box cimport Box
from hashlife.core.buffer cimport Buffer
from hashlife.core.store.arena cimport Arena, Id
from hashlife.core.store.store cimport Store
from hashlife.core.tree.tree cimport Tree

cdef struct Summary:
    # What is true of a square wherever it lies, from its corner.
    Id square
    Box cells
    Box sources  # of those cells that are sources whatever lies round their leaves

@cython.final
cdef class Scanner:
    cdef Store _store
    cdef Arena* _arena
    cdef Buffer gliders, sources
    cdef uint64_t visit_count
    cdef Buffer _summaries
    cdef size_t _summary_count
    cdef uint64_t _collection_count
    cdef object _check
    cdef Id _root
    cdef int _root_level, _zone_level
    cdef int64_t _tick
    cdef size_t _max_bytes
    cdef Box _zone_sources
    cdef size_t size_in_bytes(self) noexcept
    cdef bint scan(self, Tree tree, int zone_level, int64_t tick, size_t max_bytes, check) except -1
    cdef int _scan_zones(self, Id square, int level, int64_t x, int64_t y) except -1
    cdef int _scan_square(self, Id square, int level, int64_t x, int64_t y) except -1
    cdef int _scan_leaf(self, Id leaf, Box cells, int64_t x, int64_t y) except -1
    cdef Summary* _summary(self, Id square, int level) except NULL
    cdef Id _leaf_at(self, int64_t x, int64_t y) noexcept
    cdef bint _has_room(self) noexcept
    cdef int _count_visit(self) except -1

cdef Summary _leaf_summary(Arena* arena, Id leaf) noexcept
