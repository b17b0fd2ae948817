"""Ash that is proved by running it until it is back as it was, whatever it does at the edges meanwhile.

On a finite grid the whole pattern comes back. A tube is cut across into *sections*, each of which comes back
somewhere along it, and none of which gains on the next.
"""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from hashlife.analysis._effort import Effort
from hashlife.analysis._geometry import box_of, union
from hashlife.analysis.census._budget import Budget
from hashlife.analysis.census._orbits import REACH
from hashlife.analysis.census._parts import Placed
from hashlife.analysis.census.grids._laps import Lap, find_lap, grid_of
from hashlife.analysis.census.grids._objects import objects_in_lap
from hashlife.core import Cell
from hashlife.pattern import Pattern


class SectionedAsh:
    """Sections in order along the tube, and the objects in them."""

    def __init__(self, sections: list[Lap], objects: list[tuple[str, Lap]], effort: Effort) -> None:
        self._sections, self._objects, self._effort = sections, objects, effort

    def population(self, time: int) -> int:
        return sum(section.at(time).population for section in self._sections)

    def cells(self, time: int) -> set[Cell]:
        return {cell for section in self._sections for cell in section.at(time).states()}

    def objects(self, time: int) -> Iterator[Placed]:
        return (Placed(code, list(lap.at(time).states()), 0, 0) for code, lap in self._objects)

    def last_meeting(self, since: int) -> int | None:
        closings = (
            math.floor((REACH - _gap(one, other)) / (other.speed - one.speed))
            for one, other in pairwise(self._sections)
            if other.speed != one.speed
        )
        times = range(min(-1, max(closings, default=since - 1)), since - 1, -1)
        return next(filter(self._interfere, times), None)

    def _interfere(self, time: int) -> bool:
        now, then = (union(section.at(each) for section in self._sections) for each in (time, time + 1))
        return now.population != self.population(time) or self._effort.advance(now, 1) != then


def sectioned_ash(
    pattern: Pattern, age: int, longest_lap: int, budget: Budget, effort: Effort
) -> SectionedAsh | None:
    """The pattern as ash, if each section is back within `longest_lap` generations."""
    sections: list[Lap] = []
    for piece in _cut(pattern, 2 * REACH + age // 16):  # ships of unlike speeds part ever further
        lap = find_lap(piece, longest_lap, budget, effort)
        if lap is None or (sections and (lap.speed < sections[-1].speed or _gap(sections[-1], lap) <= REACH)):
            return None
        sections.append(lap)
    objects = []
    for section in sections:
        found = objects_in_lap(section, budget.max_period, effort)
        if found is None:
            return None
        objects += found
    return SectionedAsh(sections, objects, effort)


def _cut(pattern: Pattern, gap: int) -> list[Pattern]:
    """The pattern in pieces, in order, cut across any unlimited axis wherever it has so wide a gap."""
    grid = grid_of(pattern)
    if not pattern or (grid.width and grid.height):
        return [pattern] if pattern else []
    box = box_of(pattern)
    lines = sorted({y if grid.width else x for x, y in pattern.cells()})
    starts = [lines[0], *(line for before, line in pairwise(lines) if line - before > gap), lines[-1] + 1]
    if grid.width:
        return [pattern.crop((box.x, top, box.width, end - top)) for top, end in pairwise(starts)]
    return [pattern.crop((left, box.y, end - left, box.height)) for left, end in pairwise(starts)]


def _gap(one: Lap, next_one: Lap) -> Fraction:
    """How far apart the bounds of two sections are at time 0."""
    return next_one.bounds[0] - one.bounds[1]
