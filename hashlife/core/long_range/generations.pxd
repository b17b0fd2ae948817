cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t

from hashlife.core.box cimport Box
from hashlife.core.buffer cimport Buffer
from hashlife.core.long_range.job cimport Job
from hashlife.core.long_range.plan cimport Plan
from hashlife.core.long_range.recurrence cimport Recurrence
from hashlife.core.long_range.tiles cimport Tile, Tiles
from hashlife.core.long_range.views cimport View

cdef struct Source:
    View view
    Box live

@cython.final
cdef class Generations:
    cdef Tiles _tiles
    cdef Plan _plan
    cdef Recurrence _recurrence
    cdef Buffer _scratch
    cdef Tile* _changed
    cdef Tile* _awake
    cdef int _phase, _parity
    cdef int64_t _work
    cdef readonly uint64_t done
    cdef int _advance_to(self, uint64_t end) except -1 nogil
    cdef int _wake(self) except -1 nogil
    cdef void _note_change(self, Tile* tile, Box box) noexcept nogil
    cdef int _work_on(self, Tile* tile) except -1 nogil
    cdef int _list_sources(self, Box box, Source* sources) noexcept nogil
    cdef int _work_out(self, Box box, Source* sources, int source_count, View* following) except -1 nogil
    cdef uint8_t* _room(self, size_t size) except NULL nogil
