"""Proving that a pattern has settled, a part at a time.

The period of the whole is the least common multiple of its parts' periods, which may be too long to run. But
places that are not within reach of each other in any generation of a window evolve as if each were alone. If
each part recurs within that window, those at rest are therefore apart for ever.
"""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import reduce
from itertools import combinations
from math import lcm
from operator import or_
from typing import NamedTuple

from hashlife._bridge import tree_of, with_tree
from hashlife._support.rect import Rect
from hashlife.analysis._effort import Effort
from hashlife.analysis._geometry import Vector, box_of, grown, times
from hashlife.analysis.identify._findings import Body, Velocity
from hashlife.analysis.identify._recurrence import move_between
from hashlife.core.tree.combining import combine
from hashlife.pattern import Pattern
from hashlife.rules import Rule, transition_of

SIDES = ((0, 1), (0, -1), (1, 1), (1, -1))  # an axis, and a way along it


class Course(NamedTuple):
    """A box that glides at a velocity, and always holds some cells and their neighbourhoods."""

    box: Rect
    velocity: Velocity

    def speed(self, axis: int, sign: int) -> Fraction:
        return sign * self.velocity[axis]

    def span(self, axis: int, sign: int) -> tuple[int, int]:
        """Where its back and its front are now, measured along that way."""
        box = self.box
        low, high = (box.y, box.y + box.height) if axis else (box.x, box.x + box.width)
        return (low, high) if sign > 0 else (-high, -low)

    def leads(self, other: "Course", axis: int, sign: int) -> bool:
        """Whether it is wholly ahead of the other along that way, and will stay so."""
        is_ahead = self.span(axis, sign)[0] >= other.span(axis, sign)[1]
        return is_ahead and self.speed(axis, sign) >= other.speed(axis, sign)


def with_trace(trace: Pattern, later: Pattern) -> Pattern:
    """The places that have had a cell, with those of one more generation. Unlike `|`, it mixes phases."""
    return with_tree(trace, combine(tree_of(trace), "|", tree_of(later)))


def separate_bodies(
    start: Pattern, trace: Pattern, window: int, effort: Effort
) -> dict[Course, list[Body]] | None:
    """The bodies of a pattern on the open plane by their courses, if they are proved never to meet.

    `trace` has the places of all its cells in the next `window` generations.
    """
    by_velocity: dict[Velocity, list[Body]] = defaultdict(list)
    regions = trace.components(2 * transition_of(start.rule).range)
    # The largest is the likeliest not to recur.
    for region in sorted(regions, key=lambda region: -region.population):
        if (part := _recurring(start & region, window, effort)) is None:
            return None
        by_velocity[part.velocity].append(part)
    courses = {_course_of(parts, start.rule): parts for parts in by_velocity.values()}
    if not all(any(one.leads(other, *side) for side in SIDES) for one, other in combinations(courses, 2)):
        return None
    bodies = {}
    for course, parts in courses.items():
        if any(course.velocity):
            # Spaceships of different periods may touch only when their phases have drifted far apart.
            fleet = _joined(parts, lcm(*(part.lap for part in parts)))
            if move_between(fleet.cells, effort.advance(fleet.cells, fleet.lap)) != fleet.move:
                return None
            bodies[course] = [fleet]
        else:
            laps = sorted({part.lap for part in parts})
            bodies[course] = [_joined([part for part in parts if part.lap == lap], lap) for lap in laps]
    return bodies


def _recurring(start: Pattern, window: int, effort: Effort) -> Body | None:
    now = start
    for period in range(1, window + 1):
        now = effort.advance(now, 1)
        if (move := move_between(start, now)) is not None:
            return Body(start, period, move)
    return None


def _joined(parts: list[Body], lap: int) -> Body:
    """The parts, which have one velocity, as a body with a multiple of all their laps."""
    move: Vector = times(parts[0].move, lap // parts[0].lap)
    return Body(reduce(or_, (part.cells for part in parts)), lap, move)


def _course_of(parts: list[Body], rule: Rule) -> Course:
    # Within a period a part strays no further than light goes, and the box glides on by no more than that.
    light_speed = transition_of(rule).range
    boxes = (grown(box_of(part.cells), light_speed * (2 * part.lap + 1)) for part in parts)
    return Course(_round(boxes), parts[0].velocity)


def _round(boxes: Iterable[Rect]) -> Rect:
    edges = [(box.x, box.y, box.x + box.width, box.y + box.height) for box in boxes]
    lefts, tops, rights, bottoms = zip(*edges, strict=True)
    return Rect(min(lefts), min(tops), max(rights) - min(lefts), max(bottoms) - min(tops))
