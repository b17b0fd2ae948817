cimport cython
from libc.stdint cimport uint16_t, uint64_t

from hashlife.core.buffer cimport Buffer
from hashlife.core.kernel.wiring cimport Scratch
from hashlife.core.recursion.joining cimport Joiner
from hashlife.core.recursion.plan cimport LevelPlan, Plan
from hashlife.core.recursion.work_sharing cimport Loan, Mailbox, WorkSharing
from hashlife.core.store.arena cimport Arena, Id
from hashlife.core.store.store cimport Worker

cdef enum:
    MIN_LOAN = 16  # fewer nodes than this are done sooner than handed over
    MAX_LOOKS = 16384  # at the mailbox before an idle thread rests, in which time it would miss any loan
    FIRST_NOTE_COUNT = 64
    MAX_NOTE_COUNT = 2048  # more would answer few more quads, and would not stay in the nearest caches

cdef enum Status:
    FINISHED, PAUSED, IDLE, OUT_OF_ROOM

cdef enum Stage:
    OPENING, FIRST_HALF, SECOND_HALF, WAITING

cdef struct PendingResult:
    # squares[square] is to be replaced by the result of nodes[node] one level down.
    uint16_t square, node

cdef struct Frame:
    # The batch in hand at one level.
    Stage stage
    int kind  # of the results that are wanted: FULL or PARTIAL
    Id* nodes  # each is replaced by its result in the end
    int node_count
    Id* squares  # and so is each of these
    int square_count
    int unknown_count  # of the squares whose results were not known when the half began
    int asked, cursor  # those from `asked` to `cursor` wait for the batch one level down
    int pending_count
    uint64_t loans  # how many parts of the batch other threads still have
    Loan borrowed  # where the batch came from, if from another thread
    int return_level  # of the frame that the thread goes back to

@cython.final
cdef class Recursion(Worker):
    cdef Buffer _memory
    cdef Plan plan
    cdef LevelPlan* _levels
    cdef WorkSharing* _sharing
    cdef Mailbox* _mailbox
    cdef Scratch* _scratch
    cdef Frame* frames
    cdef Joiner _joiner
    cdef uint64_t _collection_count, _total_work
    cdef PendingResult* _pending
    cdef int level, top_level
    cdef uint64_t loan_count, work
    cdef int highest_answer  # the highest level at which a result has been worked out
    cdef int recent_answer  # the same, since the caller last set it to 0

    cdef int prepare(self, Plan plan, WorkSharing* sharing, int number) except -1
    cdef void begin(self, Id root) noexcept
    cdef void renew_notes(self, uint64_t collection_count) noexcept
    cdef Status run(self, int budget) noexcept nogil
    cdef Id result(self) noexcept
    cdef bint _open(self, Frame* frame) noexcept nogil
    cdef bint _lay_out(self, Frame* frame, int start, int count) noexcept nogil
    cdef PendingResult* _pending_of(self, Frame* frame) noexcept nogil
    cdef bint _begin_second_half(self, Frame* frame) noexcept nogil
    cdef bint _close(self, Frame* frame) noexcept nogil
    cdef int pace(self, int level, Stage stage) noexcept nogil
    cdef void _begin_half(self, Frame* frame, Stage stage, int count) noexcept nogil
    cdef void _ask(self, Frame* frame) noexcept nogil
    cdef void _descend(self, int level, int kind, int count) noexcept nogil
    cdef void _answer(self, Frame* frame, Id* results) noexcept nogil
    cdef bint _wait(self, Frame* frame) noexcept nogil
    cdef void _ascend(self, Frame* frame) noexcept nogil

cdef int _look_up_memos(
    Arena* arena, Id* squares, PendingResult* asked, size_t count, int kind, uint64_t tag,
    PendingResult* pending,
) noexcept nogil
