from libc.stdint cimport uint32_t, uint64_t

from hashlife.core.kernel.tile cimport Job, Round, TileHeader
from hashlife.core.kernel.wiring cimport Scratch

cdef enum:
    FETCHES = 3  # jobs in each generation, which spreads a strip's worth over a round

cdef struct Span:
    int first, end  # the rows of the patch that a job works out
    uint64_t* start  # where they lie in the scratch space, with whatever margin they still have

cdef void step(Round* round, Job* jobs, int count, Scratch* scratch) noexcept nogil
cdef void _step_strip(Round* round, Job* jobs, int count, int next_count, Scratch* scratch) noexcept nogil
cdef void _step_planes(Round* round, Job* job, Scratch* scratch) noexcept nogil
cdef void _step_patches(Round* round, Job* jobs, int count, Scratch* scratch) noexcept nogil
cdef void _fetch(Round* round, Job* job) noexcept nogil
cdef Span _span(uint64_t rows, uint64_t* start) noexcept nogil
cdef Span _span_in_patch(uint64_t rows, uint64_t* patches, int index, int margin) noexcept nogil
cdef void _gather(Round* round, Job* job, Span span, int plane) noexcept nogil
cdef void _join_three(
    Round* round, uint32_t* tile, int plane, int first, int count, uint64_t* rows
) noexcept nogil
cdef void _clear_beyond_walls(Round* round, Job* job, Span span, int margin) noexcept nogil
cdef void _scatter(Round* round, Job* job, Span span, int plane) noexcept nogil
cdef void _scatter_on_grid(
    TileHeader* header, Job* job, Span span, uint64_t* target, int reach
) noexcept nogil
