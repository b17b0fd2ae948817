"""HashLife: the recursion.

Nothing travels faster than one cell a generation, so a square of side 2^k settles the fate of its central
half for 2^(k-2) generations. That central half is the square's *result*. Equal squares are one node, and a
node remembers its result, so whatever recurs in space or in time is worked out once.

A result is made from 13 results one level down. Lay out the node's 16 grandchildren. Each 2×2 block of
them is a square; the results of those nine tile a 3×3 grid, half the time later. Do the same again:

    . . . .
    . . . .   9 results   . . .   4 results   . .   join
    . . . .   -------->   . . .   -------->   . .   --->   the result
    . . . .               . . .

To advance by any n, a node of level k goes n mod 2^(k-2) generations: its first half runs at full speed if
that number's top bit is set and stands still if not, and its second half does the remaining bits. So one
pass serves for all the bits of n, and its full-speed results are those that any other step would need.

The time goes on waiting for memory. So each level works on a batch of nodes, and starts all their look-ups
before it needs any. The recursion is a loop over one frame per level: depth costs no C stack, and it can
stop between any two moves, for a collection or for good, with all its ids in one array. Batches are also
what threads share (see work_sharing.pxd).
"""

import cython
from cython.cimports.hashlife.core.buffer import Buffer
from cython.cimports.hashlife.core.kernel.wiring import Scratch
from cython.cimports.hashlife.core.platform import (
    atomic_add,
    atomic_load,
    atomic_store,
    give_way,
    prefetch,
    relax,
)
from cython.cimports.hashlife.core.recursion.batching import centre_all, step_all, step_quarters
from cython.cimports.hashlife.core.recursion.joining import (
    MAX_NODES,
    MAX_QUADS,
    Joiner,
    Note,
    WordAddress,
    join_all,
    recall_all,
)
from cython.cimports.hashlife.core.recursion.plan import BASE_LEVEL, STILL, Plan
from cython.cimports.hashlife.core.recursion.recursion import (
    FINISHED,
    FIRST_HALF,
    FIRST_NOTE_COUNT,
    IDLE,
    MAX_LOOKS,
    MAX_NOTE_COUNT,
    MIN_LOAN,
    OPENING,
    OUT_OF_ROOM,
    PAUSED,
    SECOND_HALF,
    WAITING,
    Frame,
    PendingResult,
    Stage,
    Status,
)
from cython.cimports.hashlife.core.recursion.work_sharing import (
    Loan,
    WorkSharing,
    ask_for_work,
    lend,
    stop_asking,
)
from cython.cimports.hashlife.core.store.arena import (
    Arena,
    Id,
    Node,
    Quad,
    block,
    child,
    children,
    lay_out_children,
    node_of,
)
from cython.cimports.hashlife.core.store.consing import Writer
from cython.cimports.hashlife.core.store.memo import (
    FULL,
    PARTIAL,
    as_used,
    make_memo,
    result_of,
    tag_of,
    was_used,
)
from cython.cimports.hashlife.core.store.store import Worker
from cython.cimports.libc.stdint import uint8_t, uint32_t, uint64_t
from cython.cimports.libc.string import memcpy, memmove, memset


class Recursion(Worker):
    """One thread's way through one step."""

    def prepare(self, plan: Plan, sharing: cython.pointer[WorkSharing], number: cython.int) -> cython.int:
        """Be ready to borrow work, as thread `number` of the step."""
        self.plan, self._levels = plan, plan.levels
        self._sharing, self._mailbox = sharing, sharing.mailboxes + number
        self.level = self.top_level = plan.root_level + 1
        # For each node of a batch, the stack holds it, its nine squares, and four more while they are made.
        stack_size: cython.size_t = 14 * plan.total_capacity
        self._memory = Buffer()
        self._memory.reserve(
            cython.sizeof(Scratch)
            + (self.level + 1) * cython.sizeof(Frame)
            + stack_size * (cython.sizeof(Id) + cython.sizeof(PendingResult))
            + MAX_NOTE_COUNT * cython.sizeof(Note)
        )
        self._scratch = cython.cast(cython.pointer[Scratch], self._memory.start)
        self.frames = cython.cast(cython.pointer[Frame], self._scratch + 1)
        self.roots = cython.cast(cython.pointer[Id], self.frames + self.level + 1)
        self._pending = cython.cast(cython.pointer[PendingResult], self.roots + stack_size)
        notes: cython.pointer[Note] = cython.cast(cython.pointer[Note], self._pending + stack_size)
        self._joiner = Joiner(cython.address(self.writer), notes, 0)
        # A helper waits on a loan that never comes back.
        self.frames[self.level].stage, self.frames[self.level].loans = WAITING, 1
        return 0

    def begin(self, root: Id) -> cython.void:
        """Take the lead: a frame above the root asks for it, like any other square."""
        frame: cython.pointer[Frame] = self.frames + self.level
        frame.kind, frame.squares, self.roots[0] = PARTIAL, self.roots, root
        self._pending[0].square, frame.unknown_count = 0, root != 0
        self._begin_half(frame, SECOND_HALF, 1)

    def renew_notes(self, collection_count: uint64_t) -> cython.void:
        """Clear the notes if ids have changed. There are more as work goes on, so a short step clears few."""
        size: cython.size_t = 1
        while 2 * size <= min(FIRST_NOTE_COUNT + self._total_work, cython.cast(uint64_t, MAX_NOTE_COUNT)):
            size *= 2
        if size != self._joiner.note_count or collection_count != self._collection_count:
            memset(self._joiner.notes, 0, size * cython.sizeof(Note))
            self._joiner.note_count, self._collection_count = size, collection_count

    def run(self, budget: cython.int) -> Status:
        """Why it stopped, after work on about `budget` nodes.

        A move that finds no room changes nothing, and is made again.
        """
        moved: cython.bint = True
        while moved:
            frame: cython.pointer[Frame] = self.frames + self.level
            if budget <= 0 or atomic_load(cython.address(self.writer.arena.pause)):
                return PAUSED
            if frame.stage == OPENING:
                budget, self.work = budget - frame.node_count, self.work + frame.node_count
                self._total_work += frame.node_count
                moved = self._open(frame)
            elif frame.stage == WAITING:
                if not self._wait(frame):
                    return IDLE
            elif frame.cursor < frame.unknown_count:
                self._ask(frame)
            elif frame.stage == FIRST_HALF:
                moved = self._begin_second_half(frame)
            elif self.level < self.top_level:
                moved = self._close(frame)
            else:
                return FINISHED
        return OUT_OF_ROOM

    def result(self) -> Id:
        """The root's result, once the lead has FINISHED."""
        return self.roots[0]

    def _open(self, frame: cython.pointer[Frame]) -> cython.bint:
        """Whether there was room to go from each node to its nine squares, or at the bottom to its result."""
        writer: cython.pointer[Writer] = cython.address(self.writer)
        count: cython.int = frame.node_count
        if self.level == BASE_LEVEL:
            if not step_all(
                writer, self.plan.base_cases[frame.kind], frame.nodes, count, frame.squares, self._scratch
            ):
                return False
            self._answer(frame, frame.squares)
            return True
        frame.unknown_count = 0
        if self.level == BASE_LEVEL + 1 and self.pace(self.level, FIRST_HALF) == STILL:
            if not step_quarters(
                writer, self.plan.base_cases[PARTIAL], frame.nodes, count, frame.squares, self._scratch
            ):
                return False
            self._begin_half(frame, SECOND_HALF, 4 * count)
            return True
        start: cython.int = 0
        while start < count:
            if not self._lay_out(frame, start, min(count - start, MAX_NODES)):
                return False
            start += MAX_NODES
        self._begin_half(frame, FIRST_HALF, 9 * count)
        return True

    def _lay_out(self, frame: cython.pointer[Frame], start: cython.int, count: cython.int) -> cython.bint:
        """Whether there was room for the nine squares of some nodes, or if they stand still their centres."""
        arena: cython.pointer[Arena] = self.writer.arena
        nodes: cython.pointer[Id] = frame.nodes + start
        squares: cython.pointer[Id] = frame.squares + 9 * start
        kind: cython.int = self.pace(self.level, FIRST_HALF)
        grid = cython.declare(Id[16])
        quads = cython.declare(Quad[MAX_QUADS])
        between = cython.declare(Id[MAX_QUADS])
        is_unknown = cython.declare(uint8_t[MAX_QUADS])
        index: cython.Py_ssize_t
        position: cython.Py_ssize_t
        for index in range(count):
            for position in range(4):
                prefetch(node_of(arena, child(arena, nodes[index], position)))
        if kind == STILL:
            for index in range(count):
                lay_out_children(arena, children(arena, nodes[index]), grid)
                for position in range(9):
                    quads[9 * index + position] = block(grid, 4, position % 3, position // 3)
            return centre_all(cython.address(self._joiner), quads, 9 * count, False, squares)

        # The corner squares are the node's children. Only the five between them need looking up.
        for index in range(count):
            lay_out_children(arena, children(arena, nodes[index]), grid)
            quads[5 * index] = block(grid, 4, 1, 0)
            quads[5 * index + 1] = block(grid, 4, 0, 1)
            quads[5 * index + 2] = block(grid, 4, 1, 1)
            quads[5 * index + 3] = block(grid, 4, 2, 1)
            quads[5 * index + 4] = block(grid, 4, 1, 2)
        tag: uint32_t = self._levels[self.level - 1].tags[kind]
        if not recall_all(cython.address(self._joiner), quads, 5 * count, kind, tag, between, is_unknown):
            return False
        pending: cython.pointer[PendingResult] = self._pending_of(frame)
        listed: cython.size_t = frame.unknown_count
        for index in range(count):
            corners: Quad = children(arena, nodes[index])
            nine: cython.pointer[Id] = squares + 9 * index
            five: cython.pointer[Id] = between + 5 * index
            nine[0], nine[1], nine[2] = corners.nw, five[0], corners.ne
            nine[3], nine[4], nine[5] = five[1], five[2], five[3]
            nine[6], nine[7], nine[8] = corners.sw, five[4], corners.se
            for position in range(9):
                pending[listed].square = 9 * (start + index) + position
                if position & 1 or position == 4:  # one of the five
                    listed += is_unknown[5 * index + position // 2 + (position > 4)]
                else:
                    listed += nine[position] != 0
        frame.unknown_count = listed
        return True

    def _begin_second_half(self, frame: cython.pointer[Frame]) -> cython.bint:
        """Whether there was room to go from each node's nine results to its four squares."""
        joiner: cython.pointer[Joiner] = cython.address(self._joiner)
        kind: cython.int = self.pace(self.level, SECOND_HALF)
        quads = cython.declare(Quad[MAX_QUADS])
        is_unknown = cython.declare(uint8_t[MAX_QUADS])
        fours: cython.pointer[Id] = frame.squares + frame.square_count
        pending: cython.pointer[PendingResult] = self._pending_of(frame)
        listed: cython.size_t = 0
        start: cython.Py_ssize_t = 0
        index: cython.Py_ssize_t
        position: cython.int
        while start < frame.node_count:
            count: cython.int = min(frame.node_count - start, MAX_NODES)
            for index in range(count):
                for position in range(4):
                    quads[4 * index + position] = block(
                        frame.squares + 9 * (start + index), 3, position & 1, position >> 1
                    )
            if kind == STILL:
                if not centre_all(joiner, quads, 4 * count, self.level == BASE_LEVEL + 1, fours + 4 * start):
                    return False
            else:
                tag: uint32_t = self._levels[self.level - 1].tags[kind]
                if not recall_all(joiner, quads, 4 * count, kind, tag, fours + 4 * start, is_unknown):
                    return False
                for index in range(4 * count):
                    pending[listed].square = 4 * start + index
                    listed += is_unknown[index]
            start += count
        memmove(frame.squares, fours, 4 * frame.node_count * cython.sizeof(Id))
        frame.unknown_count = listed
        self._begin_half(frame, SECOND_HALF, 4 * frame.node_count)
        return True

    def _close(self, frame: cython.pointer[Frame]) -> cython.bint:
        """Whether there was room to go from each node's four results to its own."""
        quads: cython.pointer[Quad] = cython.cast(cython.pointer[Quad], frame.squares)
        results: cython.pointer[Id] = frame.squares + frame.square_count
        start: cython.int = 0
        while start < frame.node_count:
            count: cython.int = min(frame.node_count - start, MAX_QUADS)
            if not join_all(cython.address(self._joiner), quads + start, count, results + start):
                return False
            start += count
        self._answer(frame, results)
        return True

    def pace(self, level: cython.int, stage: Stage) -> cython.int:
        """How the squares of one half advance: FULL, PARTIAL or STILL."""
        return FULL if self.frames[level].kind == FULL else self._levels[level].halves[stage - FIRST_HALF]

    def _begin_half(self, frame: cython.pointer[Frame], stage: Stage, count: cython.int) -> cython.void:
        frame.stage, frame.square_count = stage, count
        frame.asked = frame.cursor = 0
        self.root_count = frame.squares + count - self.roots

    def _pending_of(self, frame: cython.pointer[Frame]) -> cython.pointer[PendingResult]:
        """The list of a frame's unknown squares. Those that have been asked for are moved to its start."""
        return self._pending + (frame.squares - self.roots)

    def _ask(self, frame: cython.pointer[Frame]) -> cython.void:
        """Replace squares by their remembered results, and hand a batch of the others one level down."""
        arena: cython.pointer[Arena] = self.writer.arena
        kind: cython.int = self.pace(self.level, frame.stage)
        tag: uint32_t = self._levels[self.level - 1].tags[kind]
        capacity: cython.uint = self._levels[self.level - 1].capacity
        batch: cython.pointer[Id] = frame.squares + frame.square_count
        pending: cython.pointer[PendingResult] = self._pending_of(frame)
        count: cython.uint = 0
        index: cython.int
        frame.asked, frame.pending_count = frame.cursor, 0
        while frame.cursor < frame.unknown_count and 4 * count < 3 * capacity:
            size: cython.int = min(
                frame.unknown_count - frame.cursor, cython.cast(cython.int, capacity - count)
            )
            unknown: cython.int = _look_up_memos(
                arena, frame.squares, self._pending_of(frame) + frame.cursor, size, kind, tag, pending
            )
            for index in range(unknown):
                # A node in the batch notes its place there in its memo, so that it is not added twice.
                square: Id = frame.squares[pending[index].square]
                slot: cython.pointer[uint64_t] = node_of(arena, square).memos + kind
                place: uint32_t = result_of(atomic_load(slot))
                if place >= count or batch[place] != square:
                    place, batch[count] = count, square
                    count += 1
                    atomic_store(slot, make_memo(0, place))
                pending[index].node = place
            pending += unknown
            frame.cursor, frame.pending_count = frame.cursor + size, frame.pending_count + unknown
        if count:
            self._descend(self.level - 1, kind, count)
            self.frames[self.level].borrowed.count = 0

    def _descend(self, level: cython.int, kind: cython.int, count: cython.int) -> cython.void:
        """Start on the batch at the top of the stack, lending halves of it to any idle threads."""
        frame: cython.pointer[Frame] = self.frames + level
        frame.stage, frame.kind, frame.return_level, frame.loans = OPENING, kind, self.level, 0
        frame.nodes = self.roots + self.root_count
        frame.squares = frame.nodes + count
        self.level, self.root_count = level, self.root_count + count
        while count >= 2 * MIN_LOAN and lend(
            self._sharing,
            Loan(frame.nodes + count // 2, count - count // 2, level, kind, cython.address(frame.loans)),
        ):
            count //= 2
        frame.node_count = count

    def _answer(self, frame: cython.pointer[Frame], results: cython.pointer[Id]) -> cython.void:
        """Remember the result of each node of a batch, and put it in the node's place."""
        tag: uint32_t = self._levels[self.level].tags[frame.kind]
        index: cython.int
        for index in range(frame.node_count):
            memos: cython.pointer[uint64_t] = node_of(self.writer.arena, frame.nodes[index]).memos
            atomic_store(memos + frame.kind, make_memo(tag, results[index]))
            frame.nodes[index] = results[index]
        frame.stage, self.root_count = WAITING, frame.squares - self.roots
        self.highest_answer = max(self.highest_answer, self.level)
        self.recent_answer = max(self.recent_answer, self.level)

    def _wait(self, frame: cython.pointer[Frame]) -> cython.bint:
        """Whether it soon has work again: a level up once its loans are back, or a borrowed batch."""
        if atomic_load(cython.address(frame.loans)):
            ask_for_work(self._sharing, self._mailbox, self.level)
            look: cython.int
            for look in range(MAX_LOOKS):
                is_called: cython.bint = atomic_load(cython.address(self._mailbox.state)) != cython.cast(
                    uint64_t, self.level
                )
                if (
                    is_called
                    or not atomic_load(cython.address(frame.loans))
                    or atomic_load(cython.address(self.writer.arena.pause))
                ):
                    break
                if look % 256 == 255:  # there may be more threads than cores
                    give_way()
                relax()
            if stop_asking(self._sharing, self._mailbox, self.level):
                loan: Loan = self._mailbox.loan
                memcpy(self.roots + self.root_count, loan.nodes, loan.count * cython.sizeof(Id))
                self._descend(loan.level, loan.kind, loan.count)
                self.frames[loan.level].borrowed = loan
                self.loan_count += 1
                return True
            if atomic_load(cython.address(frame.loans)):
                return False
        self._ascend(frame)
        return True

    def _ascend(self, frame: cython.pointer[Frame]) -> cython.void:
        """Hand a batch's results to whoever asked for them."""
        above: cython.pointer[Frame] = self.frames + frame.return_level
        index: cython.int
        if frame.borrowed.count:
            memcpy(frame.borrowed.nodes, frame.nodes, frame.borrowed.count * cython.sizeof(Id))
            atomic_add(frame.borrowed.outstanding, cython.cast(uint64_t, -1))
        else:
            pending: cython.pointer[PendingResult] = self._pending_of(above)
            for index in range(above.pending_count):
                above.squares[pending[index].square] = frame.nodes[pending[index].node]
            above.asked = above.cursor
        self.level, self.root_count = frame.return_level, frame.nodes - self.roots


def _look_up_memos(
    arena: cython.pointer[Arena],
    squares: cython.pointer[Id],
    asked: cython.pointer[PendingResult],
    count: cython.size_t,
    kind: cython.int,
    tag: uint64_t,
    pending: cython.pointer[PendingResult],
) -> cython.int:
    """How many `asked` squares are listed as `pending`. The others are replaced by their remembered results.

    Which is which is too hard to predict for branches to pay.
    """
    elsewhere: uint64_t = 0
    targets = cython.declare(WordAddress[2])
    targets[0] = cython.address(elsewhere)
    stored: cython.pointer[Node] = arena.nodes
    listed: cython.size_t = 0
    turn: cython.size_t
    for turn in range(count):
        index: cython.size_t = asked[turn].square
        square: Id = squares[index]
        slot: cython.pointer[uint64_t] = stored[square >> 1].memos + kind
        memo: uint64_t = atomic_load(slot)
        known: uint32_t = tag_of(memo) == tag
        squares[index] = square ^ (square ^ result_of(memo)) & -known
        targets[1] = slot
        atomic_store(targets[known & ~was_used(memo)], as_used(memo))
        pending[listed].square = index
        listed += 1 - known
    return listed
