"""Cut a pattern into clusters that each repeat when left alone."""

import functools
import itertools
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import attrs

from hashlife._support.errors import LimitError
from hashlife.core import Cell
from hashlife.core.objects.lineage import Lineage
from hashlife.rules import Rule, TableLogic, phase_at, transition_of

Shape = tuple[Cell, ...]
"""Cells in sorted order, with the first at (0, 0)."""

_LINEAGE_REACH = 2**30
_MAX_CACHED_CELLS = 128
_MAX_CACHED_WINDOW = 32


class PhasedRule(NamedTuple):
    """A rule that has logic, as it acts from a generation at which its background is in this phase."""

    rule: Rule
    phase: int

    @property
    def logic(self) -> TableLogic:
        logic = transition_of(self.rule).logic(self.phase)
        assert logic is not None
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

    @property
    def period(self) -> int:
        return len(self.phases)

    @functools.cached_property
    def spans(self) -> tuple[tuple[int, int], ...]:
        """For x and for y, the least and greatest of period * coordinate - displacement * time.

        That is a box which glides along at the orbit's velocity and always holds it.
        """
        spans = []
        for axis, displacement in enumerate((self.dx, self.dy)):
            places = [
                self.period * extreme(cell[axis] for cell in phase) - displacement * time
                for time, phase in enumerate(self.phases)
                for extreme in (min, max)
            ]
            spans.append((min(places), max(places)))
        return tuple(spans)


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


def find_clusters(
    cells: list[Cell], phased: PhasedRule, window: int, check: Callable[[], None]
) -> list[Cluster] | None:
    """Clusters that share no neighbourhood for `window` generations, if each repeats within that time.

    `check` is called now and then, and may raise.
    """
    first_cells = with_narrow_gaps(cells, window)
    lineage = phased.lineage(first_cells)
    for _ in range(window):
        check()
        lineage.step()
        if _has_exploded(lineage, len(cells)):
            return None
    if set(lineage.first_labels()) != set(lineage.labels()):
        # A label has died out. If it was a spark, then the cluster that makes it had it a window ago.
        later = _repeating(grouped(lineage.cells(), lineage.labels()), phased.after(window), window, check)
        if later is None:
            return None
        numbers = {cell: number for number, cell in enumerate(first_cells)}
        for cluster in later:
            members = [numbers[cell] for cell in cluster.cells(-window) if cell in numbers]
            for member in members:
                lineage.merge(members[0], member)
    return _repeating(grouped(cells, lineage.first_labels()), phased, window, check)


def _repeating(
    groups: Iterable[list[Cell]], phased: PhasedRule, window: int, check: Callable[[], None]
) -> list[Cluster] | None:
    clusters = []
    for group in sorted(groups, key=len, reverse=True):  # the largest is the likeliest to be still active
        group.sort()
        shape = shape_of(group)
        if len(shape) <= _MAX_CACHED_CELLS and window <= _MAX_CACHED_WINDOW:
            orbit = _cached_orbit(shape, phased, window)
        else:
            orbit = find_orbit(shape, phased, window, check)
        if orbit is None:
            return None
        clusters.append(Cluster(orbit, group[0][0], group[0][1]))
    return clusters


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


_cached_orbit = functools.lru_cache(maxsize=2048)(find_orbit)


def shape_of(cells: Sequence[Cell]) -> Shape:
    left, top, _ = cells[0]
    return tuple([(x - left, y - top, state) for x, y, state in cells])


def grouped(cells: Iterable[Cell], labels: Iterable[int]) -> Iterable[list[Cell]]:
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


def _has_exploded(lineage: Lineage, first_population: int) -> bool:
    """Whether it is not worth following. Giving up can only put off an answer, never change it."""
    return bool(lineage.population > 8 * first_population + 2048)


def _phases(shape: Shape, phased: PhasedRule, period: int) -> list[list[Cell]]:
    lineage, phases = phased.lineage(shape), [list(shape)]
    for _ in range(period - 1):
        lineage.step()
        phases.append(lineage.cells())
    return phases
