cimport cython
from libc.stdint cimport int64_t, uint64_t

from hashlife.core.box cimport Box
from hashlife.core.buffer cimport Buffer

cdef enum:
    REACH = 2  # cells further apart than this share no neighbourhood, as in the general census

@cython.final
cdef class Repeater:
    cdef int64_t period, right, down, max_population
    cdef Box lane  # the least and greatest of period × position - move × time, over all its cells and phases
    cdef Buffer envelope  # the Place of each cell of each phase
    cdef Buffer _populations
    cdef readonly object codes
    cdef public uint64_t count, first_soup
    cdef int64_t population_before(self, int64_t generations) noexcept

cdef struct Place:
    int64_t x, y

cdef bint moves_with(Repeater one, Repeater other) noexcept
cdef bint come_within_reach(Repeater one, Repeater other, Place offset) noexcept
cdef bint _narrow(double* times, int64_t low, int64_t high, int64_t speed) noexcept
cdef bint _envelopes_meet(Repeater one, Repeater other, Place offset) noexcept
