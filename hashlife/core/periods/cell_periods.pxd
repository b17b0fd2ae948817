from libc.stdint cimport uint32_t

from hashlife.core.store.arena cimport Arena, Id
from hashlife.core.store.store cimport Store
from hashlife.core.tree.tree cimport Tree

cdef Tree _periods_in_build(object phases, object periods)
cdef bytes _quarter(Arena* arena, bytes history, int position)
cdef Id _leaf_of_periods(Store store, bytes history, object periods) except? 0
cdef void _keep_repeating(Arena* arena, Id* leaves, size_t count, size_t lag, uint32_t* cells) noexcept
