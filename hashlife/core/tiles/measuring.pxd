from libc.stdint cimport uint64_t

from hashlife.core.box cimport Box
from hashlife.core.tiles.layout cimport Sheet

cdef uint64_t population(Sheet sheet) noexcept nogil
cdef uint64_t _count_half(uint64_t* rows) noexcept nogil
cdef Box bounds(Sheet sheet) noexcept nogil
