cimport cython

from hashlife.core.buffer cimport Buffer
from hashlife.core.store.reservation cimport Reservation
from hashlife.core.store.store cimport Store
from hashlife.core.tiles.layout cimport Sheet

@cython.final
cdef class SheetCopy:
    cdef Sheet sheet
    cdef Buffer _space
    cdef Reservation _reservation
    cdef bint fill(self, Sheet sheet) except -1

cdef SheetCopy copy_of(Sheet sheet, Store store)
