cimport cython
from libc.stdint cimport int64_t

from hashlife.core.buffer cimport Buffer
from hashlife.core.store.reservation cimport Reservation
from hashlife.core.store.store cimport Store
from hashlife.core.streams.gliders cimport Glider
from hashlife.core.tree.tree cimport Tree

@cython.final
cdef class GliderList:
    cdef Buffer buffer
    cdef Glider* gliders
    cdef size_t count
    cdef Reservation reservation
    cdef void append(self, Glider glider) noexcept

@cython.final
cdef class Snapshot:
    cdef object __weakref__
    cdef readonly Store store
    cdef readonly bint fits  # whether its gliders have their place under the cap, so that it may be kept
    cdef Tree _residue, _tree
    cdef object _population
    cdef GliderList _outside
    cdef int64_t _generation
    cdef tuple _origin, _bounds
