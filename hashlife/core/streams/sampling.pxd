from libc.stdint cimport uint64_t

from hashlife.core.store.arena cimport Arena, Id
from hashlife.core.tree.tree cimport Tree

cdef enum:
    # What a square holds is a set of bits: one for the gliders of each direction, and this one.
    SOURCES = 1 << 4

cdef class Sampler:
    cdef uint64_t _first, _collection_count

cdef Id _zone_at(Tree tree, double rank) except? 0
cdef bint _has_passing(int found) noexcept
cdef int _find(Arena* arena, Id square, int* budget) noexcept
cdef int _find_in_leaf(Arena* arena, Id leaf) noexcept
