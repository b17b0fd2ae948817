cimport cython
from libc.stdint cimport uint64_t

from hashlife.core.store.arena cimport Arena, Id

@cython.final
cdef class Novelty:
    cdef readonly uint64_t count, look_count
    cdef uint64_t _rarity
    cdef set _sample
    cdef int look_at(self, Arena* arena) except -1

cdef void _hash_nodes(Arena* arena, uint64_t* hashes) noexcept nogil
cdef Id _hash_or_part(Arena* arena, uint64_t* hashes, Id node) noexcept nogil
