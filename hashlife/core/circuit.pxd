from libc.stdint cimport uint8_t, uint64_t

from hashlife.core.arena cimport MAX_PLANES, Arena, Plane, Quad

cdef enum:
    LIFE, TOTALISTIC, DIAGRAM

cdef enum:
    # A diagram's signals: the constants 0 and 1, the nine cells, the four bits of their total, then the gates.
    FIRST_CELL = 2
    FIRST_TOTAL = 11
    FIRST_GATE = 15
    MAX_GATES = 141  # the largest reduced decision diagram of nine variables

cdef enum:
    # The kernel's working space.
    PLANE_ROWS = 80  # a plane's 64 rows are followed by blank ones, as the last vector may reach past them
    ROW_SPACE = (MAX_PLANES + 2) * PLANE_ROWS + 8  # with two planes of history, and room to align
    GROUP = 8  # vectors that go through a diagram together
    SIGNAL_SPACE = GROUP * (FIRST_GATE + MAX_GATES + 2)

cdef enum:
    # The forms of a gate. Most take the last gate's result, which the kernel still has in registers.
    ANY_CHOICE, LAST_IF_SET, LAST_IF_CLEAR, AND_LAST, OR_LAST

cdef struct Choice:
    uint8_t selector, if_set, if_clear, form

cdef struct Logic:
    # One generation of a two-state rule.
    int kind
    uint64_t masks[2][10]  # TOTALISTIC: all ones or zeros, by the cell and the live cells among all nine
    Choice gates[MAX_GATES]  # DIAGRAM
    int gate_count, output

cdef struct Wiring:
    Logic phases[2]  # for the even and the odd generations of a step
    int states, depth

# Advance four leaves by 1 to 16 generations, and give the planes of their central 32×32 cells.
ctypedef void (*Kernel)(
    Wiring* wiring, Arena* arena, Quad leaves, int generations, Plane* planes
) noexcept nogil

cdef class Circuit:
    cdef Wiring wiring
    cdef Kernel kernel
    cdef object key
    cdef readonly int cost

cdef int _wire(Logic* logic, bytes table) except -1
