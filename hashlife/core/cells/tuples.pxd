from hashlife.core.store.arena cimport Arena, BigInt, Id
from hashlife.core.store.store cimport Store
from hashlife.core.tree.tree cimport Tree

cdef Tree _paint_cells(Store store, list cells, int max_state)
cdef int _list_cells(
    Arena* arena, Id square, int level, BigInt x, BigInt y, bint with_states, list[object] cells,
) except -1
