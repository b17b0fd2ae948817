# One generation of some rows of two states, in place. This is inline, so each build of the kernels has its
# own.
#
# A row's successor is written over the row above it, so `row_count` successors come from two more rows than
# that. Whole vectors are read and written, so there must be spare rows below.

from libc.stdint cimport uint8_t, uint64_t

from hashlife.core.kernel.lanes cimport Sums, add_nine, lanes_at, total_of_nine, vectors_in
from hashlife.core.kernel.vectors cimport (
    HAS_THREE_WAY_LOGIC, LANE_COUNT, Lanes, choose, differ_or_all, down_one, down_two, middle_differs,
    nonzero_lanes, read, spread, write,
)
from hashlife.core.kernel.wiring cimport LIFE, NETWORK, PhaseWiring, Wiring

cdef enum:
    GATES_TO_A_LANE = 6  # a look-up takes four rows at a time, so wider vectors make more gates worth while

cdef extern from "kernel/look_up.h" nogil:
    enum: HAS_LOOK_UP "HL_HAS_LOOK_UP"
    void look_up "hl_look_up"(const uint8_t* table, uint64_t* rows, int row_count)


cdef inline bint is_best_by_network(Wiring* wiring) noexcept nogil:
    """Whether the rule needs a network, and has too few gates for a look-up to be quicker."""
    cdef int gate_count = max(wiring.phases[0].gate_count, wiring.phases[1].gate_count)
    return wiring.phases[0].kind == NETWORK and not (
        HAS_LOOK_UP and gate_count > GATES_TO_A_LANE * LANE_COUNT
    )


cdef inline void without_network(PhaseWiring* phase, uint64_t* rows, int row_count) noexcept nogil:
    """Step a two-state rule that only counts neighbours, or that is not best by network."""
    cdef Lanes* cells = lanes_at(rows)
    cdef int index
    if phase.kind == NETWORK:
        look_up(phase.table, rows, row_count)
    elif phase.kind == LIFE:
        for index in range(vectors_in(row_count)):
            write(cells + index, _life(read(cells + index), down_one(cells + index), down_two(cells + index)))
    else:
        for index in range(vectors_in(row_count)):
            write(cells + index, _totalistic(phase.terms, cells + index))


cdef inline Lanes _life(Lanes above, Lanes cell, Lanes below) noexcept nogil:
    """The next cells in Life: those where the nine total 3, or 4 with the cell itself alive."""
    if not HAS_THREE_WAY_LOGIC:
        return _life_in_two_way_gates(above, cell, below)
    cdef Sums sums = add_nine(above, cell, below)
    # An odd total must have one pair and no fours. An even one must have two pairs, and the cell alive.
    cdef Lanes not_two_pairs = differ_or_all(sums.carry, sums.twos, sums.fours)  # or none, for a dead cell
    return middle_differs(sums.ones, choose(sums.ones, sums.fours, cell), not_two_pairs)


cdef inline Lanes _life_in_two_way_gates(Lanes above, Lanes cell, Lanes below) noexcept nogil:
    """The same in 18 gates, where the sums would take 24.

    Five add up each column. The other 13 came from a computer search, and use cases that cannot occur, so
    they have no tidy reading. The tests try all 512 neighbourhoods.
    """
    cdef Lanes one_beside = above ^ below
    cdef Lanes cell_and_one = one_beside & cell
    cdef Lanes low = one_beside ^ cell, high = above & below | cell_and_one
    cdef Lanes odd_sides = low << 1 ^ low >> 1
    cdef Lanes carry = (cell_and_one ^ low >> 1) & ~odd_sides
    cdef Lanes odd_pairs = high << 1 ^ high >> 1 ^ carry ^ high
    cdef Lanes odd_or_alive = one_beside ^ odd_sides | cell & ~(carry & above)
    return odd_or_alive & odd_pairs & ~(high << 1 & high >> 1)


cdef inline Lanes _totalistic(uint64_t* terms, Lanes* cells) noexcept nogil:
    """The next cells in any rule that only counts.

    The rule is a polynomial, modulo 2, in the cell and the four bits of the total. Term 2 × total + cell is
    the product of the bits that are set in that number. Horner's rule takes two gates for each.
    """
    cdef Lanes bits[4]
    cdef Lanes cell = down_one(cells)
    total_of_nine(read(cells), cell, down_two(cells), bits)
    cdef Lanes from_0 = _four_terms(terms, cell, bits[0]) ^ bits[1] & _four_terms(terms + 4, cell, bits[0])
    cdef Lanes from_4 = (
        _four_terms(terms + 8, cell, bits[0]) ^ bits[1] & _four_terms(terms + 12, cell, bits[0])
    )
    return from_0 ^ bits[2] & from_4 ^ bits[3] & _four_terms(terms + 16, cell, bits[0])


cdef inline Lanes _four_terms(uint64_t* terms, Lanes cell, Lanes ones) noexcept nogil:
    return spread(terms[0]) ^ cell & spread(terms[1]) ^ ones & (spread(terms[2]) ^ cell & spread(terms[3]))


cdef inline uint64_t occupied_rows(uint64_t* rows) noexcept nogil:
    """A bit for each of 64 rows that is not blank."""
    cdef uint64_t occupied = 0
    cdef int index
    for index in range(vectors_in(64)):
        occupied |= nonzero_lanes(read(lanes_at(rows) + index)) << index * LANE_COUNT
    return occupied
