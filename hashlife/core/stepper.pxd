from libc.stdint cimport uint16_t, uint32_t

from hashlife.core.arena cimport BigInt, LEAF_LEVEL, MAX_PLANES, Id, Plane, Quad
from hashlife.core.circuit cimport Circuit, Kernel, Wiring
from hashlife.core.consing cimport Writer
from hashlife.core.store cimport Store, Worker

cdef enum:
    BASE_LEVEL = LEAF_LEVEL + 1
    STILL = -1  # a pace, beside FULL and PARTIAL
    WIDE_LEVELS = 64  # above them batches are small, so that a very deep tree needs little stack
    MAX_BATCH = 32
    MAX_SQUARES = 9 * MAX_BATCH

cdef enum Status:
    FINISHED, PAUSED, OUT_OF_ROOM

cdef enum Stage:
    OPENING, FIRST_HALF, SECOND_HALF

cdef struct Frame:
    # What the step asks of this level.
    uint32_t tags[2]  # for FULL and PARTIAL memos
    int halves[2]  # how a PARTIAL node spends each half: FULL, PARTIAL or STILL
    int capacity
    # The batch in hand.
    Stage stage
    int kind
    Id* nodes
    int node_count
    Id* squares  # each is replaced by its result
    int square_count
    int asked, cursor  # squares[asked:cursor] wait for the batch one level down
    int debt_count

cdef struct Debt:
    # squares[square] is owed the result of nodes[node] one level down.
    uint16_t square, node

cdef class Stepper(Worker):
    cdef Frame* _frames
    cdef Debt* _debts
    cdef int _level, _top_level
    cdef int _highest_answer  # the highest level at which a result has been worked out
    cdef int _base_generations[2]
    cdef Circuit _circuit
    cdef Kernel _kernel
    cdef Wiring* _wiring
    # Scratch space for one move.
    cdef Quad _quads[MAX_SQUARES]
    cdef Id _found[MAX_SQUARES]
    cdef Id _nines[MAX_SQUARES]
    cdef Plane _planes[MAX_BATCH * MAX_PLANES]

    cdef int begin(self, Store store, Circuit circuit, BigInt generations, Id root, int level) except -1
    cdef Status run(self, int budget) noexcept nogil
    cdef Id result(self) noexcept
    cdef double fraction_done(self) noexcept
    cdef double _time_done(self) noexcept
    cdef bint _open(self, Frame* frame) noexcept nogil
    cdef bint _turn(self, Frame* frame) noexcept nogil
    cdef bint _close(self, Frame* frame) noexcept nogil
    cdef bint _step_leaves(self, Frame* frame) noexcept nogil
    cdef bint _centres(self, Quad* quads, int count, Id* centres) noexcept nogil
    cdef void _begin_half(self, Frame* frame, Stage stage, Id* squares, int count) noexcept nogil
    cdef void _ask(self, Frame* frame) noexcept nogil
    cdef void _answer(self, Frame* frame, Id* results) noexcept nogil

cdef int _pace(Frame* frame, Stage stage) noexcept nogil
cdef bint _join_all(Writer* writer, Quad* quads, int count, Id* nodes) noexcept nogil
cdef bint _make_leaves(Writer* writer, Plane* planes, int depth, int count, Id* leaves) noexcept nogil
