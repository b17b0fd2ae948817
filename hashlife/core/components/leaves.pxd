from hashlife.core.box cimport Box
from hashlife.core.store.arena cimport Arena, Id, Plane
from hashlife.core.store.store cimport Store

cdef Plane occupied(Arena* arena, Id leaf) noexcept
cdef Plane moved_copies(Plane* cells, Box moves) noexcept
cdef bint meet(Plane* one, Plane* other) noexcept
cdef int split_leaf(Store store, Id leaf, int distance, Id* components) except -1
cdef Id _kept(Store store, Id leaf, Plane* cells) except? 0
