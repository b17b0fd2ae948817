# Hash-consing: equal squares get equal ids. Threads may do this at once, each with a Writer of its own.
# Hashes are odd, so that a free slot matches none.
# Nothing here waits or raises: when the store needs attention the answer is NO_ID, and nothing has changed.
#
# Between threads:
# - A square's content is written before the swap that puts its id in a slot, and never again. An id reaches
#   another thread only by an acquiring load, of a slot, a memo or a mailbox, so its content comes with it.
# - A slot changes once, from free to full. So a slot that was seen to hold another hash may be passed over,
#   however stale the sight, and two threads that make the same square meet at the same free slot.

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcmp, memcpy

from hashlife.core.platform cimport (
    atomic_add, atomic_load, atomic_store, match_eight, mix, swap_if, trailing_zeros,
)
from hashlife.core.store.arena cimport (
    NO_ID, Arena, Id, Node, Plane, Quad, Supply,
    children, depth_of, is_empty, is_leaf, leaf_id, planes_of, room_for_squares, same,
)
from hashlife.core.store.region cimport commit_up_to

cdef enum:
    # With what lies beside each, and a byte to spare for part-used pages.
    NODE_BYTES = 32 + 8 + 1
    PLANE_BYTES = 128 + 2 + 1

cdef struct Writer:
    Arena* arena
    uint64_t next_node, node_end
    uint64_t next_plane, plane_end


cdef inline uint32_t hash_quad(Quad squares) noexcept nogil:
    cdef uint64_t north = <uint64_t>squares.ne << 32 | squares.nw
    cdef uint64_t south = <uint64_t>squares.se << 32 | squares.sw
    return mix(north ^ 0x9E3779B97F4A7C15ULL, south ^ 0xD6E8FEB86659FD93ULL) >> 32 | 1

cdef inline uint32_t hash_planes(Plane* planes, int depth) noexcept nogil:
    cdef uint64_t total = 0
    cdef uint64_t salt = 0x9E3779B97F4A7C15ULL
    cdef uint64_t words[2]
    cdef size_t offset
    for offset in range(0, depth * sizeof(Plane), 16):
        memcpy(words, <char*>planes + offset, 16)
        total += mix(words[0] ^ salt, words[1] ^ salt ^ 0xD6E8FEB86659FD93ULL)
        salt += 0xA0761D6478BD642FULL
    return mix(total, salt) >> 32 | 1

cdef inline uint64_t home_line(uint64_t slot_count, uint32_t code) noexcept nogil:
    """The number of a cache line of eight slots. Lines are in order of hash, so growing is sequential."""
    return code * slot_count >> 35

cdef inline uint64_t* home_slot(Arena* arena, uint32_t code) noexcept nogil:
    return &arena.slots[8 * home_line(arena.slot_count, code)]

cdef inline uint64_t* first_candidate(Arena* arena, uint32_t code) noexcept nogil:
    """Where to start probing: the first slot of the home line that matches or is free, else its last.

    Both must be asked in one look. Between two, a free slot could be given this very square and be missed.
    """
    cdef uint64_t* line = home_slot(arena, code)
    return line + trailing_zeros(match_eight(line, code, 0) | 0x80)

cdef inline uint64_t* next_slot(Arena* arena, uint64_t* slot) noexcept nogil:
    return slot + 1 if slot + 1 != arena.slots + arena.slot_count else arena.slots

cdef inline uint64_t make_entry(uint32_t code, Id square) noexcept nogil:
    return <uint64_t>code << 32 | square

cdef inline void file_entry(Arena* arena, uint64_t entry) noexcept nogil:
    """Add an entry that is known to be new, while no other thread uses the index."""
    cdef uint64_t* slot = home_slot(arena, entry >> 32)
    slot += trailing_zeros(match_eight(slot, 0, 0) | 0x80)
    while slot[0]:
        slot = next_slot(arena, slot)
    slot[0] = entry


cdef inline bint commit_supply(Supply* supply, uint64_t count) noexcept nogil:
    """Whether the system has granted the memory for so many items."""
    return (
        commit_up_to(supply.items, count * supply.item_size)
        and commit_up_to(supply.measures, count * supply.measure_size)
    )

cdef inline uint64_t take_block(Arena* arena, Supply* supply, uint64_t count, uint64_t size) noexcept nogil:
    """The first of `count` new items of `size` in all, or 0 if the index, cap or system has no room."""
    cdef bint index_fits = atomic_add(&arena.entry_count, count) + count <= arena.max_entries
    cdef bint cap_holds = atomic_add(&arena.byte_count, size) + size <= room_for_squares(arena)
    cdef uint64_t end
    while index_fits and cap_holds:
        end = atomic_load(&supply.count) + count
        if not commit_supply(supply, end):
            atomic_store(&arena.was_refused, True)
            break
        if swap_if(&supply.count, end - count, end):
            return end - count
    atomic_add(&arena.entry_count, 0 - count)
    atomic_add(&arena.byte_count, 0 - size)
    return 0

cdef inline bint take_nodes(Writer* writer) noexcept nogil:
    cdef uint64_t count = writer.arena.block_size
    cdef uint64_t first = take_block(writer.arena, &writer.arena.node_supply, count, count * NODE_BYTES)
    if first:
        writer.next_node, writer.node_end = first, first + count
    return first != 0

cdef inline bint take_planes(Writer* writer) noexcept nogil:
    cdef uint64_t count = writer.arena.block_size // 4
    cdef uint64_t first = take_block(writer.arena, &writer.arena.plane_supply, count, count * PLANE_BYTES)
    if first:
        writer.next_plane, writer.plane_end = first, first + count
    return first != 0


cdef inline Id probe_node(Writer* writer, Quad squares, uint32_t code, bint certain) noexcept nogil:
    """Find or make a node. Unless `certain`, a matching hash is trusted, which spares reading the node."""
    cdef Arena* arena = writer.arena
    cdef uint64_t* slot = first_candidate(arena, code)
    cdef uint64_t entry
    cdef Node* node
    while True:
        entry = atomic_load(slot)
        if entry == 0:
            if writer.next_node == writer.node_end and not take_nodes(writer):
                return NO_ID
            node = &arena.nodes[writer.next_node]
            node.children = squares
            entry = make_entry(code, <Id>(writer.next_node << 1))
            if swap_if(slot, 0, entry):
                writer.next_node += 1
                return <Id>entry
        elif entry >> 32 == code and not is_leaf(<Id>entry) and (
            not certain or same(children(arena, <Id>entry), squares)
        ):
            return <Id>entry
        else:
            slot = next_slot(arena, slot)

cdef inline Id join(Writer* writer, Quad squares) noexcept nogil:
    """The node with these four children."""
    return 0 if is_empty(squares) else probe_node(writer, squares, hash_quad(squares), True)

cdef inline int planes_in_use(Plane* planes, int depth) noexcept nogil:
    cdef uint32_t cells = 0
    cdef int row
    while depth:
        for row in range(32):
            cells |= planes[depth - 1].rows[row]
        if cells:
            break
        depth -= 1
    return depth

cdef inline Id probe_leaf(Writer* writer, Plane* planes, int depth, uint32_t code) noexcept nogil:
    """Find or make a leaf whose top plane is not blank."""
    cdef Arena* arena = writer.arena
    cdef uint64_t* slot = first_candidate(arena, code)
    cdef uint64_t entry
    while True:
        entry = atomic_load(slot)
        if entry == 0:
            if writer.next_plane + depth > writer.plane_end and not take_planes(writer):
                return NO_ID
            memcpy(&arena.planes[writer.next_plane], planes, depth * sizeof(Plane))
            entry = make_entry(code, leaf_id(writer.next_plane, depth))
            if swap_if(slot, 0, entry):
                writer.next_plane += depth
                return <Id>entry
        elif entry >> 32 == code and holds(arena, <Id>entry, planes, depth):
            return <Id>entry
        else:
            slot = next_slot(arena, slot)

cdef inline bint holds(Arena* arena, Id square, Plane* planes, int depth) noexcept nogil:
    return (
        is_leaf(square)
        and depth_of(square) == depth
        and memcmp(planes_of(arena, square), planes, depth * sizeof(Plane)) == 0
    )

cdef inline Id make_leaf(Writer* writer, Plane* planes, int depth) noexcept nogil:
    """The leaf with these planes."""
    depth = planes_in_use(planes, depth)
    return probe_leaf(writer, planes, depth, hash_planes(planes, depth)) if depth else 0
