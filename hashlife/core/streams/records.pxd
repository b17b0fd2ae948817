cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t

from hashlife.core.box cimport Box
from hashlife.core.buffer cimport Buffer
from hashlife.core.streams.gliders cimport Glider
from hashlife.core.streams.ordered_index cimport Entry, OrderedIndex

cdef enum:
    NO_RECORD = -1
    BYTES_PER_RECORD = 256  # at most, when it is new: itself, and its entries in half-full blocks

cdef enum Key:
    BY_X, BY_Y, BY_LANE

cdef enum Whereabouts:
    NOWHERE  # the record is free
    OUTSIDE
    INSIDE
    STAYING  # inside, and marked in the pass that is under way

cdef struct Record:
    Glider glider
    int64_t due  # no glider recorded earlier meets it before this tick. If free, the next free record
    Whereabouts whereabouts

@cython.final
cdef class Records:
    cdef int _near
    cdef Buffer _records
    cdef int64_t _first_free
    cdef list _indexes
    cdef OrderedIndex _by_due
    cdef size_t count
    cdef size_t size_in_bytes(self) noexcept
    cdef uint64_t look_count(self) noexcept
    cdef size_t limit(self) noexcept
    cdef Record* at(self, size_t number) noexcept
    cdef int64_t find(self, Glider glider) noexcept
    cdef int64_t add(self, Glider glider, Whereabouts whereabouts, int64_t tick) except -1
    cdef void remove(self, uint32_t number) noexcept
    cdef int64_t next_to_meet(self, int64_t tick, int64_t end) except -2
    cdef int list_in(self, Box corners, int64_t tick, Buffer numbers) except -1
    cdef int _schedule(self, uint32_t number, int64_t due) except -1
    cdef int64_t _first_meeting(self, uint32_t number, int64_t tick) noexcept
    cdef bint _has_companion(self, uint32_t number) noexcept
    cdef OrderedIndex _index(self, int direction, Key key)

cdef Entry _entry(Glider glider, Key key, uint32_t number) noexcept
cdef int64_t _first_approach(
    OrderedIndex index, int64_t major, int64_t minor, int reach, int speed, int64_t tick
) noexcept
