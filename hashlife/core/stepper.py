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
stop between any two moves, for a collection or for good, with all its ids in one array.
"""

import cython
from cython.cimports.hashlife.core.arena import (
    LEAF_SIDE,
    NO_ID,
    Arena,
    BigInt,
    Id,
    Plane,
    Quad,
    block,
    children,
    cut_leaf,
    deepest,
    inner_children,
    is_empty,
    lay_out_children,
    members,
    node_of,
    planes_of,
    same,
)
from cython.cimports.hashlife.core.circuit import Circuit
from cython.cimports.hashlife.core.consing import (
    Writer,
    hash_planes,
    hash_quad,
    home_slot,
    join,
    make_leaf,
    planes_in_use,
    probe_leaf,
    probe_node,
)
from cython.cimports.hashlife.core.memo import FULL, PARTIAL, as_used, make_memo, result_of, tag_of, was_used
from cython.cimports.hashlife.core.platform import atomic_load, atomic_store, prefetch
from cython.cimports.hashlife.core.stepper import (
    BASE_LEVEL,
    FINISHED,
    FIRST_HALF,
    MAX_BATCH,
    MAX_SQUARES,
    OPENING,
    OUT_OF_ROOM,
    PAUSED,
    SECOND_HALF,
    STILL,
    WIDE_LEVELS,
    Debt,
    Frame,
    Stage,
    Status,
)
from cython.cimports.hashlife.core.store import Store, Worker
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.libc.string import memcpy

from hashlife._errors import out_of_memory


class Stepper(Worker):
    """One thread's way through one step."""

    def __dealloc__(self) -> None:
        free(self._frames)
        free(self._debts)
        free(self.roots)

    def begin(
        self, store: Store, circuit: Circuit, generations: BigInt, root: Id, level: cython.int
    ) -> cython.int:
        """Prepare to find the result of `root` after 0 < `generations` < 2^(level-2)."""
        self._circuit, self._kernel, self._wiring = circuit, circuit.kernel, cython.address(circuit.wiring)
        self._base_generations = [16, generations & 15]
        self._level = self._top_level = level + 1
        self._highest_answer = 0
        stack_size: cython.size_t = 10 * (MAX_BATCH * min(level, WIDE_LEVELS) + 4 * level)
        self._frames = cython.cast(cython.pointer[Frame], malloc((level + 2) * cython.sizeof(Frame)))
        self._debts = cython.cast(cython.pointer[Debt], malloc(stack_size * cython.sizeof(Debt)))
        self.roots = cython.cast(cython.pointer[Id], malloc(stack_size * cython.sizeof(Id)))
        if not (self._frames and self._debts and self.roots):
            raise out_of_memory()

        bits: bytes = generations.to_bytes(level // 8 + 1, "little")
        full_tag: uint32_t = store.tag(circuit.key)
        partial_tag: uint32_t = store.tag((full_tag, "generations", generations & 15))
        moving: cython.bint = generations & 15 != 0
        frame: cython.pointer[Frame]
        for level in range(BASE_LEVEL, self._top_level + 1):
            frame = self._frames + level
            frame.halves = [STILL, PARTIAL if moving else STILL]
            if level > BASE_LEVEL and bits[(level - 3) // 8] >> (level - 3) % 8 & 1:
                frame.halves[0], moving = FULL, True
                partial_tag = store.tag((partial_tag, "and bit", level - 3))
            frame.tags = [full_tag, partial_tag]
            frame.capacity = MAX_BATCH if level <= WIDE_LEVELS else 4

        # A frame above the root asks for it, like any other square.
        frame = self._frames + self._top_level
        frame.kind, frame.nodes, frame.node_count = PARTIAL, self.roots, 0
        self._begin_half(frame, SECOND_HALF, cython.address(root), 1)
        return 0

    def run(self, budget: cython.int) -> Status:
        """Work on about `budget` nodes. A move that finds no room changes nothing, and is made again."""
        frame: cython.pointer[Frame]
        moved: cython.bint = True
        while moved:
            frame = self._frames + self._level
            if frame.stage == OPENING:
                budget -= frame.node_count
                if budget < 0 or atomic_load(cython.address(self.writer.arena.pause)):
                    return PAUSED
                moved = self._step_leaves(frame) if self._level == BASE_LEVEL else self._open(frame)
            elif frame.cursor < frame.square_count:
                self._ask(frame)
            elif frame.stage == FIRST_HALF:
                moved = self._turn(frame)
            elif self._level < self._top_level:
                moved = self._close(frame)
            else:
                return FINISHED
        return OUT_OF_ROOM

    def result(self) -> Id:
        return self.roots[0]

    def _open(self, frame: cython.pointer[Frame]) -> cython.bint:
        """From each node to its nine squares."""
        arena: cython.pointer[Arena] = self.writer.arena
        grid = cython.declare(Id[16])
        quads: cython.pointer[Quad] = self._quads
        between: cython.pointer[Id] = self._found
        squares: cython.pointer[Id] = self._nines
        index: cython.int
        position: cython.int
        if _pace(frame, FIRST_HALF) == STILL:
            for index in range(frame.node_count):
                lay_out_children(arena, children(arena, frame.nodes[index]), grid)
                for position in range(9):
                    quads[9 * index + position] = block(grid, 4, position % 3, position // 3)
            if not self._centres(quads, 9 * frame.node_count, squares):
                return False
        else:
            # The corner squares are the node's children. Only the five between them need looking up.
            for index in range(frame.node_count):
                lay_out_children(arena, children(arena, frame.nodes[index]), grid)
                quads[5 * index] = block(grid, 4, 1, 0)
                quads[5 * index + 1] = block(grid, 4, 0, 1)
                quads[5 * index + 2] = block(grid, 4, 1, 1)
                quads[5 * index + 3] = block(grid, 4, 2, 1)
                quads[5 * index + 4] = block(grid, 4, 1, 2)
            if not _join_all(cython.address(self.writer), quads, 5 * frame.node_count, between):
                return False
            for index in range(frame.node_count):
                corners: Quad = children(arena, frame.nodes[index])
                nine: cython.pointer[Id] = squares + 9 * index
                five: cython.pointer[Id] = between + 5 * index
                nine[0], nine[1], nine[2] = corners.nw, five[0], corners.ne
                nine[3], nine[4], nine[5] = five[1], five[2], five[3]
                nine[6], nine[7], nine[8] = corners.sw, five[4], corners.se
        self._begin_half(frame, FIRST_HALF, squares, 9 * frame.node_count)
        return True

    def _turn(self, frame: cython.pointer[Frame]) -> cython.bint:
        """From each node's nine results to its four squares."""
        quads: cython.pointer[Quad] = self._quads
        squares: cython.pointer[Id] = self._found
        count: cython.int = 4 * frame.node_count
        index: cython.int
        position: cython.int
        for index in range(frame.node_count):
            for position in range(4):
                quads[4 * index + position] = block(frame.squares + 9 * index, 3, position & 1, position >> 1)
        if _pace(frame, SECOND_HALF) == STILL:
            if not self._centres(quads, count, squares):
                return False
        elif not _join_all(cython.address(self.writer), quads, count, squares):
            return False
        self._begin_half(frame, SECOND_HALF, squares, count)
        return True

    def _close(self, frame: cython.pointer[Frame]) -> cython.bint:
        """From each node's four results to its own."""
        results: cython.pointer[Id] = self._found
        quads: cython.pointer[Quad] = cython.cast(cython.pointer[Quad], frame.squares)
        if not _join_all(cython.address(self.writer), quads, frame.node_count, results):
            return False
        self._answer(frame, results)
        return True

    def _step_leaves(self, frame: cython.pointer[Frame]) -> cython.bint:
        """The base case: a node of four leaves goes to the kernel."""
        arena: cython.pointer[Arena] = self.writer.arena
        planes: cython.pointer[Plane] = self._planes
        results: cython.pointer[Id] = self._found
        depth: cython.int = self._wiring.depth
        generations: cython.int = self._base_generations[frame.kind]
        index: cython.int
        for index in range(frame.node_count):
            leaves: Quad = children(arena, frame.nodes[index])
            self._kernel(self._wiring, arena, leaves, generations, planes + depth * index)
        if not _make_leaves(cython.address(self.writer), planes, depth, frame.node_count, results):
            return False
        self._answer(frame, results)
        return True

    def _centres(
        self, quads: cython.pointer[Quad], count: cython.int, centres: cython.pointer[Id]
    ) -> cython.bint:
        """The results, after no time at all, of the squares that `quads` would make."""
        arena: cython.pointer[Arena] = self.writer.arena
        planes: cython.pointer[Plane] = self._planes
        index: cython.int
        if self._level > BASE_LEVEL + 1:
            for index in range(count):
                quads[index] = inner_children(arena, quads[index])
            return _join_all(cython.address(self.writer), quads, count, centres)
        for index in range(count):
            centres[index] = 0
            if not is_empty(quads[index]):
                cut_leaf(arena, quads[index], LEAF_SIDE // 2, LEAF_SIDE // 2, planes)
                centres[index] = make_leaf(cython.address(self.writer), planes, deepest(quads[index]))
                if centres[index] == NO_ID:
                    return False
        return True

    def _begin_half(
        self, frame: cython.pointer[Frame], stage: Stage, squares: cython.pointer[Id], count: cython.int
    ) -> cython.void:
        frame.stage = stage
        frame.squares, frame.square_count = frame.nodes + frame.node_count, count
        frame.asked = frame.cursor = count if _pace(frame, stage) == STILL else 0
        memcpy(frame.squares, squares, count * cython.sizeof(Id))
        self.root_count = frame.squares + count - self.roots

    def _ask(self, frame: cython.pointer[Frame]) -> cython.void:
        """Replace squares by their remembered results, and hand a batch of the others one level down."""
        arena: cython.pointer[Arena] = self.writer.arena
        below: cython.pointer[Frame] = frame - 1
        kind: cython.int = _pace(frame, frame.stage)
        tag: uint32_t = below.tags[kind]
        squares: cython.pointer[Id] = frame.squares
        batch: cython.pointer[Id] = squares + frame.square_count
        debts: cython.pointer[Debt] = self._debts + (squares - self.roots)
        count: cython.uint = 0
        debt_count: cython.int = 0
        cursor: cython.int = frame.cursor
        position: cython.int
        while cursor < frame.square_count and count < cython.cast(cython.uint, below.capacity):
            square: Id = squares[cursor]
            slot: cython.pointer[uint64_t] = node_of(arena, square).memos + kind
            memo: uint64_t = atomic_load(slot)
            if tag_of(memo) == tag:
                squares[cursor] = result_of(memo)
                if not was_used(memo):
                    atomic_store(slot, as_used(memo))
            elif square:
                # A node in the batch notes its place there in its memo, so that it is not added twice.
                place: uint32_t = result_of(memo)
                if place >= count or batch[place] != square:
                    place, batch[count] = count, square
                    count += 1
                    atomic_store(slot, make_memo(0, place))
                    for position in range(4):
                        part: Id = members(cython.address(node_of(arena, square).children))[position]
                        if self._level == BASE_LEVEL + 1:
                            prefetch(planes_of(arena, part).rows)
                            prefetch(planes_of(arena, part).rows + LEAF_SIDE // 2)
                        else:
                            prefetch(node_of(arena, part))
                debts[debt_count] = Debt(cursor, place)
                debt_count += 1
            cursor += 1
        frame.asked, frame.cursor, frame.debt_count = frame.cursor, cursor, debt_count
        if count:
            below.stage, below.kind, below.nodes, below.node_count = OPENING, kind, batch, count
            self.root_count += count
            self._level -= 1

    def _answer(self, frame: cython.pointer[Frame], results: cython.pointer[Id]) -> cython.void:
        """Remember a batch's results, and hand them back up."""
        above: cython.pointer[Frame] = frame + 1
        debts: cython.pointer[Debt] = self._debts + (above.squares - self.roots)
        index: cython.int
        for index in range(frame.node_count):
            slot: cython.pointer[uint64_t] = node_of(self.writer.arena, frame.nodes[index]).memos + frame.kind
            atomic_store(slot, make_memo(frame.tags[frame.kind], results[index]))
        for index in range(above.debt_count):
            above.squares[debts[index].square] = results[debts[index].node]
        above.asked = above.cursor
        self.root_count = frame.nodes - self.roots
        self._highest_answer = max(self._highest_answer, self._level)
        self._level += 1

    def fraction_done(self) -> cython.double:
        """An estimate. A very long step can end only if each doubling of time costs about the same."""
        if self._top_level <= WIDE_LEVELS:
            return self._time_done()
        return 0.9 * self._highest_answer / self._top_level + 0.1 * self._time_done()

    def _time_done(self) -> cython.double:
        """Halves that move count alike, and so do their squares."""
        done: cython.double = 0
        share: cython.double = 1
        level: cython.int
        for level in range(self._top_level - 1, self._level - 1, -1):
            frame: cython.pointer[Frame] = self._frames + level
            if frame.stage == OPENING or share < 1e-9:
                break
            if _pace(frame, frame.stage) == STILL:
                return done + share * (frame.stage == SECOND_HALF)
            if _pace(frame, FIRST_HALF) != STILL and _pace(frame, SECOND_HALF) != STILL:
                share /= 2
                done += share * (frame.stage == SECOND_HALF)
            done += share * frame.asked / frame.square_count
            share *= cython.cast(cython.double, frame.cursor - frame.asked) / frame.square_count
        return done


def _pace(frame: cython.pointer[Frame], stage: Stage) -> cython.int:
    """How the squares of one half advance: FULL, PARTIAL or STILL."""
    return FULL if frame.kind == FULL else frame.halves[stage - FIRST_HALF]


def _join_all(
    writer: cython.pointer[Writer], quads: cython.pointer[Quad], count: cython.int, nodes: cython.pointer[Id]
) -> cython.bint:
    """`join` each quad, in three passes that each fetch what the next one reads."""
    arena: cython.pointer[Arena] = writer.arena
    codes = cython.declare(uint32_t[MAX_SQUARES])
    index: cython.int
    for index in range(count):
        codes[index] = hash_quad(quads[index])
        prefetch(home_slot(arena, codes[index]))
    for index in range(count):
        nodes[index] = 0 if is_empty(quads[index]) else probe_node(writer, quads[index], codes[index], False)
        if nodes[index] == NO_ID:
            return False
        prefetch(node_of(arena, nodes[index]))
    for index in range(count):
        if not same(children(arena, nodes[index]), quads[index]):
            nodes[index] = join(writer, quads[index])
            if nodes[index] == NO_ID:
                return False
    return True


def _make_leaves(
    writer: cython.pointer[Writer],
    planes: cython.pointer[Plane],
    depth: cython.int,
    count: cython.int,
    leaves: cython.pointer[Id],
) -> cython.bint:
    """`make_leaf` of each run of `depth` planes, fetching all their slots first."""
    codes = cython.declare(uint32_t[MAX_BATCH])
    depths = cython.declare(cython.int[MAX_BATCH])
    index: cython.int
    for index in range(count):
        depths[index] = planes_in_use(planes + depth * index, depth)
        codes[index] = hash_planes(planes + depth * index, depths[index])
        prefetch(home_slot(writer.arena, codes[index]))
    for index in range(count):
        leaves[index] = 0
        if depths[index]:
            leaves[index] = probe_leaf(writer, planes + depth * index, depths[index], codes[index])
            if leaves[index] == NO_ID:
                return False
    return True
