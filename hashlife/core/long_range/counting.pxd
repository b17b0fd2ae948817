from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t

from hashlife.core.long_range.job cimport CountingJob

ctypedef fused Count:
    uint8_t
    uint16_t
    uint32_t

cdef void step(CountingJob* job) noexcept nogil
cdef uint8_t* _weigh(CountingJob* job, uint8_t* values) noexcept nogil
cdef void _step_bands(CountingJob* job, uint8_t* values, Count* bands) noexcept nogil
cdef void _start_columns(CountingJob* job, uint8_t* values, Count* columns) noexcept nogil
cdef Count* _count_wide_squares(CountingJob* job, uint8_t* values, Count* columns) noexcept nogil
cdef Count* _count_squares(CountingJob* job, uint8_t* row_sums, int64_t rows, Count* columns) noexcept nogil
cdef uint8_t* _sum_rows(CountingJob* job, uint8_t* values, uint8_t* bands) noexcept nogil
cdef void _sum_along_directions(CountingJob* job, uint8_t* values, Count* sums) noexcept nogil
cdef void _add_taps(
    CountingJob* job, int way_up, Count* sums, int64_t length, Count* counts, Count* blank
) noexcept nogil
cdef void _decide(CountingJob* job, int64_t top, int64_t length, Count* counts) noexcept nogil
