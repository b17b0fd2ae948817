cimport cython
from libc.stdint cimport uint64_t

from hashlife.core.cells.builder cimport Builder

cdef enum:
    BLOCK_BYTES = 8
    MAX_PAUSE_BYTES = 1024  # left to the general loop before the table is tried again
    SEGMENT_WORDS = 64

cdef struct Segment:
    # Some cells of one row, and the length of their text.
    uint64_t words[SEGMENT_WORDS]
    Py_ssize_t byte_count
    uint64_t cell_count, live_count

@cython.final
cdef class _Reader:
    cdef bytes _data
    cdef const unsigned char* _text
    cdef Py_ssize_t _size
    cdef Builder _builder
    cdef object _validate
    cdef uint64_t _left, _x, _y, _total
    cdef int _states[256]
    cdef Py_ssize_t read(self, bytes data, Py_ssize_t offset) except -1
    cdef Py_ssize_t _next_symbol(self, Py_ssize_t offset) noexcept
    cdef bint _starts_line(self, Py_ssize_t offset) noexcept
    cdef int _state(self, Py_ssize_t* offset) except -1

cdef void _fill_table()
cdef bint _has_room_for_segment(uint64_t x, uint64_t total) noexcept
cdef void _read_segment(
    Segment* segment, const unsigned char* text, Py_ssize_t size, uint64_t first_bit
) noexcept
cdef size_t _pair_at(const unsigned char* text) noexcept
cdef int _paint_segment(Builder builder, Segment* segment, uint64_t x, uint64_t y) except -1
cdef int _paint_word(Builder builder, uint64_t column, uint64_t y, uint64_t word) except -1
cdef bint _is_blank(unsigned char character) noexcept
