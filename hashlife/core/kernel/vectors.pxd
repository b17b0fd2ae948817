# Vectors of rows, in the widest instructions of each build. vectors.h defines and explains them.

from libc.stdint cimport uint64_t

cdef extern from "kernel/vectors.h" nogil:
    const char* INSTRUCTIONS "HL_INSTRUCTIONS"

    # Cython is told that a vector is an integer, so that & | ^ ~ << >> apply to it.
    ctypedef unsigned long long Lanes "hl_lanes"
    enum: LANE_COUNT "HL_LANE_COUNT"
    enum: HAS_THREE_WAY_LOGIC "HL_HAS_THREE_WAY_LOGIC"
    # Rows start at any word, so those in a patch are reached through these two, and never by [].
    Lanes read "hl_read"(const Lanes* rows)
    void write "hl_write"(Lanes* rows, Lanes lanes)
    Lanes down_one "hl_down_one"(const Lanes* rows)
    Lanes down_two "hl_down_two"(const Lanes* rows)
    Lanes spread "hl_spread"(uint64_t word)
    uint64_t nonzero_lanes "hl_nonzero_lanes"(Lanes rows)
    Lanes odd "hl_odd"(Lanes a, Lanes b, Lanes c)
    Lanes majority "hl_majority"(Lanes a, Lanes b, Lanes c)
    Lanes choose "hl_choose"(Lanes selector, Lanes if_set, Lanes if_clear)
    Lanes differ_or_all "hl_differ_or_all"(Lanes a, Lanes b, Lanes c)  # a is not b, or all three are set
    Lanes middle_differs "hl_middle_differs"(Lanes a, Lanes b, Lanes c)  # from both of the others
