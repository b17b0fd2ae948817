cimport cython
from libc.stdint cimport uint64_t

from hashlife.core.store.store cimport Store

@cython.final
cdef class Reservation:
    cdef Store _store
    cdef uint64_t size
    cdef uint64_t max_size(self) noexcept
    cdef bint resize(self, uint64_t size, check) except -1
    cdef void _set_size(self, uint64_t size) noexcept
