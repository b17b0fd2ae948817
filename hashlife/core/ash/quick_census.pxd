cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t

from hashlife.core.ash.proof cimport Proof
from hashlife.core.buffer cimport Buffer
from hashlife.core.tiles.rounds cimport Rounds
from hashlife.core.tiles.sheets cimport Sheets

cdef enum:
    LOOK_INTERVAL = 60  # generations, a multiple of nearly every period in ash
    MAX_TILES = 1024
    MOST_WORK = 1 << 18  # jobs for one soup, which is enough for all but one in 100,000 or so in Life
    LEAST_WORK = 1 << 11
    MAX_FAILURES = 4  # looks in a row at which the population has repeated but some shape does not

cdef struct Look:
    int64_t age, population

@cython.final
cdef class QuickCensus:
    cdef Sheets _sheets
    cdef Rounds _rounds
    cdef Proof _proof
    cdef list _found
    cdef Buffer _looks
    cdef int64_t _max_age, _age, _next_stop, _work, _max_work
    cdef uint64_t _max_population
    cdef int _lay(self, const uint8_t* cells, int width, int height) except -1
    cdef bint _settles(self) except -1
    cdef bint _settles_in_another_phase(self) except -1
    cdef bint _advance(self, int generations) except -1 nogil
    cdef bint _passes_stop(self) except -1 nogil
    cdef int64_t _least_lifespan(self) except -1
    cdef bint _count(self, uint64_t number) except -1
