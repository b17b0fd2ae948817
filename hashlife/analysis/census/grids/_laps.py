"""Laps: the time in which a pattern on a grid is back as it was, though perhaps further along a tube."""

import math
from fractions import Fraction
from functools import cached_property

import attrs

from hashlife.analysis._effort import Effort
from hashlife.analysis._geometry import Vector, box_of
from hashlife.analysis.census._budget import Budget
from hashlife.pattern import Pattern
from hashlife.rules import Grid

_MOST_GROWTH = 4


@attrs.frozen(eq=False)
class Lap:
    """A pattern at time 0 that is back after `period` generations, `move` cells further along any tube."""

    start: Pattern
    period: int
    move: int
    effort: Effort

    @property
    def speed(self) -> Fraction:
        return Fraction(self.move, self.period)

    def at(self, time: int) -> Pattern:
        """The pattern at a time; for a negative one, as it would have been."""
        laps, rest = divmod(time, self.period)
        return slid(self.effort.advance(self.start, rest), laps * self.move)

    @cached_property
    def bounds(self) -> tuple[Fraction, Fraction]:
        """The ends, at time 0, of a stretch of tube that glides along at its speed and holds it."""
        ends, pattern = [], self.start
        for time in range(self.period):
            ends += [end - self.speed * time for end in extent(pattern)]
            pattern = self.effort.advance(pattern, 1)
        return min(ends), max(ends)


def find_lap(start: Pattern, longest: int, budget: Budget, effort: Effort) -> Lap | None:
    """The shortest lap, if it takes at most `longest` generations, or a few more.

    The first few generations are kept, and then the run goes on in strides of that many. Some stride ends at
    one of those kept, so only twice the square root of the period are looked at. On a tube, a pattern that
    goes on growing after all of its objects should have repeated is given up.
    """
    stride = 1 << math.isqrt(longest).bit_length()
    times: dict[Pattern, int] = {}
    grid, pattern, time, peak = grid_of(start), start, 0, 0
    while time <= longest + stride and 0 < pattern.population <= budget.max_population:
        if time <= max(stride, budget.max_period) or (grid.width and grid.height):
            peak = max(peak, pattern.population)
        elif pattern.population > _MOST_GROWTH * peak:
            return None
        key = slid(pattern, -extent(pattern)[0])
        if key in times:
            period = time - times[key]
            later = effort.advance(start, period)
            move = extent(later)[0] - extent(start)[0]
            return Lap(start, period, move, effort) if later == slid(start, move) else None
        if time < stride:
            times[key] = time
        step = 1 if time < stride else stride
        pattern, time = effort.advance(pattern, step), time + step
    return None


def extent(pattern: Pattern) -> tuple[int, int]:
    """The first and last lines that it has along a tube, or (0, 0) on a finite grid."""
    box, (across, down) = box_of(pattern), along(grid_of(pattern), 1)
    return across * box.x + down * box.y, across * (box.x + box.width - 1) + down * (box.y + box.height - 1)


def slid(pattern: Pattern, distance: int) -> Pattern:
    """The pattern moved along its tube."""
    return pattern.shift(*along(grid_of(pattern), distance)) if distance else pattern


def along(grid: Grid, distance: int) -> Vector:
    """A move along the grid's unlimited axis. It is no move if there is none."""
    return 0 if grid.width else distance, 0 if grid.height else distance


def grid_of(pattern: Pattern) -> Grid:
    assert pattern.rule.grid is not None
    return pattern.rule.grid
