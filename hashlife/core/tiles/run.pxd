cimport cython
from libc.stdint cimport uint64_t

from hashlife.core.store.store cimport Store
from hashlife.core.tiles.recurrence cimport Recurrence
from hashlife.core.tiles.rounds cimport Rounds
from hashlife.core.tiles.sheets cimport Sheets
from hashlife.core.tiles.variety cimport Variety

@cython.final
cdef class Tiles:
    cdef readonly uint64_t work, period, generation
    cdef Variety _variety
    cdef Store _store
    cdef Sheets _sheets
    cdef Rounds _rounds
    cdef Recurrence _recurrence
    cdef tuple _origin
    cdef int _longest_round
    cdef uint64_t _round_count
    cdef int _advance(self, uint64_t generations, int length) except -1 nogil
