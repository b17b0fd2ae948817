from libc.stdint cimport int64_t, uint32_t

from hashlife.core.store.arena cimport Plane
from hashlife.core.store.store cimport Store
from hashlife.core.tiles.layout cimport Sheet
from hashlife.core.tree.tree cimport Tree

cdef Tree as_tree(Sheet sheet, Store store, origin, check)
cdef bint _cut_leaf(Sheet sheet, uint32_t tile, int64_t x, int64_t y, Plane* planes) noexcept nogil
