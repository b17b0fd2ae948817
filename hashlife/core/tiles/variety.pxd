cimport cython
from libc.stdint cimport uint32_t, uint64_t

from hashlife.core.kernel.tile cimport Job
from hashlife.core.tiles.layout cimport Sheet
from hashlife.core.tiles.sheets cimport Sheets

cdef enum:
    JOBS_TO_A_SAMPLE = 61  # a prime, so as not to fall in step with a regular pattern
    SEEN_COUNT = 1 << 13

@cython.final
cdef class Variety:
    cdef readonly uint64_t sample_count, new_count
    cdef uint32_t _next_job
    cdef uint32_t _seen[SEEN_COUNT]
    cdef void sample(self, Sheets sheets, uint32_t job_count) noexcept nogil

cdef uint64_t _signature(Sheet now, Sheet before, Job* job) noexcept nogil
