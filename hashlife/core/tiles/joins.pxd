cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t

from hashlife.core.box cimport Box
from hashlife.core.buffer cimport Buffer
from hashlife.core.tiles.sheets cimport Sheets

cdef struct Join:
    # The cell (x, y) of `source` is also seen at sign × (x, y) + (right, down), after any swap of x and y.
    Box source
    bint is_transposed
    int64_t sign, right, down

@cython.final
cdef class Joins:
    cdef Buffer _joins
    cdef size_t count
    cdef int copy_from(self, Sheets sheets, uint32_t tile, uint64_t rows, int reach) except -1 nogil

cdef Box _image(Join* join, Box cells) noexcept nogil
cdef int _copy(
    Sheets sheets, Join* join, uint32_t source, uint32_t target, Box image, int reach
) except -1 nogil
cdef uint64_t _row_seen(Join* join, uint64_t* rows, Box source, Box part, int64_t y) noexcept nogil
