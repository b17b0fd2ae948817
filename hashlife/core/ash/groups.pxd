cimport cython
from libc.stdint cimport int32_t, uint32_t, uint64_t

from hashlife.core.buffer cimport Buffer
from hashlife.core.tiles.layout cimport Sheet

cdef struct LiveCell:
    int32_t x, y, state

cdef struct TileCell:
    uint32_t tile
    int32_t row, bit

@cython.final
cdef class Groups:
    cdef Sheet _sheet
    cdef Buffer _ungrouped, _queue
    cdef size_t _next_row
    cdef int begin(self, Sheet sheet) except -1
    cdef size_t take_next(self, Buffer cells) except? 0
    cdef int _enqueue(self, uint32_t tile, int row, uint64_t wanted) except -1
    cdef LiveCell _live_cell(self, TileCell cell) noexcept
