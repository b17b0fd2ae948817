from hashlife.core.store.arena cimport Arena, Id

cdef enum:
    # An odd state is looked for throughout a square up to this level, which has 64 leaves.
    SEARCHED_LEVEL = 8

cdef int square_sample(Arena* arena, Id square, int level, bint prefers_odd) noexcept nogil
cdef int block_sample(Arena* arena, Id leaf, int column, int row, int side, bint prefers_odd) noexcept nogil
