# Where the cells of the tiles are, and how to read them.
#
# Positions in this folder count from an origin far to the north-west of the pattern, so none is negative.
# Tile (column, row) has the cells from (52 × column, 52 × row).

from libc.stdint cimport int64_t, uint32_t, uint64_t

from hashlife.core.box cimport Box, square_box
from hashlife.core.kernel.tile cimport CENTRE, MARGIN, TILE_SIDE, TileHeader, bits_between

cdef enum:
    FIRST_TILE = 1 << 30  # the column and row where a pattern starts, with as many to spare on either side

cdef struct Sheet:
    # One generation.
    TileHeader* headers
    uint64_t* rows  # for each tile, for each plane, its rows
    uint32_t count  # of the numbers that tiles have had, from the blank tile 0
    int depth


cdef inline uint64_t* tile_rows(Sheet sheet, size_t tile) noexcept nogil:
    return sheet.rows + tile * sheet.depth * TILE_SIDE

cdef inline bint is_in_use(Sheet sheet, size_t tile) noexcept nogil:
    return sheet.headers[tile].around[CENTRE] != 0

cdef inline bint is_blank(Sheet sheet, size_t tile) noexcept nogil:
    cdef uint64_t* rows = tile_rows(sheet, tile)
    cdef uint64_t cells = 0
    cdef int index
    for index in range(sheet.depth * TILE_SIDE):
        cells |= rows[index]
    return cells == 0

cdef inline uint64_t occupied_cells(Sheet sheet, size_t tile, int row) noexcept nogil:
    """The cells of one row of a tile that are not dead."""
    cdef uint64_t* rows = tile_rows(sheet, tile) + row
    cdef uint64_t cells = rows[0]
    cdef int plane
    for plane in range(1, sheet.depth):
        cells |= rows[plane * TILE_SIDE]
    return cells

cdef inline uint64_t cells_on_grid(TileHeader* header, int row) noexcept nogil:
    """The bits of one row of a tile that are on the grid."""
    return header.grid_columns * (header.grid_rows >> MARGIN + row & 1)

cdef inline Box tile_box(TileHeader* header) noexcept nogil:
    return square_box(<int64_t>header.column * TILE_SIDE, <int64_t>header.row * TILE_SIDE, TILE_SIDE)

cdef inline Box tiles_under(Box cells) noexcept nogil:
    """The columns and rows of the tiles that hold these cells."""
    return Box(
        cells.west // TILE_SIDE, cells.north // TILE_SIDE, cells.east // TILE_SIDE, cells.south // TILE_SIDE
    )

cdef inline uint64_t patch_bits(int64_t first, int64_t last, int64_t tile_start) noexcept nogil:
    """The positions from `first` to `last` along either axis, as bits of the patch of a tile."""
    cdef int64_t low = max(first - tile_start + MARGIN, 0), end = min(last + 1 - tile_start + MARGIN, 64)
    return bits_between(low, end) if low < end else 0

cdef inline uint64_t slid(uint64_t cells, int64_t right) noexcept nogil:
    """A row's cells, moved by less than 64 either way."""
    return cells << right if right >= 0 else cells >> -right
