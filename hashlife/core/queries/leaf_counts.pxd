from libc.stdint cimport uint64_t

from hashlife.core.store.arena cimport Arena, Id

cdef enum:
    SAMPLE_SIZE = 32

cdef struct Sample:
    Id leaf
    double weight  # one over the chance of the walk that found it

cdef Sample _random_leaf(Arena* arena, Id square, int level, uint64_t seed) noexcept
cdef uint64_t _leaves(Arena* arena, Id square, int level, uint64_t limit) noexcept nogil
