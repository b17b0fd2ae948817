cimport cython
from libc.stdint cimport int64_t, uint64_t

from hashlife.core.box cimport Box
from hashlife.core.buffer cimport Buffer
from hashlife.core.long_range.tiles cimport ByteTiles
from hashlife.core.long_range.views cimport View

@cython.final
cdef class Recurrence:
    cdef ByteTiles _tiles
    cdef Buffer _copy
    cdef size_t _part_count, _last_different
    cdef Box _bounds
    cdef uint64_t _saved_at, _population
    cdef tuple look(self, uint64_t generation)
    cdef int _save(self, uint64_t generation, Box bounds) except -1
    cdef bint _is_moved_by(self, int64_t right, int64_t down) noexcept
    cdef bint _holds(self, View view, Box box) noexcept

cdef uint64_t _population(ByteTiles tiles) noexcept
