# Which rows of which tiles the next round must work out.
#
# A round writes over the generation of two rounds before. If no cell within reach of a row has changed since
# then, what it would write is there already. So with rounds of 6 generations, whatever has a period that
# divides 12 sleeps.

from libc.stdint cimport uint32_t, uint64_t

from hashlife.core.kernel.tile cimport TILE_SIDE, Job, TileHeader, note_changes, own_bits, widened
from hashlife.core.platform cimport trailing_zeros
from hashlife.core.tiles.layout cimport is_in_use, occupied_cells
from hashlife.core.tiles.sheets cimport GROUP_SIZE, Sheets


cdef inline int wake(Sheets sheets, uint32_t tile, uint64_t* changes, int reach) except -1 nogil:
    """Wake the rows within reach of a tile's changes, in the form that a job has them."""
    cdef uint64_t wanted[9]
    cdef uint64_t rows, positions = 0
    cdef uint32_t other
    cdef int side, position
    if not changes[1]:
        return 0
    for side in range(3):
        rows = widened(changes[side], reach)
        wanted[side] = rows << TILE_SIDE & own_bits()
        wanted[3 + side] = rows & own_bits()
        wanted[6 + side] = rows >> TILE_SIDE & own_bits()
    for position in range(9):  # a branch for each could not be predicted
        positions |= (wanted[position] != 0) << position
    while positions:
        position = trailing_zeros(positions)
        positions &= positions - 1
        other = sheets.now.headers[tile].around[position]
        if not other:
            other = sheets.tile_at(
                sheets.now.headers[tile].column + position % 3 - 1,
                sheets.now.headers[tile].row + position // 3 - 1,
            )
        sheets.awake_rows[other] |= wanted[position]
        sheets.awake_groups[other // GROUP_SIZE] = True
    return 0


cdef inline int wake_all(Sheets sheets, int reach) except -1 nogil:
    """Wake the rows within reach of any cell in either sheet, for when the past says nothing."""
    cdef uint64_t changes[3]
    cdef uint64_t cells
    cdef uint32_t tile
    cdef int row
    for tile in range(1, sheets.now.count):
        if is_in_use(sheets.now, tile):
            changes[0] = changes[1] = changes[2] = 0
            for row in range(TILE_SIDE):
                cells = occupied_cells(sheets.now, tile, row) | occupied_cells(sheets.before, tile, row)
                note_changes(changes, row, cells, reach)
            wake(sheets, tile, changes, reach)
    return 0


cdef inline uint32_t take_jobs(Sheets sheets) noexcept nogil:
    """The number of jobs, which it lists in the order of their tiles. All tiles are then asleep."""
    cdef Job* job = sheets.jobs
    cdef uint64_t* awake_rows = sheets.awake_rows
    cdef uint64_t* words = <uint64_t*>sheets.awake_groups
    cdef uint64_t flags
    cdef uint32_t word, first, tile
    for word in range((sheets.now.count - 1) // (8 * GROUP_SIZE) + 1):
        flags, words[word] = words[word], 0
        while flags:
            first = (8 * word + trailing_zeros(flags) // 8) * GROUP_SIZE
            flags &= flags - 1
            for tile in range(first, first + GROUP_SIZE):
                job.tile, job.rows, awake_rows[tile] = tile, awake_rows[tile], 0
                job += job.rows != 0
    return job - sheets.jobs


cdef inline uint32_t keep_on_grid(Sheets sheets, uint32_t count) noexcept nogil:
    """The number of jobs that are left, once they have lost their rows that are off the grid."""
    cdef Job* kept = sheets.jobs
    cdef TileHeader* header
    cdef uint32_t index
    for index in range(count):
        kept.tile, header = sheets.jobs[index].tile, sheets.now.headers + sheets.jobs[index].tile
        kept.rows = sheets.jobs[index].rows & header.grid_rows * (header.grid_columns & own_bits() != 0)
        kept += kept.rows != 0
    return kept - sheets.jobs
