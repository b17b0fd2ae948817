cimport cython
from libc.stdint cimport uint32_t, uint64_t

from hashlife.core.buffer cimport Buffer
from hashlife.core.store.arena cimport Id, Plane
from hashlife.core.store.store cimport Store
from hashlife.core.tree.hash_map cimport HashMap
from hashlife.core.tree.tree cimport Tree

cdef struct PlacedLeaf:
    uint64_t column, row  # in leaves
    Id leaf

@cython.final
cdef class Builder:
    cdef Store _store
    cdef int depth
    cdef object _x, _y
    cdef int left, top
    cdef Buffer _leaves, _planes
    cdef HashMap _open_leaves
    cdef size_t _few_open, _sealed_count
    cdef uint64_t _last_row, _extent
    cdef uint64_t _last_leaf, _last_column
    cdef int paint(self, uint64_t column, uint64_t y, uint32_t cells, int state) except -1
    cdef int paint_run(self, uint64_t x, uint64_t y, uint64_t length, int state) except -1
    cdef int place(self, uint64_t column, uint64_t row, Plane* planes) except -1
    cdef uint32_t _open_leaf(self, uint64_t column, uint64_t row) except? 0
    cdef uint32_t _look_up_leaf(self, uint64_t column, uint64_t row) except? 0
    cdef int _seal(self) except -1
    cdef Tree finish(self)
    cdef Id _assemble(self, PlacedLeaf* leaves, size_t count, int bit) except? 0
    cdef Id _overlay(self, PlacedLeaf* leaves, size_t count) except? 0

cdef size_t _partition(PlacedLeaf* leaves, size_t count, uint64_t column_mask, uint64_t row_mask) noexcept
