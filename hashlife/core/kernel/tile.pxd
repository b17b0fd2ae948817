# What the tile kernel takes (see tile_kernel.py).
#
# A tile is 52×52 cells. With a margin of 6 from its neighbours it makes a patch of 64 rows of 64 bits. A tile
# keeps each of its rows as the patch will have it, in bits 6 to 57 of a word whose other bits are clear.
# A set of rows is a word too, with a bit for each row of the patch.

from libc.stdint cimport int32_t, uint32_t, uint64_t

from hashlife.core.kernel.wiring cimport Scratch, Wiring

cdef enum:
    TILE_SIDE = 52
    MARGIN = 6  # and so the most generations in a round
    NORTH = 1
    WEST = 3
    CENTRE = 4
    EAST = 5
    SOUTH = 7

cdef struct TileHeader:
    uint32_t around[9]  # the numbers of the 3×3 tiles, row by row; the blank tile 0 stands for any missing
    int32_t column, row
    uint64_t grid_columns, grid_rows  # those of the patch that are on the grid

cdef struct Job:
    uint32_t tile
    uint64_t rows  # to be worked out
    uint64_t changes[3]  # the rows that have changed: within reach of the west edge, at all, and of the east

cdef struct Round:
    Wiring* wiring
    int phase, generations
    bint has_walls  # beyond which nothing is born
    TileHeader* headers
    uint64_t* source  # for each tile, for each plane, its rows; and then a few spare words
    uint64_t* target

ctypedef void (*TileKernel)(Round* round, Job* jobs, int count, Scratch* scratch) noexcept nogil


cdef inline uint64_t bits_between(int first, int end) noexcept nogil:
    """The bits from `first` up to but not `end`, where 0 <= first < end <= 64."""
    return ~<uint64_t>0 >> 64 - (end - first) << first

cdef inline uint64_t own_bits() noexcept nogil:
    """The tile's own part of a row of its patch, or of a set of rows."""
    return bits_between(MARGIN, MARGIN + TILE_SIDE)

cdef inline uint64_t widened(uint64_t bits, int reach) noexcept nogil:
    """The bits within `reach` of these, for a reach of up to 6."""
    cdef int first = min(reach, 1), second = min(reach - first, 3), third = reach - first - second
    bits |= bits << first | bits >> first
    bits |= bits << second | bits >> second
    return bits | bits << third | bits >> third

cdef inline bint is_at_edge(TileHeader* header) noexcept nogil:
    """Whether some of the tile's patch is off the grid."""
    return ~(header.grid_columns & header.grid_rows) != 0

cdef inline void note_changes(uint64_t* changes, int row, uint64_t cells, int reach) noexcept nogil:
    """Add to a job's kind of `changes` that these cells of one of the tile's own rows have changed."""
    changes[0] |= <uint64_t>(cells << 64 - MARGIN - reach != 0) << MARGIN + row
    changes[1] |= <uint64_t>(cells != 0) << MARGIN + row
    changes[2] |= <uint64_t>(cells >> MARGIN + TILE_SIDE - reach != 0) << MARGIN + row
