cimport cython
from libc.stdint cimport uint32_t, uint64_t

from hashlife.core.buffer cimport Buffer
from hashlife.core.kernel.tile cimport Job
from hashlife.core.tiles.layout cimport Sheet
from hashlife.core.tiles.sheets cimport Sheets

cdef enum:
    SAMPLES_IN_A_ROUND = 16
    LEAST_RARITY = 12  # jobs to a sample, which costs about half as much as one
    SEEN_COUNT = 1 << 15

@cython.final
cdef class Variety:
    cdef readonly uint64_t sample_count, new_count
    cdef Buffer _seen
    cdef void sample(self, Sheets sheets, uint32_t job_count) noexcept nogil

cdef uint64_t _signature(Sheet now, Sheet before, Job* job) noexcept nogil
