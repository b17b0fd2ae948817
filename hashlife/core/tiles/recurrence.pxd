cimport cython
from libc.stdint cimport uint32_t, uint64_t

from hashlife.core.kernel.tile cimport TileHeader
from hashlife.core.store.store cimport Store
from hashlife.core.tiles.copies cimport SheetCopy
from hashlife.core.tiles.sheets cimport Sheets

@cython.final
cdef class Recurrence:
    cdef Store _store
    cdef SheetCopy _saved
    cdef uint64_t _age, _save_at
    cdef uint32_t _last_different  # of the saved tiles, and so the likeliest to differ again
    cdef uint64_t period(self, Sheets sheets, int generations) except? 0 nogil
    cdef bint _is_as_saved(self, Sheets sheets) noexcept nogil

cdef bint _differ(TileHeader* header, uint64_t* one, uint64_t* other, int depth) noexcept nogil
