cimport cython
from libc.stdint cimport uint32_t

from hashlife.core.kernel.circuit cimport Circuit
from hashlife.core.kernel.tile cimport Round
from hashlife.core.tiles.joins cimport Joins
from hashlife.core.tiles.sheets cimport Sheets
from hashlife.core.tiles.threads cimport Helpers

@cython.final
cdef class Rounds:
    cdef Sheets sheets
    cdef readonly Helpers helpers
    cdef Circuit circuit
    cdef uint32_t job_count  # in the last round, whose jobs are still in the sheets' list
    cdef Joins _joins
    cdef Round _round
    cdef bint _has_grid
    cdef int _rounds_without_past

    cdef int begin(self) except -1 nogil
    cdef int take(self, int generations) except -1 nogil
    cdef bint is_asleep(self, int generations) noexcept nogil
    cdef int _wake(self, int generations) except -1 nogil
