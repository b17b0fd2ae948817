# The quadtree as it lies in memory, and how to read it.
#
# A square of level k is 2^k cells a side. Level 5 is a leaf: 32 rows of 32 bits, bit 0 the westmost, in as
# many planes as its highest state needs. Above that it is a node with four children. Either has a 32-bit id:
#
#     0                                   the empty square, at every level
#     index << 1                          nodes[index]
#     index << 4 | (planes - 1) << 1 | 1  that many planes, from planes[index]
#
# Leaves have odd ids and nodes even ones, so a square that is not empty has just one level.
# nodes[0] and planes[0] are all zero, so the empty square reads like any other.

from libc.stdint cimport uint16_t, uint32_t, uint64_t

from hashlife.core.platform cimport atomic_load
from hashlife.core.store.region cimport Region

ctypedef uint32_t Id
ctypedef object BigInt  # a Python int of any size, in a C signature

cdef enum:
    LEAF_LEVEL = 5
    LEAF_SIDE = 32
    MAX_PLANES = 8
    NO_ID = 0x7FFFFFFE  # beyond the last node that any store has

cdef struct Quad:
    Id nw, ne, sw, se

cdef struct Node:
    Quad children
    uint64_t memos[2]  # see memo.pxd

cdef struct Plane:
    uint32_t rows[LEAF_SIDE]

cdef struct Supply:
    # The nodes or the planes. As many as have been handed out are committed, in both regions.
    uint64_t count
    Region* items
    Region* measures  # their densities or populations
    uint64_t item_size, measure_size

cdef struct Arena:
    # Up to `pause`, fields change only while one thread has the store to itself, so they are read plainly.
    Node* nodes
    Plane* planes
    double* densities  # beside each node; 0 until measured
    uint16_t* leaf_populations  # beside each leaf's first plane; 0 until counted
    uint64_t* slots  # the index, by open addressing: hash << 32 | id, or 0
    uint64_t slot_count
    uint64_t max_entries  # that the index takes at its present size
    uint64_t max_bytes  # for nodes, planes and reservations: the cap, less the index
    uint64_t block_size  # in nodes: what a Writer takes at a time
    uint64_t pause  # not 0 while a thread waits to have the store to itself; only a hint (see lock.py)
    uint64_t padding[8]  # keeps the counters off the cache line that every look-up reads
    uint64_t entry_count, byte_count  # as handed out to Writers
    uint64_t reserved_bytes  # see reservation.py; it changes under the GIL, at any moment
    Supply node_supply, plane_supply
    uint64_t was_refused  # not 0 if the system has refused memory since the last collection


cdef inline uint64_t room_for_squares(Arena* arena) noexcept nogil:
    """The most bytes that nodes and planes may take."""
    return arena.max_bytes - min(atomic_load(&arena.reserved_bytes), arena.max_bytes)

cdef inline Quad quad(Id nw, Id ne, Id sw, Id se) noexcept nogil:
    return Quad(nw, ne, sw, se)

cdef inline Id* members(Quad* squares) noexcept nogil:
    """The four ids as an array: east adds 1 to the position, south 2."""
    return <Id*>squares

cdef inline bint is_empty(Quad squares) noexcept nogil:
    return (squares.nw | squares.ne | squares.sw | squares.se) == 0

cdef inline bint same(Quad left, Quad right) noexcept nogil:
    return (left.nw ^ right.nw | left.ne ^ right.ne | left.sw ^ right.sw | left.se ^ right.se) == 0

cdef inline bint is_leaf(Id square) noexcept nogil:
    return square & 1

cdef inline Node* node_of(Arena* arena, Id node) noexcept nogil:
    return &arena.nodes[node >> 1]

cdef inline Quad children(Arena* arena, Id node) noexcept nogil:
    return arena.nodes[node >> 1].children

cdef inline Id child(Arena* arena, Id node, int position) noexcept nogil:
    return members(&arena.nodes[node >> 1].children)[position]

cdef inline Id leaf_id(uint64_t index, int plane_count) noexcept nogil:
    return <Id>(index << 4 | (plane_count - 1) << 1 | 1)

cdef inline Plane* planes_of(Arena* arena, Id leaf) noexcept nogil:
    return &arena.planes[leaf >> 4]

cdef inline int depth_of(Id leaf) noexcept nogil:
    """How many planes a leaf has."""
    return (leaf >> 1 & 7) + 1

cdef inline uint32_t* rows_of(Arena* arena, Id leaf, int plane) noexcept nogil:
    """One plane of a leaf, which is blank if the leaf has no such plane."""
    return (planes_of(arena, leaf) + plane if plane < depth_of(leaf) else arena.planes).rows

cdef inline uint32_t occupied_row(Arena* arena, Id leaf, int row) noexcept nogil:
    """The cells of a row that are not dead."""
    cdef uint32_t cells = 0
    cdef int plane
    for plane in range(depth_of(leaf)):
        cells |= planes_of(arena, leaf)[plane].rows[row]
    return cells

cdef inline int state_at(Arena* arena, Id leaf, int column, int row) noexcept nogil:
    cdef int state = 0
    cdef int plane
    for plane in range(depth_of(leaf)):
        state |= (planes_of(arena, leaf)[plane].rows[row] >> column & 1) << plane
    return state

cdef inline Quad inner_children(Arena* arena, Quad nodes) noexcept nogil:
    """The four children that meet in the middle of four nodes."""
    return quad(
        children(arena, nodes.nw).se,
        children(arena, nodes.ne).sw,
        children(arena, nodes.sw).ne,
        children(arena, nodes.se).nw,
    )

cdef inline void lay_out_children(Arena* arena, Quad nodes, Id* grid) noexcept nogil:
    """Fill a 4×4 grid, row by row, with the children of four nodes."""
    grid[0], grid[1], grid[4], grid[5] = unpack(children(arena, nodes.nw))
    grid[2], grid[3], grid[6], grid[7] = unpack(children(arena, nodes.ne))
    grid[8], grid[9], grid[12], grid[13] = unpack(children(arena, nodes.sw))
    grid[10], grid[11], grid[14], grid[15] = unpack(children(arena, nodes.se))

cdef inline (Id, Id, Id, Id) unpack(Quad squares) noexcept nogil:
    return squares.nw, squares.ne, squares.sw, squares.se

cdef inline Quad block(Id* grid, int side, int column, int row) noexcept nogil:
    """The 2×2 block of a square grid that has its north-west corner at (column, row)."""
    cdef Id* corner = &grid[row * side + column]
    return quad(corner[0], corner[1], corner[side], corner[side + 1])

cdef inline Quad block_of_children(Arena* arena, Quad nodes, int column, int row) noexcept nogil:
    """The 2×2 block at (column, row) among the 16 children of four nodes."""
    cdef Id grid[16]
    lay_out_children(arena, nodes, grid)
    return block(grid, 4, column, row)

cdef inline void cut_leaf(Arena* arena, Quad leaves, int column, int row, Plane* planes) noexcept nogil:
    """Copy out the 32×32 cells of four leaves that start at (column, row), in `deepest(leaves)` planes."""
    cdef int plane, line
    cdef uint32_t* nw
    cdef uint32_t* ne
    cdef uint32_t* sw
    cdef uint32_t* se
    cdef uint32_t rows[2 * LEAF_SIDE]
    for plane in range(deepest(leaves)):
        nw, ne = rows_of(arena, leaves.nw, plane), rows_of(arena, leaves.ne, plane)
        sw, se = rows_of(arena, leaves.sw, plane), rows_of(arena, leaves.se, plane)
        for line in range(LEAF_SIDE):  # two shifts, as one of 32 would be undefined
            rows[line] = nw[line] >> column | ne[line] << 1 << (31 - column)
            rows[LEAF_SIDE + line] = sw[line] >> column | se[line] << 1 << (31 - column)
        for line in range(LEAF_SIDE):
            planes[plane].rows[line] = rows[row + line]

cdef inline int deepest(Quad leaves) noexcept nogil:
    return max(depth_of(leaves.nw), depth_of(leaves.ne), depth_of(leaves.sw), depth_of(leaves.se))

cdef inline int bit_of(const unsigned char* number, int position) noexcept nogil:
    """One bit of an int of any size, given as little-endian bytes."""
    return number[position >> 3] >> (position & 7) & 1
