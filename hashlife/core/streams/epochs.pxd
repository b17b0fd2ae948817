cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t

from hashlife.core.buffer cimport Buffer
from hashlife.core.store.reservation cimport Reservation
from hashlife.core.streams.records cimport Records
from hashlife.core.streams.scan cimport Scanner
from hashlife.core.streams.snapshot cimport GliderList
from hashlife.core.tree.tree cimport Tree

@cython.final
cdef class Streams:
    cdef readonly Tree residue
    cdef readonly int64_t generations_left
    cdef uint64_t _epoch_count, _change_count, _drop_count
    cdef int64_t _generation
    cdef tuple _origin
    cdef Scanner _scanner
    cdef Records _records
    cdef Buffer _inside, _toggles
    cdef GliderList _outside
    cdef Reservation _reservation
    cdef size_t _size_in_bytes(self) noexcept
    cdef int _record_gliders(self, int64_t tick, check) except -1
    cdef int _drop_meeting_gliders(self, int64_t tick, int64_t end, int zone_level, check) except -1
    cdef int _mark_wanted_gliders(self, int64_t length, int64_t end, check) except -1
    cdef int _keep_staying(self, bint forgetting) except -1
    cdef int _toggle(self, uint32_t number) except -1
    cdef int _list_inside(self, uint32_t number) except -1
