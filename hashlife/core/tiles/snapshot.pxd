cimport cython

from hashlife.core.buffer cimport Buffer
from hashlife.core.store.reservation cimport Reservation
from hashlife.core.store.store cimport Store
from hashlife.core.tiles.layout cimport Sheet
from hashlife.core.tree.tree cimport Tree

@cython.final
cdef class SheetCopy:
    cdef Sheet sheet
    cdef Buffer _space
    cdef Reservation _reservation

@cython.final
cdef class Snapshot:
    cdef object __weakref__
    cdef readonly Store store
    cdef SheetCopy _copy
    cdef Tree _tree
    cdef object _population
    cdef tuple _origin, _bounds

cdef SheetCopy copy_of(Sheet sheet, Store store)
