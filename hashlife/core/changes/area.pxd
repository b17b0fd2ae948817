cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from hashlife.core.buffer cimport Buffer
from hashlife.core.kernel.wiring cimport Diagram
from hashlife.core.store.reservation cimport Reservation

cdef enum:
    RING = 2  # one cell that the edge sees, and one more that this can try to list
    GENERATION_WORK = 8  # what a generation costs besides its look-ups

cdef enum:
    AT_JOIN = 1
    AT_OPEN_EDGE = 2

cdef struct Site:
    uint8_t states[2]  # at the last even and odd generations
    uint8_t is_listed  # for good, in the ring
    uint8_t edge

cdef struct Copy:
    uint32_t target, source

@cython.final
cdef class Area:
    cdef object _circuit
    cdef Reservation _reservation
    cdef Buffer _buffer
    cdef Copy* _copies
    cdef Diagram _diagram
    cdef Site* _sites
    cdef uint32_t* _listed
    cdef uint32_t* _changed
    cdef size_t _width, _height, _changed_count, _copy_count
    cdef readonly uint64_t generation, work
    cdef readonly bint needs_room
    cdef void _add_copies(
        self, int64_t target, int64_t step, int64_t source, int64_t source_step, int64_t length
    ) noexcept
    cdef int _mark_edges(self, bint is_open_across, bint is_open_down) except -1
    cdef int _load(self, const uint8_t* states) except -1
    cdef Site* _row(self, size_t row) noexcept
    cdef void _advance(self, uint64_t last_generation, uint64_t last_work) noexcept nogil
    cdef void _copy_across_joins(self, int turn) noexcept nogil

cdef size_t _list_neighbours(
    Diagram* diagram, int cell_count, Site* sites, uint32_t* changed, size_t count, uint32_t* listed
) noexcept nogil
cdef size_t _look_up(
    Diagram* diagram, int cell_count, Site* sites, int turn, uint32_t* listed, size_t count, uint32_t* changed
) noexcept nogil
