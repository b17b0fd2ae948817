cimport cython
from libc.stdint cimport uint32_t, uint64_t

from hashlife.core.tree.builder cimport Builder

@cython.final
cdef class _Reader:
    cdef bytes _data
    cdef const unsigned char* _text
    cdef Py_ssize_t _start, _size, end
    cdef int _states[256]
    cdef bint _counted
    cdef int read(self, Builder builder) except -1
    cdef Py_ssize_t _next_symbol(self, Py_ssize_t offset) noexcept
    cdef bint _starts_line(self, Py_ssize_t offset) noexcept
    cdef int _state(self, Py_ssize_t* offset) except -1

cdef int _paint_word(Builder builder, uint64_t column, uint64_t y, uint64_t word) except -1
cdef bint _is_blank(unsigned char character) noexcept
