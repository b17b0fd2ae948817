from libc.stdint cimport int64_t, uint64_t

from hashlife.core.tree.tree cimport Tree

cdef enum:
    MAX_CELLS = 1024
    MAX_NUMBERS = 3 * MAX_CELLS
    MAX_TREE_LEVEL = 28

cdef Tree _least_turn(Tree tree, object turns)
cdef uint64_t _turn_cells(
    int64_t* cells, int count, int64_t a, int64_t b, int64_t c, int64_t d, uint64_t* keys,
) noexcept
