cimport cython
from libc.stdint cimport uint64_t

from hashlife.core.buffer cimport Buffer
from hashlife.core.store.arena cimport Arena, Id

cdef struct Placed:
    uint64_t x
    Id square

@cython.final
cdef class _Writer:
    cdef Arena* _arena
    cdef Buffer text
    cdef bint _multistate
    cdef size_t _line_start
    cdef uint64_t _left, _x, _y, _run_length
    cdef int _run_state
    cdef int write_band(self, Buffer band, int level, uint64_t y) except -1
    cdef int _write_row(self, Placed* leaf, int row, uint64_t y) except -1
    cdef int _add_run(self, uint64_t x, uint64_t y, uint64_t length, int state) except -1
    cdef int _put_cells(self, uint64_t count, int state) except -1
    cdef int _put_token(self, uint64_t count, char prefix, char symbol) except -1
    cdef bytes finish(self)

cdef int _place(Buffer band, uint64_t x, Id square) except -1
