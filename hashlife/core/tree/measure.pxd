from libc.stdint cimport int64_t

from hashlife.core.store.arena cimport Arena, BigInt, Id

cdef int leaf_population(Arena* arena, Id leaf) noexcept nogil
cdef double known_density(Arena* arena, Id square) noexcept nogil
cdef double density(Arena* arena, Id square, int level) except -1 nogil
cdef BigInt population(Arena* arena, Id square, int level)
cdef BigInt margin(Arena* arena, Id square, int level, bint vertical, bint far)
cdef int64_t _small_margin(Arena* arena, Id square, int level, int across, int outer, int* visits) noexcept
cdef int _leaf_margin(Arena* arena, Id leaf, bint vertical, bint far) noexcept
cdef set[object] _halves(Arena* arena, set[object] nodes, int position, int along)
