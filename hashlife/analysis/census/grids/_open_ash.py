"""Ash that has so much room on its grid that it does what it would on the plane.

The proof is arithmetic, so it takes no longer on a larger grid.
"""

import math
from collections.abc import Callable, Iterator
from itertools import combinations

from hashlife._bridge import phase_of
from hashlife.analysis.census._ash import PlaneAsh, plane_ash
from hashlife.analysis.census._meetings import heading
from hashlife.analysis.census._orbits import REACH, Cluster, PhasedRule, Velocity
from hashlife.analysis.census._parts import Placed
from hashlife.analysis.census.grids._laps import grid_of
from hashlife.analysis.census.grids._surface import unfoldings, wrapped
from hashlife.core import Cell
from hashlife.pattern import Pattern
from hashlife.rules import Grid, unbounded

_Bounds = tuple[int, int]  # the least and the greatest


class OpenAsh:
    """Ash of the plane, put on a grid."""

    def __init__(self, ash: PlaneAsh, grid: Grid) -> None:
        self._ash, self._grid = ash, grid
        self.population, self.last_meeting = ash.population, ash.last_meeting

    def cells(self, time: int) -> set[Cell]:
        return set(wrapped(self._ash.cells(time), self._grid))

    def objects(self, time: int) -> Iterator[Placed]:
        for code, cells, left, top in self._ash.objects(time):
            yield Placed(code, wrapped(((left + x, top + y, s) for x, y, s in cells), self._grid), 0, 0)


def open_ash(
    pattern: Pattern, windows: list[int], check: Callable[[], None], *, joining: bool
) -> OpenAsh | None:
    """The pattern as ash, if no object comes to an edge, or on a torus comes round to meet another."""
    grid, cells = grid_of(pattern), list(pattern.states())
    if cells:
        cells = next(unfoldings(cells, grid)) if grid.kind == "torus" else cells
        xs, ys, _ = zip(*cells, strict=True)
        if not _fits((min(xs), max(xs)), (min(ys), max(ys)), grid):  # which spares a long look at a full grid
            return None
    phased = PhasedRule(unbounded(pattern.rule), phase_of(pattern))
    ash = plane_ash(sorted(cells), phased, windows, check, joining=joining)
    if ash is None:
        return None
    fleets: dict[Velocity, list[Cluster]] = {}
    for cluster in ash.clusters:
        fleets.setdefault(cluster.orbit.velocity, []).append(cluster)
    if not all(_fits(_bounds(fleet, 1, 0), _bounds(fleet, 0, 1), grid) for fleet in fleets.values()):
        return None
    if grid.kind == "torus":
        stays_clear = _keep_to_their_lanes(fleets, grid, check)
    else:
        stays_clear = not any((right and grid.width) or (down and grid.height) for _, right, down in fleets)
    return OpenAsh(ash, grid) if stays_clear else None


def _fits(columns: _Bounds, rows: _Bounds, grid: Grid) -> bool:
    """Whether a box is clear of the edges, or on a torus is out of its own reach."""
    (left, right), (top, bottom) = columns, rows
    if grid.kind != "torus":
        return (left - 1, top - 1) in grid and (right + 1, bottom + 1) in grid
    sizes = (right - left, grid.width), (bottom - top, grid.height)
    return all(size + REACH < side for size, side in sizes if side)


def _keep_to_their_lanes(
    fleets: dict[Velocity, list[Cluster]], torus: Grid, check: Callable[[], None]
) -> bool:
    """Whether no cluster comes within reach of one of another velocity, on a plane covered with copies."""
    for one, other in combinations(fleets, 2):
        right, down = heading(one, other)
        reach = REACH * (abs(right) + abs(down))
        # The copies of a lane are this many lines apart. It is 0 along a tube, if a lane is its own copy.
        spacing = math.gcd(
            torus.width * down + torus.shift_y * right, torus.shift_x * down + torus.height * right
        )
        lanes = {_bounds([cluster], down, -right) for cluster in fleets[other]}
        for first, last in {_bounds([cluster], down, -right) for cluster in fleets[one]}:
            check()
            if any(_has_multiple(low - last - reach, high - first + reach, spacing) for low, high in lanes):
                return False
    return True


def _bounds(fleet: list[Cluster], a: int, b: int) -> _Bounds:
    """Bounds on ax + by for the cells of clusters of one velocity, as seen from a point that glides along."""
    lines = [a * x + b * y + line for orbit, x, y in fleet for line in orbit.lines(a, b)]
    return min(lines), max(lines)


def _has_multiple(low: int, high: int, number: int) -> bool:
    return low <= (high // number * number if number else 0) <= high
