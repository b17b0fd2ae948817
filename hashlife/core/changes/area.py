"""A rectangle of cells in one array, of which only those next to a change are looked up.

Each generation is written over the one two before it, and a cell has *changed* if that altered it. Where none
in sight has, a cell's next state is there already. So whatever is still, or has period 2, costs nothing.
"""

from collections.abc import Sequence

import cython
from cython.cimports.hashlife.core.buffer import Buffer
from cython.cimports.hashlife.core.changes.area import (
    AT_JOIN,
    AT_OPEN_EDGE,
    GENERATION_WORK,
    RING,
    Copy,
    Site,
)
from cython.cimports.hashlife.core.kernel.byte_cells.walking import walk
from cython.cimports.hashlife.core.kernel.circuit import Circuit
from cython.cimports.hashlife.core.kernel.wiring import Diagram
from cython.cimports.hashlife.core.store.reservation import Reservation
from cython.cimports.hashlife.core.store.store import Store
from cython.cimports.libc.stdint import int64_t, uint8_t, uint32_t, uint64_t
from cython.cimports.libc.string import memset

from hashlife._support.cancelling import Check
from hashlife._support.errors import MemoryLimitError
from hashlife.core import Pair

Join = tuple[Pair, Pair, Pair, Pair, int]
"""The start and step of a line of cells just outside, those of the line that it shows, and its length."""

BYTES_TO_A_CELL = 14  # its site, its place in each list, and its state on the way in and on the way out


class Area:
    """The `states` of a rectangle, row by row, to be stepped under a diagram.

    The `joins` count from its first cell. On an axis that `is_open`, the first and last cells must be empty,
    and stepping stops as soon as one is not. Raises MemoryLimitError if they do not fit.
    """

    def __init__(
        self,
        store: Store,
        circuit: Circuit,
        states: bytearray,
        width: int,
        is_open: Sequence[bool],
        joins: list[Join],
        check: Check,
    ) -> None:
        self._width, self._height = width, len(states) // width
        copy_bytes = sum([length for *_, length in joins]) * cython.sizeof(Copy)
        stride = width + 2 * RING
        count: cython.size_t = stride * (self._height + 2 * RING)
        self._reservation = Reservation(store)
        if not self._reservation.resize(BYTES_TO_A_CELL * count + copy_bytes, check):
            raise MemoryLimitError("the cells do not fit in one array under the memory cap")
        self._buffer = Buffer()
        self._buffer.reserve(count * (cython.sizeof(Site) + 2 * cython.sizeof(uint32_t)) + copy_bytes)
        self._sites = cython.cast(cython.pointer[Site], self._buffer.start)
        self._listed = cython.cast(cython.pointer[uint32_t], self._sites + count)
        self._changed = self._listed + count
        self._copies = cython.cast(cython.pointer[Copy], self._changed + count)

        self._circuit, self._diagram = circuit, circuit.wiring.diagram  # the circuit holds its entries
        for place, (right, down) in enumerate(circuit.key.cells):
            self._diagram.offsets[place] = right + stride * down
        for *pairs, length in joins:
            target, step, source, source_step = [column + stride * row for column, row in pairs]
            self._add_copies(target, step, source, source_step, length)
        memset(self._sites, 0, count * cython.sizeof(Site))
        self._mark_edges(is_open[0], is_open[1])
        self._load(states)

    def _add_copies(
        self, target: int64_t, step: int64_t, source: int64_t, source_step: int64_t, length: int64_t
    ) -> cython.void:
        first: int64_t = self._row(0) - self._sites
        index: int64_t
        for index in range(length):
            self._copies[self._copy_count].target = first + target + index * step
            self._copies[self._copy_count].source = first + source + index * source_step
            self._copy_count += 1

    def _mark_edges(self, is_open_across: cython.bint, is_open_down: cython.bint) -> cython.int:
        stride: cython.size_t = self._width + 2 * RING
        place: cython.size_t
        row: cython.size_t
        for place in range(RING * stride + RING):
            self._sites[place].is_listed = (self._row(self._height - 1) + self._width)[place].is_listed = True
        for row in range(self._height):
            for place in range(self._width, stride):  # the ring after this row, and before the next
                self._row(row)[place].is_listed = True
            self._row(row)[0].edge = self._row(row)[self._width - 1].edge = AT_OPEN_EDGE * is_open_across
        for place in range(self._width if is_open_down else 0):
            self._row(0)[place].edge = self._row(self._height - 1)[place].edge = AT_OPEN_EDGE
        for place in range(self._copy_count):
            self._sites[self._copies[place].source].edge |= AT_JOIN
        return 0

    def _load(self, states: cython.p_const_uchar) -> cython.int:
        """Take the states for both generations. Each cell that is not quiet counts as changed."""
        row: cython.size_t
        column: cython.size_t
        index: cython.size_t
        for row in range(self._height):
            sites: cython.pointer[Site] = self._row(row)
            for column in range(self._width):
                state: uint8_t = states[row * self._width + column]
                if state:
                    sites[column].states[0] = sites[column].states[1] = state
                    self._changed[self._changed_count] = sites + column - self._sites
                    self._changed_count += state > self._diagram.last_quiet_state
        for index in range(self._copy_count):
            copy: Copy = self._copies[index]
            self._sites[copy.target].states[1] = self._sites[copy.source].states[1]
        self._copy_across_joins(0)
        return 0

    def _row(self, row: cython.size_t) -> cython.pointer[Site]:
        return self._sites + (row + RING) * (self._width + 2 * RING) + RING

    def states(self) -> bytes:
        """The states now, row by row."""
        result = bytearray(self._width * self._height)
        states: cython.p_uchar = result
        row: cython.size_t
        column: cython.size_t
        for row in range(self._height):
            sites: cython.pointer[Site] = self._row(row)
            for column in range(self._width):
                states[row * self._width + column] = sites[column].states[self.generation & 1]
        return bytes(result)

    def close(self) -> None:
        """Give the memory back. Nothing else may be called afterwards."""
        self._buffer, self._reservation = Buffer(), None

    @property
    def is_settled(self) -> bool:
        """Whether the cells have period 1 or 2."""
        return self._changed_count == 0

    def advance(self, generations: uint64_t, work: uint64_t) -> None:
        """Go on by so many generations, or until it has done about so many more look-ups, or `needs_room`."""
        with cython.nogil:
            self._advance(self.generation + generations, self.work + work)

    def _advance(self, last_generation: uint64_t, last_work: uint64_t) -> cython.void:
        diagram: cython.pointer[Diagram] = cython.address(self._diagram)
        sites: cython.pointer[Site] = self._sites
        changed: cython.pointer[uint32_t] = self._changed
        index: cython.size_t
        count: cython.size_t
        while self.generation < last_generation and self.work < last_work and not self.needs_room:
            turn: cython.int = self.generation & 1
            if diagram.cell_count == 5:  # the common counts are spelt out, so that the loops are unrolled
                count = _list_neighbours(diagram, 5, sites, changed, self._changed_count, self._listed)
                self._changed_count = _look_up(diagram, 5, sites, turn, self._listed, count, changed)
            elif diagram.cell_count == 9:
                count = _list_neighbours(diagram, 9, sites, changed, self._changed_count, self._listed)
                self._changed_count = _look_up(diagram, 9, sites, turn, self._listed, count, changed)
            else:
                cells: cython.int = diagram.cell_count
                count = _list_neighbours(diagram, cells, sites, changed, self._changed_count, self._listed)
                self._changed_count = _look_up(diagram, cells, sites, turn, self._listed, count, changed)
            edges: cython.int = 0
            for index in range(self._changed_count):
                edges |= sites[changed[index]].edge
            if edges & AT_JOIN:
                self._copy_across_joins(1 - turn)
            self.needs_room = edges & AT_OPEN_EDGE != 0
            self.generation += 1
            self.work += count * diagram.cell_count // 5 + GENERATION_WORK

    def _copy_across_joins(self, turn: cython.int) -> cython.void:
        index: cython.size_t
        for index in range(self._copy_count):
            copy: Copy = self._copies[index]
            state: uint8_t = self._sites[copy.source].states[turn]
            if self._sites[copy.target].states[turn] != state:
                self._sites[copy.target].states[turn] = state
                self._changed[self._changed_count] = copy.target
                self._changed_count += 1
        self.work += self._copy_count // 4


def _list_neighbours(
    diagram: cython.pointer[Diagram],
    cell_count: cython.int,
    sites: cython.pointer[Site],
    changed: cython.pointer[uint32_t],
    count: cython.size_t,
    listed: cython.pointer[uint32_t],
) -> cython.size_t:
    """How many cells it has listed, each once: those that see one of the changed ones."""
    own: Diagram = diagram[0]
    listed_count: cython.size_t = 0
    index: cython.size_t
    level: cython.int
    for index in range(count):
        centre: uint32_t = changed[index]
        for level in range(cell_count):
            place: uint32_t = centre - own.offsets[level]
            listed[listed_count] = place
            listed_count += 1 - sites[place].is_listed
            sites[place].is_listed = True
    return listed_count


def _look_up(
    diagram: cython.pointer[Diagram],
    cell_count: cython.int,
    sites: cython.pointer[Site],
    turn: cython.int,
    listed: cython.pointer[uint32_t],
    count: cython.size_t,
    changed: cython.pointer[uint32_t],
) -> cython.size_t:
    """How many of the listed cells have changed, in the generation after one of this parity."""
    own: Diagram = diagram[0]
    changed_count: cython.size_t = 0
    index: cython.size_t
    for index in range(count):
        site: cython.pointer[Site] = sites + listed[index]
        state: uint8_t = walk(cython.address(own), cell_count, site.states + turn, cython.sizeof(Site))
        changed[changed_count] = listed[index]
        changed_count += state != site.states[1 - turn]
        site.states[1 - turn], site.is_listed = state, False
    return changed_count
