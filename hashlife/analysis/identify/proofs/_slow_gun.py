"""Proving that a pattern is a gun from a single period, which is all that there is time for if that is long.

Suppose that a lap later the pattern is itself again, with some spaceships added in front. If those stay clear
of all that the pattern does in a lap, and of each other, then the next lap goes just as this one did, and so
on for ever. Boxes are enough to show that when the spaceships are far apart.
"""

from collections.abc import Callable
from fractions import Fraction
from itertools import combinations
from math import floor

from hashlife._bridge import phase_of
from hashlife.analysis._effort import Effort
from hashlife.analysis._geometry import box_of, differing, grown, union
from hashlife.analysis.identify._findings import Body, Source
from hashlife.analysis.identify.proofs._parts import SIDES, Course, courses_of, separate_bodies
from hashlife.analysis.recurrence._divisors import least_divisor
from hashlife.pattern import Pattern
from hashlife.rules import transition_of

_MAX_BOXES = 256  # in a period
_WINDOWS = (16, 128, 1024)  # for the spaceships' own periods
_AT_REST = (Fraction(0), Fraction(0))


def prove_slow_gun(path: list[Pattern], effort: Effort) -> Source | None:
    """The proof that a pattern on the open plane is a gun, if it has only gained spaceships along the path.

    The path has its generations at the start and the end of a lap, and any between that are at hand.
    """

    def at(age: int) -> Pattern:
        nearest = [each for each in path if each.generation <= start.generation + age][-1]
        return effort.advance(nearest, start.generation + age - nearest.generation)

    start, lap = path[0], path[-1].generation - path[0].generation
    if start.rule.grid is not None or not _has_only_gained(start, path[-1]):
        return None
    # A gun with a shorter period would have only gained cells in that time too.
    period = least_divisor(lap, lambda age: _has_only_gained(start, at(age)), effort.check)
    if (ships := _ships(at(period) - start, effort)) is None:
        return None
    courses = courses_of(ships)
    if not (_never_cross(courses, period) and _stay_ahead(courses, period, at)):
        return None
    return Source(period, (0, 0), path[-1].generation, period, tuple(ships))


def _has_only_gained(start: Pattern, later: Pattern) -> bool:
    is_larger = 0 < start.population < later.population and phase_of(start) == phase_of(later)
    return is_larger and not differing(start, later)


def _ships(gained: Pattern, effort: Effort) -> list[Body] | None:
    """The cells as bodies that never meet, if they are that."""
    for window in _WINDOWS:
        if later := separate_bodies(gained, window, effort):
            ships = [Body(ship.at(gained.generation, effort), ship.lap, ship.move) for ship in later]
            return ships if union(ship.cells for ship in ships) == gained else None
    return None


def _never_cross(courses: list[Course], period: int) -> bool:
    """Whether spaceships that set out on these courses in every period are always clear of each other."""

    def clears_itself(course: Course, axis: int, sign: int) -> bool:
        back, front = course.span(axis, sign)
        return period * course.speed(axis, sign) >= front - back

    def part(one: Course, other: Course, axis: int, sign: int) -> bool:
        return one.leads(other, axis, sign) and one.speed(axis, sign) >= 0 >= other.speed(axis, sign)

    return all(any(clears_itself(course, *side) for side in SIDES) for course in courses) and all(
        any(part(one, other, *side) for side in SIDES) for one, other in combinations(courses, 2)
    )


def _stay_ahead(courses: list[Course], period: int, at: Callable[[int], Pattern]) -> bool:
    """Whether spaceships on these courses, and any further along them, stay clear of the pattern's period."""
    age = 0
    while age < period:
        now = at(age)
        light_speed = transition_of(now.rule).range
        busy = Course(grown(box_of(now), light_speed), _AT_REST)
        gap = min(_gap(course, age, busy) for course in courses)
        # Nothing can close the gap faster than light.
        if gap // light_speed < max(period // _MAX_BOXES, 1):
            return False
        age += 1 << (gap // light_speed).bit_length() - 1
    return True


def _gap(course: Course, age: int, busy: Course) -> int:
    """How far a course has got beyond a box at this age, along a way that it goes."""
    gaps = (
        course.span(*side)[0] + floor(age * course.speed(*side)) - busy.span(*side)[1]
        for side in SIDES
        if course.speed(*side) > 0
    )
    return max(gaps, default=0)
