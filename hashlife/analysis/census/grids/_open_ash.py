"""Ash that has so much room on its grid that it does what it would on the plane.

The proof is arithmetic, so it takes no longer on a larger grid.
"""

import math
from collections.abc import Callable, Iterator
from itertools import combinations, product

from hashlife._bridge import phase_of
from hashlife.analysis.census._ash import PlaneAsh, plane_ash
from hashlife.analysis.census._meetings import heading
from hashlife.analysis.census._orbits import REACH, Cluster, PhasedRule, Velocity
from hashlife.analysis.census._parts import Placed
from hashlife.analysis.census.grids._surface import unfoldings, wrapped
from hashlife.core import Cell
from hashlife.pattern import Pattern
from hashlife.rules import Grid, unbounded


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
    grid, cells = pattern.rule.grid, list(pattern.states())
    assert grid is not None
    if grid.kind == "torus" and cells:
        cells = next(unfoldings(cells, grid))
    phased = PhasedRule(unbounded(pattern.rule), phase_of(pattern))
    ash = plane_ash(sorted(cells), phased, windows, check, joining=joining)
    if ash is None:
        return None
    if grid.kind == "torus":
        has_room = _never_come_round(ash.clusters, grid, check)
    else:
        has_room = all(_keeps_off_edges(cluster, grid) for cluster in ash.clusters)
    return OpenAsh(ash, grid) if has_room else None


def _keeps_off_edges(cluster: Cluster, grid: Grid) -> bool:
    (left, right), (top, bottom) = _lines(cluster, 1, 0), _lines(cluster, 0, 1)
    is_leaving = (cluster.orbit.dx and grid.width) or (cluster.orbit.dy and grid.height)
    return not is_leaving and (left - 1, top - 1) in grid and (right + 1, bottom + 1) in grid


def _never_come_round(clusters: list[Cluster], torus: Grid, check: Callable[[], None]) -> bool:
    """Whether no cluster ever comes within reach of another's copy, on a plane covered with copies."""
    fleets: dict[Velocity, list[Cluster]] = {}
    for cluster in clusters:
        fleets.setdefault(cluster.orbit.velocity, []).append(cluster)
    for fleet, (axis, side) in product(fleets.values(), (((1, 0), torus.width), ((0, 1), torus.height))):
        lows, highs = zip(*(_lines(cluster, *axis) for cluster in fleet), strict=True)
        if side and max(highs) - min(lows) + REACH >= side:
            return False
    for one, other in combinations(fleets, 2):
        right, down = heading(one, other)
        reach = REACH * (abs(right) + abs(down))
        # The copies of a lane are this many lines apart. It is 0 along a tube, if a lane is its own copy.
        spacing = math.gcd(
            torus.width * down + torus.shift_y * right, torus.shift_x * down + torus.height * right
        )
        lanes = {_lines(cluster, down, -right) for cluster in fleets[other]}
        for first, last in {_lines(cluster, down, -right) for cluster in fleets[one]}:
            check()
            if any(_has_multiple(low - last - reach, high - first + reach, spacing) for low, high in lanes):
                return False
    return True


def _lines(cluster: Cluster, a: int, b: int) -> tuple[int, int]:
    """Bounds on ax + by for its cells, as seen from a point that glides along with it."""
    low, high = cluster.orbit.lines(a, b)
    line = a * cluster.x + b * cluster.y
    return line + low, line + high


def _has_multiple(low: int, high: int, number: int) -> bool:
    return low <= (high // number * number if number else 0) <= high
