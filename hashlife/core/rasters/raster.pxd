cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t

from hashlife.core.store.arena cimport Arena, Id

cdef enum:
    # Squares of this many pixels a side are painted once and then copied.
    STAMP_SIDE = 16
    STAMP_COUNT = 4096

cdef struct Stamp:
    Id square
    uint8_t* pixels

@cython.final
cdef class _Painter:
    cdef Arena* arena
    cdef uint8_t* pixels
    cdef int64_t width, height
    cdef int scale_log2
    cdef bint is_sampling, prefers_odd
    cdef Stamp _stamps[STAMP_COUNT]
    cdef Id _sampled_squares[STAMP_COUNT]
    cdef uint8_t _samples[STAMP_COUNT]
    cdef int paint(self, Id square, int level, int64_t x, int64_t y) except -1 nogil
    cdef int _sample(self, Id square, int level) except -1 nogil
    cdef bint _copy_stamp(self, Id square, int64_t x, int64_t y) noexcept nogil
    cdef void _paint_leaf(self, Id leaf, int64_t x, int64_t y) noexcept nogil
    cdef void _sample_leaf(self, Id leaf, uint8_t* states) noexcept nogil
    cdef void _shade_leaf(self, Id leaf, uint8_t* shades) noexcept nogil

cdef uint32_t _slot_of(Id square) noexcept nogil
cdef uint8_t _shade(double share) noexcept nogil
cdef void _spread_states(Arena* arena, Id leaf, uint8_t* shades) noexcept nogil
cdef void _fill_counts() noexcept
