cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t

from hashlife.core.store.arena cimport Plane
from hashlife.core.buffer cimport Buffer
from hashlife.core.kernel.circuit cimport Circuit
from hashlife.core.kernel.wiring cimport Kernel, Wiring
from hashlife.core.store.virtual_memory cimport VirtualMemory
from hashlife.core.tree.tree cimport Tree

cdef struct JoinedEdge:
    int64_t x, y, step_x, step_y  # the cells outside the grid
    int64_t source_x, source_y, source_step_x, source_step_y  # and the ones that they show
    int64_t length

@cython.final
cdef class Board:
    cdef VirtualMemory _memory
    cdef Plane* _sheets[2]
    cdef Plane* _saved
    cdef size_t _sheet_bytes
    cdef int64_t _columns, _rows
    cdef int64_t _left, _top, _right, _bottom
    cdef object _first_column, _first_row
    cdef int _depth, _max_state
    cdef int _sheet  # that holds the present generation
    cdef Buffer _edges
    cdef tuple _circuits
    cdef Kernel _kernel
    cdef Buffer _scratch
    cdef Wiring* _wirings[2]
    cdef uint64_t _age, _save_at
    cdef readonly uint64_t period
    cdef Plane* _tile(self, int sheet, int64_t column, int64_t row) noexcept nogil
    cdef uint64_t _run(self, uint64_t generations) noexcept nogil
    cdef void _copy_edges(self) noexcept nogil
    cdef void _step(self) noexcept nogil
    cdef void _clip(self, Plane* tile, int64_t x, int64_t y) noexcept nogil
    cdef bint _recurs(self) noexcept nogil
