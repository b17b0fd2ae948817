# What the kernel takes: a rule's wiring, the cells to step, and space to work in.

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from hashlife.core.store.arena cimport Plane

cdef enum:
    # The kinds of a PhaseWiring: Life itself, any other table that only counts, and all the rest.
    LIFE, TOTALISTIC, NETWORK

cdef enum:
    # What a rule's states are. All but the last are stepped as planes.
    TWO_STATES, DYING_STATES, WIRE_STATES, HISTORY_STATES, ANY_STATES

cdef enum:
    TERM_COUNT = 20  # one for each state of a cell and each total of all nine

cdef enum:
    # A network's signals: the constants 0 and 1, the nine cells, the four bits of their total, the two low
    # bits of the total of the four orthogonal neighbours, then the gates.
    FIRST_CELL = 2
    FIRST_TOTAL = 11
    FIRST_ORTHOGONAL = 15
    FIRST_GATE = 17
    MAX_GATES = 160  # a random table takes about 105; no table is known to come near this

cdef enum:
    # The kernel's working space.
    PLANE_ROWS = 80  # a plane's 64 rows are followed by spare ones, as the last vector may reach past them
    PATCHES_TOGETHER = 16  # that share a pass through a network
    ROW_SPACE = 2 * PATCHES_TOGETHER * PLANE_ROWS + 8  # two generations of each, with room to align
    GROUP = 8  # vectors that go through the gates together
    SIGNAL_SPACE = 8 * GROUP * (FIRST_GATE + MAX_GATES + 1)  # for vectors of eight rows, with room to align

cdef enum:
    # The forms of a gate. All but the first take the last gate's result, which is still in registers.
    ANY_CHOICE, LAST_IF_SET, LAST_IF_CLEAR, AND_LAST, OR_LAST, LAST_UNLESS

cdef struct Gate:
    # It gives the signal `if_set` where the signal `selector` is set, and `if_clear` elsewhere.
    uint8_t selector, if_set, if_clear, form

cdef struct PhaseWiring:
    # How one generation of two states is worked out.
    int kind
    uint64_t terms[TERM_COUNT]  # TOTALISTIC: all ones for each term that the rule has (see generation.pxd)
    Gate gates[MAX_GATES + 1]  # NETWORK; an ANY_CHOICE marks the end
    int gate_count, output
    uint8_t table[64]  # NETWORK: the same rule, in the order of look_up.h

cdef struct Diagram:
    # A DiagramLogic, as byte_cells/walking.pxd reads it.
    const uint32_t* entries
    const uint32_t* triples  # the same for three cells at a time, or NULL (see byte_cells/diagrams.py)
    int states, cell_count
    int offsets[9]  # of the cells that it reads; in a circuit, for a patch of bytes
    bint has_corners  # whether any of those is diagonal
    int last_quiet_state

cdef struct Wiring:
    int kind
    PhaseWiring phases[2]  # for the even and the odd generations of a step; both are networks or neither
    int dying_states  # that a cell passes through when it fails to survive
    int neighbourhood  # HISTORY_STATES: the weights of the cells that a boundary acts on
    Diagram diagram  # ANY_STATES
    int depth  # how many planes the states need

cdef struct Quarter:
    # 32×32 cells, wherever they lie. The planes from `depth` up are blank, and are not read.
    Plane* planes
    int depth

cdef struct Patch:
    Quarter nw, ne, sw, se

cdef struct Scratch:
    # One thread's own. Nothing in it lasts from one call of the kernel to the next.
    uint64_t rows[ROW_SPACE]  # also enough for all the planes of one patch
    uint64_t signals[SIGNAL_SPACE]

# Advance patches by 1 to 16 generations, and give the planes of each one's central 32×32 cells.
ctypedef void (*Kernel)(
    Wiring* wiring, Patch* patches, int count, int generations, Plane* planes, Scratch* scratch
) noexcept nogil
