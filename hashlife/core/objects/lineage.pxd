cimport cython
from libc.stdint cimport int32_t

from hashlife.core.buffer cimport Buffer

cdef enum:
    CENTRE = 4  # the bit of a table's index
    DYING = 512  # in a contact, the share of the label whose dying cell is on the site

cdef struct LabelledCell:
    int32_t x, y, state, label

cdef struct Site:
    # A place that has a cell on it or a live one beside it.
    int32_t x, y, state, neighbourhood
    int32_t labels[9]  # by bit of the neighbourhood

@cython.final
cdef class Lineage:
    cdef Buffer _cells, _sites, _slots, _parents
    cdef tuple _tables
    cdef int _states, _turn, _slot_bits
    cdef bint _has_sites
    cdef int32_t _left, _top, _right, _bottom
    cdef object _images
    cdef readonly Py_ssize_t population
    cdef readonly set contacts
    cdef int _add(self, int32_t x, int32_t y, int32_t state, int32_t label) except -1
    cdef int _find_sites(self) except -1
    cdef int _show_on_grid(self, int32_t x, int32_t y, int32_t label) except -1
    cdef inline int32_t* _slot(self, int32_t x, int32_t y) noexcept
    cdef inline Site* _site(self, int32_t x, int32_t y) noexcept
    cdef int32_t _state_at(self, int32_t x, int32_t y) noexcept
    cdef int32_t _root(self, int32_t label) noexcept
    cdef int32_t _merge_at(self, Site* site, int present) noexcept
    cdef int _note_contact(self, Site* site, int present) except -1
    cpdef void merge(self, int32_t first, int32_t second) noexcept
