"""Step a list of cells, and keep track of which of the first cells each later one comes from.

A tree shares equal squares, so it cannot tell one block from another. Here every cell carries a label. Each
of the first cells has its own, which is its place in the list, and labels are merged where cells meet.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable

import cython
from cython.cimports.hashlife.core.buffer import Buffer
from cython.cimports.hashlife.core.objects.lineage import CENTRE, DYING, LabelledCell, Site
from cython.cimports.hashlife.core.platform import trailing_zeros
from cython.cimports.libc.stdint import int32_t, int64_t, uint64_t
from cython.cimports.libc.string import memset

from hashlife.core import Cell
from hashlife.rules import TableLogic

Contact = tuple[int, tuple[tuple[int, int], ...]]


class Lineage:
    """Cells with their labels, whose coordinates must stay within 32 bits.

    Steps apply the two tables in turn.
    """

    def __init__(self, cells: Iterable[Cell], logic: TableLogic) -> None:
        self._cells, self._sites, self._slots, self._parents = Buffer(), Buffer(), Buffer(), Buffer()
        self._tables, self._states = logic.tables, logic.states
        self._images = None
        self.contacts: set[Contact] = set()
        for x, y, state in cells:
            cython.cast(cython.pointer[int32_t], self._parents.extend(4))[0] = self.population
            self._add(x, y, state, self.population)

    def confine(
        self, limits: tuple[int, int, int, int], images: Callable[[int, int], Iterable[tuple[int, int]]]
    ) -> None:
        """Keep to a grid with these first and last columns and rows: left, top, right and bottom.

        `images` gives the places just outside it at which a cell on its edge is also seen.
        """
        self._left, self._top, self._right, self._bottom = limits
        self._images = images

    def cells(self) -> list[Cell]:
        cells = cython.cast(cython.pointer[LabelledCell], self._cells.start)
        return [(cells[index].x, cells[index].y, cells[index].state) for index in range(self.population)]

    def labels(self) -> list[int]:
        """The label of each of `cells`."""
        cells = cython.cast(cython.pointer[LabelledCell], self._cells.start)
        return [self._root(cells[index].label) for index in range(self.population)]

    def first_labels(self) -> list[int]:
        """The label that each of the first cells has now, after the merging so far."""
        return [self._root(index) for index in range(self._parents.size // 4)]

    def merge(self, first: int32_t, second: int32_t) -> cython.void:
        """Make two labels one."""
        first, second = self._root(first), self._root(second)
        cython.cast(cython.pointer[int32_t], self._parents.start)[max(first, second)] = min(first, second)

    def moves_of(self, part: Lineage, reach: int32_t) -> list[tuple[int, int]]:
        """Each move, of at most `reach` along each axis, that lays all the part's cells on cells of this."""
        cells = cython.cast(cython.pointer[LabelledCell], self._cells.start)
        wanted = cython.cast(cython.pointer[LabelledCell], part._cells.start)
        index: cython.Py_ssize_t
        other: cython.Py_ssize_t
        moves = []
        self._find_sites()
        for index in range(self.population):
            right: int64_t = cython.cast(int64_t, cells[index].x) - wanted.x
            down: int64_t = cython.cast(int64_t, cells[index].y) - wanted.y
            if -reach <= right <= reach and -reach <= down <= reach:
                for other in range(part.population):
                    if self._state_at(wanted[other].x + right, wanted[other].y + down) != wanted[other].state:
                        break
                else:
                    moves.append((right, down))
        return moves

    def step(self, touching: cython.int = 0) -> None:
        """Advance a generation. Labels are merged if they share any neighbourhood.

        Given `touching`, the bits of the neighbours that matter to the rule, they are merged only round a
        cell that is or becomes live. Any other neighbourhood that they share goes in `contacts`, as the
        number of the table and a (label, bits) for each cell in it.
        """
        table: cython.p_const_uchar = cython.cast(bytes, self._tables[self._turn])
        index: cython.size_t
        self._find_sites()
        self._cells.size = self.population = 0
        self._has_sites = False
        for index in range(self._sites.size // cython.sizeof(Site)):
            site: cython.pointer[Site] = cython.cast(cython.pointer[Site], self._sites.start) + index
            state: int32_t = 0
            if site.state <= 1 and table[site.neighbourhood]:
                state = 1
            elif site.state:
                state = (site.state + 1) % self._states
            present: cython.int = site.neighbourhood | (site.state > 1) << CENTRE
            if touching:
                present &= touching | 1 << CENTRE
                if site.state != 1 and state != 1:
                    self._note_contact(site, present)
                    present &= 1 << CENTRE
            label: int32_t = self._merge_at(site, present)
            if state:
                self._add(site.x, site.y, state, label)
        self._turn ^= 1

    def _add(self, x: int32_t, y: int32_t, state: int32_t, label: int32_t) -> cython.int:
        cell = cython.cast(cython.pointer[LabelledCell], self._cells.extend(cython.sizeof(LabelledCell)))
        cell.x, cell.y, cell.state, cell.label = x, y, state, label
        self.population += 1
        return 0

    def _find_sites(self) -> cython.int:
        """Find every site. Room is made for them all first."""
        index: cython.Py_ssize_t
        bit: cython.int
        if self._has_sites:
            return 0
        # A cell has nine sites, or a few more in a corner at which joins meet.
        room: cython.Py_ssize_t = self.population + (0 if self._images is None else 4)
        self._slot_bits = 4
        while cython.cast(cython.Py_ssize_t, 1) << self._slot_bits < 12 * room:
            self._slot_bits += 1
        size: cython.size_t = cython.cast(cython.size_t, 4) << self._slot_bits
        self._slots.size = self._sites.size = 0
        memset(self._slots.extend(size), 0, size)
        self._sites.extend((9 * room + 1) * cython.sizeof(Site))
        self._sites.size = 0
        for index in range(self.population):
            cell: LabelledCell = cython.cast(cython.pointer[LabelledCell], self._cells.start)[index]
            site: cython.pointer[Site] = self._site(cell.x, cell.y)
            site.state, site.labels[CENTRE] = cell.state, cell.label
            if cell.state == 1 and self._images is not None:
                self._show_on_grid(cell.x, cell.y, cell.label)
                if cell.x in (self._left, self._right) or cell.y in (self._top, self._bottom):
                    for x, y in self._images(cell.x, cell.y):
                        self._show_on_grid(x, y, cell.label)
            elif cell.state == 1:
                for bit in range(9):
                    site = self._site(cell.x + bit % 3 - 1, cell.y + bit // 3 - 1)
                    site.neighbourhood |= 1 << bit
                    site.labels[bit] = cell.label
        self._has_sites = True
        return 0

    def _show_on_grid(self, x: int32_t, y: int32_t, label: int32_t) -> cython.int:
        """Show a live cell at (x, y), which may be just outside the grid, to its neighbours inside."""
        bit: cython.int
        for bit in range(9):
            column: int32_t = x + bit % 3 - 1
            row: int32_t = y + bit // 3 - 1
            if self._left <= column <= self._right and self._top <= row <= self._bottom:
                site: cython.pointer[Site] = self._site(column, row)
                site.neighbourhood |= 1 << bit
                site.labels[bit] = label
        return 0

    def _slot(self, x: int32_t, y: int32_t) -> cython.pointer[int32_t]:
        """The slot for the site at (x, y), by open addressing.

        It holds the site's number, counted from 1, or 0 if there is no such site.
        """
        slots = cython.cast(cython.pointer[int32_t], self._slots.start)
        sites = cython.cast(cython.pointer[Site], self._sites.start)
        across: uint64_t = 0x9E3779B97F4A7C15
        down: uint64_t = 0xC2B2AE3D27D4EB4F
        slot: uint64_t = (across * x + down * y) >> (64 - self._slot_bits)
        while slots[slot] and (sites[slots[slot] - 1].x != x or sites[slots[slot] - 1].y != y):
            slot = (slot + 1) & (self._slots.size // 4 - 1)
        return slots + slot

    def _site(self, x: int32_t, y: int32_t) -> cython.pointer[Site]:
        """The site at (x, y), which is added if it is new."""
        sites = cython.cast(cython.pointer[Site], self._sites.start)
        slot: cython.pointer[int32_t] = self._slot(x, y)
        if slot[0]:
            return sites + slot[0] - 1
        site = cython.cast(cython.pointer[Site], self._sites.start + self._sites.size)
        self._sites.size += cython.sizeof(Site)
        slot[0] = self._sites.size // cython.sizeof(Site)
        site.x, site.y, site.state, site.neighbourhood = x, y, 0, 0
        return site

    def _state_at(self, x: int32_t, y: int32_t) -> int32_t:
        number: int32_t = self._slot(x, y)[0]
        return cython.cast(cython.pointer[Site], self._sites.start)[number - 1].state if number else 0

    def _root(self, label: int32_t) -> int32_t:
        parents = cython.cast(cython.pointer[int32_t], self._parents.start)
        while parents[label] != label:
            parents[label] = parents[parents[label]]
            label = parents[label]
        return label

    def _merge_at(self, site: cython.pointer[Site], present: cython.int) -> int32_t:
        """The one label that the `present` cells of a site have, once they are merged; or -1."""
        label: int32_t = -1
        while present:
            other: int32_t = site.labels[trailing_zeros(present)]
            present &= present - 1
            if label < 0:
                label = other
            elif other != label:
                self.merge(label, other)
        return label

    def _note_contact(self, site: cython.pointer[Site], present: cython.int) -> cython.int:
        bit: cython.int
        first: int32_t = self._root(site.labels[trailing_zeros(present)]) if present else 0
        shared: cython.bint = False
        for bit in range(9):
            shared |= present >> bit & 1 and self._root(site.labels[bit]) != first
        if shared:
            shares = [
                (self._root(site.labels[bit]), DYING if bit == CENTRE else 1 << bit)
                for bit in range(9)
                if present >> bit & 1
            ]
            self.contacts.add((self._turn, tuple(shares)))
        return 0
