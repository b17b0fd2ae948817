cimport cython

from hashlife.core.store.store cimport Store
from hashlife.core.tiles.copies cimport SheetCopy
from hashlife.core.tree.tree cimport Tree

@cython.final
cdef class Snapshot:
    cdef object __weakref__
    cdef readonly Store store
    cdef SheetCopy _copy
    cdef Tree _tree
    cdef object _population
    cdef tuple _origin, _bounds
