cimport cython
from libc.stdint cimport int32_t, int64_t

from hashlife.core.buffer cimport Buffer
from hashlife.core.long_range.job cimport CountingKernel, CountingWiring

@cython.final
cdef class CountingCircuit:
    cdef CountingWiring wiring
    cdef CountingKernel kernel
    cdef int growth
    cdef int64_t cost
    cdef list _buffers
    cdef int _set_taps(self, int way_up, _Weights weights) except -1
    cdef void* _allocate(self, size_t size) except NULL

@cython.final
cdef class _Weights:
    cdef Buffer _buffer
    cdef int32_t* cells
    cdef int64_t side, size, centre
    cdef void take_differences(self, int64_t x, int64_t y) noexcept
    cdef void undo_differences(self, int64_t x, int64_t y) noexcept
    cdef int64_t count(self) noexcept
