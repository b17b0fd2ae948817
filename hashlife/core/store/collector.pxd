cimport cython
from libc.stdint cimport uint32_t, uint64_t

from hashlife.core.store.arena cimport Arena, Id

cdef struct Marks:
    uint64_t* words
    uint32_t* totals  # of the bits set before each word

@cython.final
cdef class Collector:
    cdef Arena* arena
    cdef Marks _nodes, _planes
    cdef uint64_t* _leaf_starts
    cdef Id* _stack
    cdef uint64_t kept_bytes, kept_entries
    cdef int prepare(self, Arena* arena) except -1
    cdef void keep(self, Id square) noexcept nogil
    cdef bint _mark(self, Id square) noexcept nogil
    cdef bint _is_kept(self, Id square) noexcept nogil
    cdef void keep_useful_memos(self, double share, bint sparing_full_speed) noexcept nogil
    cdef void keep_highest_memos(self, double share) noexcept nogil
    cdef Id new_id(self, Id square) noexcept nogil
    cdef void compact(self, bint keep_memos) noexcept nogil
    cdef void _slide_nodes(self, bint keep_memos) noexcept nogil
    cdef void _slide_leaves(self) noexcept nogil

cdef void _list_by_level(Arena* arena, uint64_t* order) noexcept nogil
cdef bint _is_set(uint64_t* words, uint64_t index) noexcept nogil
cdef void _set(uint64_t* words, uint64_t index) noexcept nogil
cdef uint64_t _rank(Marks* marks, uint64_t index) noexcept nogil
cdef uint64_t _add_up(Marks* marks, uint64_t count) noexcept nogil
cdef void _file_soon(Arena* arena, uint64_t* queue, uint64_t turn, uint64_t entry) noexcept nogil
cdef uint64_t _part_way(uint64_t start, uint64_t end, double share) noexcept nogil
