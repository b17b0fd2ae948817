# Rows of 64 cells, seen as vectors. This is inline, so each build of the kernel has its own width.

from libc.stdint cimport uint64_t

from hashlife.core.kernel.vectors cimport LANE_COUNT, Lanes, majority, odd

cdef struct Sums:
    # Nine cells total ones + 2 (carry + twos) + 4 fours.
    Lanes ones, carry, twos, fours


cdef inline Lanes* lanes_at(uint64_t* rows) noexcept nogil:
    return <Lanes*>rows


cdef inline int vectors_in(unsigned int row_count) noexcept nogil:
    return (row_count + LANE_COUNT - 1) // LANE_COUNT


cdef inline void* aligned(void* space) noexcept nogil:
    """The first address in `space` that starts a cache line."""
    return <char*>space + (64 - <size_t>space % 64) % 64


cdef inline Sums add_nine(Lanes above, Lanes cell, Lanes below) noexcept nogil:
    """Add each column of three to a two-bit number, and then three columns."""
    cdef Lanes low = odd(above, cell, below)
    cdef Lanes high = majority(above, cell, below)
    cdef Sums sums
    sums.ones, sums.carry = odd(low << 1, low, low >> 1), majority(low << 1, low, low >> 1)
    sums.twos, sums.fours = odd(high << 1, high, high >> 1), majority(high << 1, high, high >> 1)
    return sums


cdef inline void total_of_nine(Lanes above, Lanes cell, Lanes below, Lanes* bits) noexcept nogil:
    """The four bits of the total."""
    cdef Sums sums = add_nine(above, cell, below)
    bits[0], bits[1] = sums.ones, sums.carry ^ sums.twos
    bits[2], bits[3] = sums.fours ^ (sums.carry & sums.twos), sums.fours & sums.carry & sums.twos
