# Cells as bytes, for rules whose states are looked up in a diagram.
#
# Looking up costs so much more than vector logic that it pays to remember far smaller squares. So such a rule
# steps a *magnified* tree, in which each cell is spread over 4×4 bits. A leaf then holds 8×8 cells, and each
# generation counts as four. The store and the recursion cannot tell it from any other tree.
#
# A row of cells takes four rows of bits, of which the last two are blank. The recursion cuts leaves only in
# halves, so it is enough that the western cells are in the low half of each row of bits.

from libc.stdint cimport uint8_t, uint64_t

from hashlife.core.store.arena cimport Plane

cdef enum:
    MAGNIFICATION = 2  # in levels
    BYTE_LEAF_SIDE = 8
    PATCH_SIDE = 16


cdef inline uint64_t read_cells(Plane* leaf, int row) noexcept nogil:
    """The states of one row, with the westmost in the lowest byte."""
    return _swap_middle(leaf.rows[4 * row] | <uint64_t>leaf.rows[4 * row + 1] << 32)

cdef inline void write_cells(Plane* leaf, int row, uint64_t cells) noexcept nogil:
    cdef uint64_t bits = _swap_middle(cells)
    leaf.rows[4 * row], leaf.rows[4 * row + 1] = bits, bits >> 32
    leaf.rows[4 * row + 2] = leaf.rows[4 * row + 3] = 0

cdef inline uint64_t _swap_middle(uint64_t word) noexcept nogil:
    """The word with its second and third quarters swapped."""
    cdef uint64_t difference = (word ^ word >> 16) & 0xFFFF0000ULL
    return word ^ difference ^ difference << 16

cdef inline uint64_t lowest_bits(uint64_t cells) noexcept nogil:
    """The lowest bit of each byte, together in one byte."""
    return (cells & 0x0101010101010101ULL) * 0x0102040810204080ULL >> 56

cdef inline uint64_t as_bytes(uint8_t bits) noexcept nogil:
    """A byte of 1 or 0 for each bit."""
    cdef uint64_t own_bits = bits * 0x0101010101010101ULL & 0x8040201008040201ULL
    return (own_bits + 0x7F7F7F7F7F7F7F7FULL) >> 7 & 0x0101010101010101ULL
