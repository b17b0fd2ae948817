"""Proving that a sheet has settled.

It has if its cells fall into clusters that each repeat when left alone, and no two of those ever come within
reach of each other. Each group starts as a cluster. Two of one velocity that come within reach are made one.
"""

from collections.abc import Callable

import cython
from cython.cimports.hashlife.core.ash.groups import Groups, LiveCell
from cython.cimports.hashlife.core.ash.proof import MAX_SHAPE_CELLS, PASSING, SETTLED, UNKNOWN_SHAPE, Cluster
from cython.cimports.hashlife.core.ash.shapes import Place, Repeater, come_within_reach, moves_with
from cython.cimports.hashlife.core.buffer import Buffer
from cython.cimports.hashlife.core.tiles.layout import Sheet
from cython.cimports.libc.string import memcpy

from hashlife.core import Cell

Learn = Callable[[tuple[Cell, ...]], "Repeater | None"]
"""What a shape does, given its cells in order with the first at (0, 0). None if it is not seen to repeat."""

MAX_SHAPES = 2**15


class Proof:
    """The shapes that have been learnt, and the `repeaters` of the clusters in the last attempt."""

    def __init__(self, learn: Learn) -> None:
        self._learn, self._groups, self._cells, self._clusters = learn, Groups(), Buffer(), Buffer()
        self._shapes: dict[bytes, Repeater | None] = {}
        self.repeaters: list[Repeater] = []

    def attempt(self, sheet: Sheet, may_learn: cython.bint) -> cython.int:
        """SETTLED, or why the sheet could not be proved so."""
        self._groups.begin(sheet)
        self._cells.size = self._clusters.size = 0
        self.repeaters.clear()
        outcome: cython.int = SETTLED
        cluster = cython.declare(Cluster)
        while outcome == SETTLED:
            cluster.first = self._cells.size // cython.sizeof(LiveCell)
            cluster.count = self._groups.take_next(self._cells)
            if not cluster.count:
                break
            outcome = self._add(cluster, may_learn)
        return outcome

    def _add(self, cluster: Cluster, may_learn: cython.bint) -> cython.int:
        """SETTLED if the clusters still never meet, now that this one is among them."""
        repeater: Repeater = self._look_up(cython.address(cluster), may_learn)
        if repeater is None:
            return UNKNOWN_SHAPE
        clusters = cython.cast(cython.pointer[Cluster], self._clusters.start)
        index: cython.Py_ssize_t
        for index in range(len(self.repeaters)):
            other: Cluster = clusters[index]
            offset: Place = Place(other.place.x - cluster.place.x, other.place.y - cluster.place.y)
            if come_within_reach(repeater, cython.cast(Repeater, self.repeaters[index]), offset):
                if not moves_with(repeater, self.repeaters[index]):
                    return PASSING
                self._remove(index)
                return self._add(self._joined(cluster, other), may_learn)
        cython.cast(cython.pointer[Cluster], self._clusters.extend(cython.sizeof(Cluster)))[0] = cluster
        self.repeaters.append(repeater)
        return SETTLED

    def _look_up(self, cluster: cython.pointer[Cluster], may_learn: cython.bint) -> Repeater:
        """What a cluster does, or None. Its cells are sorted, and its place is set."""
        if cluster.count > MAX_SHAPE_CELLS:
            return None
        cells = cython.cast(cython.pointer[LiveCell], self._cells.start) + cluster.first
        _sort(cells, cluster.count)
        cluster.place = Place(cells.x, cells.y)
        shape = cython.declare(LiveCell[MAX_SHAPE_CELLS])
        index: cython.size_t
        for index in range(cluster.count):
            shape[index] = LiveCell(cells[index].x - cells.x, cells[index].y - cells.y, cells[index].state)
        key: bytes = cython.cast(cython.p_char, shape)[: cluster.count * cython.sizeof(LiveCell)]
        repeater = self._shapes.get(key)
        if repeater is None and may_learn and key not in self._shapes:
            if len(self._shapes) == MAX_SHAPES:
                self._shapes.clear()
            listed = [(shape[index].x, shape[index].y, shape[index].state) for index in range(cluster.count)]
            repeater = self._shapes[key] = self._learn(tuple(listed))
        return repeater

    def _joined(self, one: Cluster, other: Cluster) -> Cluster:
        """A cluster with copies of the cells of both."""
        size: cython.size_t = cython.sizeof(LiveCell)
        both: Cluster = one
        both.first, both.count = self._cells.size // size, one.count + other.count
        copies: cython.p_char = cython.cast(cython.p_char, self._cells.extend(both.count * size))
        memcpy(copies, self._cells.start + one.first * size, one.count * size)
        memcpy(copies + one.count * size, self._cells.start + other.first * size, other.count * size)
        return both

    def _remove(self, index: cython.Py_ssize_t) -> cython.void:
        clusters = cython.cast(cython.pointer[Cluster], self._clusters.start)
        last: cython.Py_ssize_t = len(self.repeaters) - 1
        clusters[index], self.repeaters[index] = clusters[last], self.repeaters[last]
        self._clusters.size -= cython.sizeof(Cluster)
        self.repeaters.pop()


def _sort(cells: cython.pointer[LiveCell], count: cython.size_t) -> cython.void:
    """Sort by x and then y, by insertion, since nearly all shapes have under a dozen cells."""
    index: cython.size_t
    for index in range(1, count):
        cell: LiveCell = cells[index]
        place: cython.size_t = index
        while place and _comes_before(cell, cells[place - 1]):
            cells[place] = cells[place - 1]
            place -= 1
        cells[place] = cell


def _comes_before(one: LiveCell, other: LiveCell) -> cython.bint:
    return one.x < other.x or (one.x == other.x and one.y < other.y)
