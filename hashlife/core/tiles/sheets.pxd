cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from hashlife.core.box cimport Box
from hashlife.core.buffer cimport Buffer
from hashlife.core.kernel.tile cimport Job
from hashlife.core.store.reservation cimport Reservation
from hashlife.core.tiles.layout cimport Sheet

cdef enum:
    GROUP_SIZE = 8  # tiles that share a flag

@cython.final
cdef class Sheets:
    cdef Sheet now, before
    cdef Box grid
    cdef uint64_t* awake_rows  # for each tile
    cdef uint8_t* awake_groups  # for each group of tiles: whether any may have rows awake
    cdef Job* jobs  # with room for one to each tile
    cdef readonly uint32_t tile_count
    cdef uint32_t capacity
    cdef Buffer _headers, _rows, _other_rows, _awake_rows, _awake_groups, _jobs, _index
    cdef Reservation _reservation
    cdef uint32_t* _slots
    cdef uint64_t _slot_count
    cdef uint32_t _first_free, _sweep_at

    cdef void swap(self) noexcept nogil
    cdef uint32_t find(self, int64_t column, int64_t row) noexcept nogil
    cdef uint32_t tile_at(self, int64_t column, int64_t row) except 0 nogil
    cdef uint32_t* _slot(self, int64_t column, int64_t row) noexcept nogil
    cdef uint32_t _new_tile(self, int64_t column, int64_t row) except 0 nogil
    cdef int grow(self) except -1
    cdef void sweep_if_due(self) noexcept nogil
    cdef void _free(self, uint32_t tile) noexcept nogil
    cdef void _index_all(self) noexcept nogil
    cdef void clear(self) noexcept nogil

cdef void* _grown(Buffer buffer, size_t size) except NULL
