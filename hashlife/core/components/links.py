"""Which components of one square are within a distance of which components of another."""

import cython
from cython.cimports.hashlife.core.box import Box
from cython.cimports.hashlife.core.buffer import Buffer
from cython.cimports.hashlife.core.components.leaves import meet, moved_copies, occupied
from cython.cimports.hashlife.core.components.links import EAST, NORTH, SOUTH, WEST
from cython.cimports.hashlife.core.store.arena import LEAF_SIDE, NO_ID, BigInt, Id, Plane, Quad, bit_of, quad
from cython.cimports.hashlife.core.store.store import Store
from cython.cimports.hashlife.core.tree.measure import margin
from cython.cimports.hashlife.core.tree.pair_fold import PAIRS, PairFold
from cython.cimports.libc.stdint import uint32_t

from hashlife._support.cancelling import Check

# The first answers. The others number the rest of `Links.sets`.
NO_LINKS = cython.declare(Id, 0)
ONE_LINK = cython.declare(Id, 1)


class Split:
    """The `count` components that a square has by itself, each as a square of the same level.

    Its children's components are numbered one after another, each child's from `starts[position]`.
    `labels` gives the component that each belongs to.
    """

    def __init__(self, room: cython.size_t) -> None:
        self._words = Buffer()
        self._words.reserve(2 * room * cython.sizeof(Id))
        self.components = cython.cast(cython.pointer[Id], self._words.start)
        self.labels = self.components + room


class Links(PairFold):
    """The fold that finds the links between two squares: the pairs of components within the distance.

    The right square may be too far from the left in any of four directions. Its *excess* in a direction is
    how many sides it lies that way, less the whole sides in the distance. With -1 or less no cell is too far
    that way, and with 2 or more all are. A task's `sw` has two bits for each direction: the excess, plus 1.

    Up to `whole_level` a square is no wider than the distance, so it is one component. Any larger square must
    be in `splits` before its links are asked for.
    """

    def __init__(self, store: Store, level: int, distance: int, check: Check) -> None:
        super().__init__(store, level, check)
        self._distance = min(distance, 1 << level)
        self._distance_bits = self._distance.to_bytes(level // 8 + 1, "little")
        self.whole_level = self._distance.bit_length() - 1
        self.splits: dict[int, Split] = {}
        self._margins: dict[tuple[int, int], int] = {}
        self.sets = [set(), {(0, 0)}]

    def split_of(self, square: Id) -> Split:
        """The components of a square that has been split, is empty, or is no wider than the distance."""
        if square not in self.splits:
            whole: Split = Split(1)
            whole.count, whole.components[0] = square != 0, square
            self.splits[square] = whole
        return self.splits[square]

    def in_place(self, left: Id, right: Id, level: cython.int) -> Quad:
        """The task for two squares in the same place."""
        return quad(left, right, 0 if level <= self.whole_level else 0b01010101, 0)

    def part(self, task: Quad, level: cython.int, pair: cython.int) -> Quad:
        part: Quad = PairFold.part(self, task, level, pair)
        bit: cython.int = bit_of(self._distance_bits, level - 1)
        direction: cython.int
        for direction in range(4):
            ahead: cython.int = (pair >> direction // 2 & 1) - (pair >> (2 + direction // 2) & 1)
            excess: cython.int = 2 * _excess(task, direction) + (-ahead if direction & 1 else ahead) - bit
            if excess > 1:
                return quad(0, 0, 0, 0)
            part.sw |= max(excess + 1, 0) << 2 * direction
        return part

    def shortcut(self, task: Quad, level: cython.int) -> Id:
        if level > self.whole_level:
            return NO_ID
        if not task.sw:
            return ONE_LINK
        # With one direction in doubt, every square along one edge would be paired with all along the other.
        direction: cython.int
        for direction in range(4):
            if task.sw == task.sw & 3 << 2 * direction:
                side = 1 << cython.cast(object, level)
                between = self._margin(task.nw, level, direction) + self._margin(
                    task.ne, level, direction ^ 1
                )
                is_near = (_excess(task, direction) - 1) * side + between < self._distance & (side - 1)
                return ONE_LINK if is_near else NO_LINKS
        return NO_ID

    def _margin(self, square: Id, level: cython.int, side: cython.int) -> BigInt:
        if (square, side) not in self._margins:
            self._margins[square, side] = margin(self.arena, square, level, side >= SOUTH, side % 2 == 0)
        return self._margins[square, side]

    def leaf(self, task: Quad) -> Id:
        moves: Box = Box(
            -self._reach_in_leaf(task, WEST),
            -self._reach_in_leaf(task, NORTH),
            self._reach_in_leaf(task, EAST),
            self._reach_in_leaf(task, SOUTH),
        )
        left: Split = self.split_of(task.nw)
        right: Split = self.split_of(task.ne)
        all_right: Plane = occupied(self.arena, task.ne)
        links = set()
        one: uint32_t
        other: uint32_t
        for one in range(left.count):
            cells: Plane = occupied(self.arena, left.components[one])
            near: Plane = moved_copies(cython.address(cells), moves)
            for other in range(right.count if meet(cython.address(near), cython.address(all_right)) else 0):
                cells = occupied(self.arena, right.components[other])
                if meet(cython.address(near), cython.address(cells)):
                    links.add((one, other))
        return self._numbered(links)

    def _reach_in_leaf(self, task: Quad, direction: cython.int) -> cython.int:
        """How much further in a direction a cell may lie in the right leaf than another does in the left."""
        return min(self._distance_bits[0] % LEAF_SIDE - LEAF_SIDE * _excess(task, direction), LEAF_SIDE - 1)

    def merge(self, task: Quad, answers: cython.pointer[Id], level: cython.int) -> Id:
        links = set()
        pair: cython.int
        one: uint32_t
        other: uint32_t
        for pair in range(PAIRS):
            if answers[pair] == NO_LINKS:
                continue
            if level <= self.whole_level:
                return ONE_LINK
            left: Split = self.splits[task.nw]
            right: Split = self.splits[task.ne]
            for one, other in self.sets[answers[pair]]:
                links.add(
                    (left.labels[left.starts[pair >> 2] + one], right.labels[right.starts[pair & 3] + other])
                )
        return self._numbered(links)

    def _numbered(self, links: set) -> Id:  # type: ignore[type-arg]
        if not links:
            return NO_LINKS
        self.sets.append(links)
        return len(self.sets) - 1


def _excess(task: Quad, direction: cython.int) -> cython.int:
    return cython.cast(cython.int, task.sw >> 2 * direction & 3) - 1
