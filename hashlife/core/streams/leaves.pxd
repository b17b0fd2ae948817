from libc.stdint cimport uint64_t

from hashlife.core.box cimport Box
from hashlife.core.store.arena cimport LEAF_SIDE, Arena, Id
from hashlife.core.streams.gliders cimport Glider

cdef enum:
    RIM = 2  # a cell is judged by the cells within this distance of it
    RIMMED_SIDE = LEAF_SIDE + 2 * RIM
    SWEPT_ROWS = RIMMED_SIDE + 1  # a swept box may reach one row beyond the rim
    MAX_GLIDERS_IN_LEAF = LEAF_SIDE * LEAF_SIDE // 4  # more than there is room for

cdef struct RimmedLeaf:
    uint64_t rows[RIMMED_SIDE]  # the leaf's cell (0, 0) is bit RIM of row RIM

cdef struct Contents:
    # The cells of a leaf, sorted. Places are counted from its corner, and the gliders' tick 0 is now.
    Box sources
    int glider_count
    Glider gliders[MAX_GLIDERS_IN_LEAF]

cdef Box leaf_bounds(Arena* arena, Id leaf) noexcept nogil
cdef void add_to_rimmed(Arena* arena, Id leaf, int column, int row, RimmedLeaf* rimmed) noexcept nogil
cdef void sort_cells(RimmedLeaf* rimmed, int margin, Contents* contents) noexcept nogil
cdef void sort_inner_cells(Arena* arena, Id leaf, Contents* contents) noexcept nogil
