# Rows of 64 cells, seen as vectors. This is inline, so each build of the kernel has its own width.

from libc.stdint cimport uint64_t

from hashlife.core.platform cimport Lanes, majority, odd


cdef inline Lanes* lanes_at(uint64_t* rows) noexcept nogil:
    return <Lanes*>rows


cdef inline void* aligned(void* space) noexcept nogil:
    """The first address in `space` that starts a cache line."""
    return <char*>space + (64 - <size_t>space % 64) % 64


cdef inline void total_of_nine(Lanes above, Lanes cell, Lanes below, Lanes* bits) noexcept nogil:
    """The four bits of the total. Each column of three is added first, and then three columns."""
    cdef Lanes low = odd(above, cell, below)
    cdef Lanes high = majority(above, cell, below)
    cdef Lanes carry = majority(low << 1, low, low >> 1)
    cdef Lanes twos = odd(high << 1, high, high >> 1)
    cdef Lanes fours = majority(high << 1, high, high >> 1)
    bits[0], bits[1] = odd(low << 1, low, low >> 1), carry ^ twos
    bits[2], bits[3] = fours ^ (carry & twos), fours & carry & twos
