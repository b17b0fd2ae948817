from libc.stdint cimport int64_t, uint64_t

from hashlife.core.store.arena cimport Arena, BigInt, Id
from hashlife.core.store.store cimport Store
from hashlife.core.tree.tree cimport Tree

cdef int64_t* write_rows(
    Arena* arena, Id square, int level, uint64_t x, uint64_t y, bint with_states, int64_t* out,
) noexcept
cdef Tree paint_rows(Store store, int64_t* rows, size_t count, int width, int64_t x, int64_t y, int max_state)
cdef uint64_t _low_bits(BigInt number) except? 0
