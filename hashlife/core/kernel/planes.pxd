# One generation of some rows of more than two states, in place, as in generation.pxd.
#
# There are at most 62 rows, in planes PLANE_ROWS apart. Plane k has bit k of each cell's state.

from libc.stdint cimport uint64_t
from libc.string cimport memcpy, memset

from hashlife.core.kernel.generation cimport is_best_by_network, occupied_rows, without_network
from hashlife.core.kernel.lanes cimport Sums, add_nine, lanes_at, vectors_in
from hashlife.core.kernel.network cimport run_network
from hashlife.core.kernel.vectors cimport LANE_COUNT, Lanes, choose, down_one, down_two, read, spread, write
from hashlife.core.kernel.wiring cimport DYING_STATES, PLANE_ROWS, WIRE_STATES, Scratch, Wiring
from hashlife.core.store.arena cimport MAX_PLANES

cdef enum:
    NORTH_WEST = 256  # and south-east, in a neighbourhood's weights
    NORTH_EAST = 64  # and south-west


cdef inline void with_planes(Wiring* wiring, uint64_t* rows, int row_count, Scratch* scratch) noexcept nogil:
    if wiring.kind == DYING_STATES:
        _with_dying_states(wiring, rows, row_count, scratch)
    elif wiring.kind == WIRE_STATES:
        _with_wires(rows, row_count)
    else:
        _with_history(wiring, rows, row_count, scratch)


cdef inline void _step_alive(Wiring* wiring, uint64_t* rows, int row_count, Scratch* scratch) noexcept nogil:
    """Step one plane by the rule's table. Junk in the rows below does no harm."""
    cdef uint64_t successors[PLANE_ROWS]
    cdef uint64_t wanted = (<uint64_t>2 << row_count) - 2  # rows 1 to row_count
    cdef uint64_t occupied
    if not is_best_by_network(wiring):
        without_network(wiring.phases, rows, row_count)
        return
    occupied = occupied_rows(rows)
    memset(successors, 0, sizeof(successors))
    run_network(wiring.phases, rows, successors, &occupied, 1, wanted, 0, scratch)  # no changes are tracked
    memcpy(rows, successors + 1, 64 * sizeof(uint64_t))


cdef inline void _with_dying_states(
    Wiring* wiring, uint64_t* rows, int row_count, Scratch* scratch
) noexcept nogil:
    """Step the cells in state 1, and age the others."""
    cdef int states = 2 + wiring.dying_states, count = vectors_in(row_count)
    cdef int spacing = PLANE_ROWS // LANE_COUNT
    cdef Lanes* planes = lanes_at(rows)
    cdef Lanes alive[PLANE_ROWS]
    cdef Lanes bits[MAX_PLANES]
    cdef Lanes dying, carry, not_past_last
    cdef int index, plane
    for index in range(count + 1):
        alive[index] = read(planes + index)
        for plane in range(1, wiring.depth):
            alive[index] &= ~read(planes + plane * spacing + index)
    _step_alive(wiring, <uint64_t*>alive, row_count, scratch)

    for index in range(count):
        dying = spread(0)
        bits[0] = down_one(planes + index)
        for plane in range(1, wiring.depth):
            bits[plane] = down_one(planes + plane * spacing + index)
            dying |= bits[plane]
        # Being born and ageing both add one to the state, and the state after the last is 0.
        carry = dying | (bits[0] ^ alive[index])
        not_past_last = spread(0)
        for plane in range(wiring.depth):
            bits[plane], carry = bits[plane] ^ carry, bits[plane] & carry
            not_past_last |= ~bits[plane] if states >> plane & 1 else bits[plane]
        for plane in range(wiring.depth):
            write(planes + plane * spacing + index, bits[plane] & not_past_last)


cdef inline void _with_wires(uint64_t* rows, int row_count) noexcept nogil:
    """WireWorld, in which a head is 01, a tail 10 and wire 11."""
    cdef Lanes* lows = lanes_at(rows)
    cdef Lanes* highs = lanes_at(rows + PLANE_ROWS)
    cdef Lanes low, high, above, below, one_or_two
    cdef Sums heads
    cdef int index
    for index in range(vectors_in(row_count)):
        low, high = down_one(lows + index), down_one(highs + index)
        above = read(lows + index) & ~read(highs + index)
        below = down_two(lows + index) & ~down_two(highs + index)
        heads = add_nine(above, low & ~high, below)
        one_or_two = choose(heads.ones, ~(heads.carry | heads.twos), heads.carry ^ heads.twos) & ~heads.fours
        write(lows + index, high)
        write(highs + index, low ^ high | low & ~one_or_two)


cdef inline void _with_history(
    Wiring* wiring, uint64_t* rows, int row_count, Scratch* scratch
) noexcept nogil:
    """A History rule, in which a boundary is 110.

    Birth takes 000 and 010 to 001, and 100 to 011. Death takes 001 to 010, and 011 and 101 to 100.
    """
    cdef int count = vectors_in(row_count)
    cdef Lanes* lows = lanes_at(rows)
    cdef Lanes* middles = lanes_at(rows + PLANE_ROWS)
    cdef Lanes* highs = lanes_at(rows + 2 * PLANE_ROWS)
    cdef Lanes falling = spread(-<uint64_t>(wiring.neighbourhood & NORTH_WEST != 0))
    cdef Lanes rising = spread(-<uint64_t>(wiring.neighbourhood & NORTH_EAST != 0))
    cdef Lanes lives[PLANE_ROWS]
    cdef Lanes alive, middle, high, above, boundary, below, west, east, is_killed, changes, is_marked
    cdef int index
    for index in range(count + 1):
        lives[index] = read(lows + index)
    _step_alive(wiring, <uint64_t*>lives, row_count, scratch)

    for index in range(count):
        alive, middle, high = down_one(lows + index), down_one(middles + index), down_one(highs + index)
        above, boundary = read(middles + index) & read(highs + index), middle & high
        below = down_two(middles + index) & down_two(highs + index)
        west, east = above & falling | boundary | below & rising, above & rising | boundary | below & falling
        is_killed = above | below | west << 1 | east >> 1
        changes = choose(alive, ~lives[index] | is_killed, lives[index] & ~boundary)
        is_marked = high | middle & alive
        write(lows + index, alive ^ changes)
        write(middles + index, choose(changes, is_marked ^ alive, middle))
        write(highs + index, choose(changes, is_marked & alive, high))
