cimport cython
from libc.stdint cimport uint64_t

@cython.final
cdef class Buffer:
    cdef char* start
    cdef size_t size
    cdef size_t _capacity
    cdef int reserve(self, size_t capacity) except -1
    cdef void* extend(self, size_t size) except NULL
    cdef int put(self, char character) except -1
    cdef int put_number(self, uint64_t number) except -1
    cdef bytes contents(self)

cdef int digit_count(uint64_t number) noexcept
