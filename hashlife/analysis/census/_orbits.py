"""Orbits, which are the phases of a shape that repeats when left alone, and clusters, which have a place."""

import functools
import itertools
import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import attrs

from hashlife._support.errors import LimitError
from hashlife.analysis._geometry import Vector
from hashlife.core import Cell
from hashlife.core.objects.lineage import Lineage
from hashlife.rules import Rule, TableLogic, phase_at, transition_of

Shape = tuple[Cell, ...]
"""Cells in sorted order, with the first at (0, 0)."""

Velocity = tuple[int, int, int]
"""Generations, and the move in them, in lowest terms."""

REACH = 2  # cells further apart than this share no neighbourhood

_LINEAGE_REACH = 2**30


class PhasedRule(NamedTuple):
    """A rule whose logic is tables, as it acts from a generation at which its background is in this phase."""

    rule: Rule
    phase: int

    @property
    def logic(self) -> TableLogic:
        logic = transition_of(self.rule).logic(self.phase)
        assert isinstance(logic, TableLogic)
        return logic

    def after(self, generations: int) -> "PhasedRule":
        phase = phase_at(self.rule, self.phase + generations)
        return self if phase == self.phase else PhasedRule(self.rule, phase)

    def lineage(self, cells: Iterable[Cell]) -> Lineage:
        return Lineage(cells, self.logic)


@attrs.frozen(eq=False)
class Orbit:
    """The phases of a shape that comes back, moved by (dx, dy)."""

    phased: PhasedRule
    phases: list[list[Cell]]
    dx: int
    dy: int
    _lines: dict[Vector, tuple[int, int]] = attrs.field(factory=dict, init=False)

    @property
    def period(self) -> int:
        return len(self.phases)

    @property
    def moves(self) -> bool:
        return bool(self.dx or self.dy)

    @functools.cached_property
    def velocity(self) -> Velocity:
        common = math.gcd(self.period, self.dx, self.dy)
        return self.period // common, self.dx // common, self.dy // common

    @functools.cached_property
    def spans(self) -> tuple[tuple[int, int], ...]:
        """For x and for y, the least and greatest of period * coordinate - displacement * time.

        That is a box which glides along at the orbit's velocity and always holds it.
        """
        return self._span(1, 0), self._span(0, 1)

    def lines(self, a: int, b: int) -> tuple[int, int]:
        """Whole numbers that bound ax + by, for every cell as seen from a point that glides along."""
        if (a, b) not in self._lines:
            low, high = self._span(a, b)
            self._lines[a, b] = low // self.period, -(-high // self.period)
        return self._lines[a, b]

    def _span(self, a: int, b: int) -> tuple[int, int]:
        places = []
        for time, phase in enumerate(self.phases):
            lines, drift = [a * x + b * y for x, y, _ in phase], (a * self.dx + b * self.dy) * time
            places += [self.period * min(lines) - drift, self.period * max(lines) - drift]
        return min(places), max(places)

    @functools.cached_property
    def envelope(self) -> set[Vector]:
        """The cells that are in any phase."""
        return {(x, y) for phase in self.phases for x, y, _ in phase}

    @functools.cached_property
    def surroundings(self) -> set[Vector]:
        """The cells within reach of the envelope."""
        near = range(-REACH, REACH + 1)
        widened = {(x + right, y) for x, y in self.envelope for right in near}
        return {(x, y + down) for x, y in widened for down in near}


class Cluster(NamedTuple):
    """An orbit in its place. Time 0 is the generation at which it was found."""

    orbit: Orbit
    x: int
    y: int

    def cells(self, time: int) -> list[Cell]:
        """Its cells at a time, if left alone; for a negative time, where they would have been."""
        orbit = self.orbit
        laps, phase = divmod(time, len(orbit.phases))
        left, top = self.x + laps * orbit.dx, self.y + laps * orbit.dy
        return [(left + x, top + y, state) for x, y, state in orbit.phases[phase]]


def find_orbit(
    shape: Shape, phased: PhasedRule, window: int, check: Callable[[], None] | None = None
) -> Orbit | None:
    """The shape's orbit, or None unless it comes back within `window` generations."""
    lineage = phased.lineage(shape)
    for period in range(1, window + 1):
        if check:
            check()
        lineage.step()
        if not lineage.population:
            break
        if lineage.population == len(shape) and phased.after(period) == phased:
            cells = sorted(lineage.cells())
            if shape_of(cells) == shape:
                return Orbit(phased, _phases(shape, phased, period), cells[0][0], cells[0][1])
    return None


def shape_of(cells: Sequence[Cell]) -> Shape:
    """The shape of cells that are in sorted order."""
    left, top, _ = cells[0]
    return tuple([(x - left, y - top, state) for x, y, state in cells])


def grouped(cells: Iterable[Cell], labels: Iterable[int]) -> Iterable[list[Cell]]:
    """The cells that have each label, given the label of each cell."""
    groups: dict[int, list[Cell]] = {}
    for cell, label in zip(cells, labels, strict=True):
        groups.setdefault(label, []).append(cell)
    return groups.values()


def with_narrow_gaps(cells: list[Cell], generations: int) -> list[Cell]:
    """The cells with coordinates that suit a Lineage, by narrowing gaps that nothing can cross in time."""
    if all(abs(x) < _LINEAGE_REACH and abs(y) < _LINEAGE_REACH for x, y, _ in cells):
        return cells

    def narrowed(axis: int) -> dict[int, int]:
        old = sorted({cell[axis] for cell in cells})
        new = {old[0]: 0}
        for before, place in itertools.pairwise(old):
            new[place] = new[before] + min(place - before, 2 * generations + 3)
        if new[old[-1]] >= _LINEAGE_REACH:
            raise LimitError("the pattern has too many far-flung parts for a census with so long a period")
        return new

    columns, rows = narrowed(0), narrowed(1)
    return [(columns[x], rows[y], state) for x, y, state in cells]


def _phases(shape: Shape, phased: PhasedRule, period: int) -> list[list[Cell]]:
    lineage, phases = phased.lineage(shape), [list(shape)]
    for _ in range(period - 1):
        lineage.step()
        phases.append(lineage.cells())
    return phases
