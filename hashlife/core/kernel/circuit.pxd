from libc.stdint cimport uint8_t, uint64_t

from hashlife.core.store.arena cimport MAX_PLANES, Arena, Plane, Quad

cdef enum:
    LIFE, TOTALISTIC, DIAGRAM

cdef enum:
    # A diagram's signals: the constants 0 and 1, the nine cells, the four bits of their total, the two low bits
    # of the total of the four orthogonal neighbours, then the gates.
    FIRST_CELL = 2
    FIRST_TOTAL = 11
    FIRST_ORTHOGONAL = 15
    FIRST_GATE = 17
    MAX_GATES = 160  # a random table takes about 105; no table is known to come near this

cdef enum:
    # The kernel's working space.
    PLANE_ROWS = 80  # a plane's 64 rows are followed by spare ones, as the last vector may reach past them
    ROW_SPACE = MAX_PLANES * PLANE_ROWS + 8  # with room to align
    TILES_TOGETHER = 16  # that share a pass through a diagram
    SHEET_SPACE = 2 * TILES_TOGETHER * PLANE_ROWS + 8  # two generations of each

cdef enum:
    # The forms of a gate. All but the first take the last gate's result, which the kernel still has in registers.
    ANY_CHOICE, LAST_IF_SET, LAST_IF_CLEAR, AND_LAST, OR_LAST, LAST_UNLESS

cdef struct Choice:
    uint8_t selector, if_set, if_clear, form

cdef struct Logic:
    # One generation of a two-state rule.
    int kind
    uint64_t masks[2][10]  # TOTALISTIC: all ones or zeros, by the cell and the live cells among all nine
    Choice gates[MAX_GATES + 1]  # DIAGRAM; an ANY_CHOICE marks the end
    int gate_count, output

cdef struct Wiring:
    Logic phases[2]  # for the even and the odd generations of a step; both are diagrams or neither
    int states, depth

# Advance tiles of four leaves by 1 to 16 generations, and give the planes of each one's central 32×32 cells.
ctypedef void (*Kernel)(
    Wiring* wiring, Arena* arena, Quad* tiles, int count, int generations, Plane* planes
) noexcept nogil

cdef class Circuit:
    cdef Wiring wiring
    cdef Kernel kernel
    cdef object key
    cdef readonly int cost

cdef int _wire(Logic* logic, bytes table) except -1
