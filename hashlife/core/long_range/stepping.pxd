cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t

from hashlife.core.box cimport Box
from hashlife.core.buffer cimport Buffer
from hashlife.core.long_range.circuit cimport CountingCircuit
from hashlife.core.long_range.recurrence cimport Recurrence
from hashlife.core.long_range.tiles cimport ByteTile, ByteTiles
from hashlife.core.long_range.views cimport Part, View

@cython.final
cdef class CountingStepper:
    cdef ByteTiles _tiles
    cdef CountingCircuit _circuit
    cdef Recurrence _recurrence
    cdef Buffer _scratch
    cdef ByteTile* _changed
    cdef ByteTile* _awake
    cdef int _phase, _parity
    cdef int64_t _work
    cdef readonly uint64_t done
    cdef int _advance_to(self, uint64_t end) except -1 nogil
    cdef int _wake(self) except -1 nogil
    cdef void _note_change(self, ByteTile* tile, Box box) noexcept nogil
    cdef int _work_on(self, ByteTile* tile) except -1 nogil
    cdef int _list_parts(self, Box box, Part* parts) noexcept nogil
    cdef int _work_out(self, Box box, Part* parts, int part_count, View* following) except -1 nogil
    cdef uint8_t* _room(self, size_t size) except NULL nogil
