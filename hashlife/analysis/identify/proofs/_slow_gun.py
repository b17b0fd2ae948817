"""Proving that a pattern is a gun from a single period, which is all that there is time for if that is long.

Suppose that a lap later the pattern is itself again, with some spaceships added in front. If those stay clear
of all that the pattern does in a lap, and of each other, then the next lap goes just as this one did, and so
on for ever. Boxes are enough to show that when the spaceships are far apart.
"""

from fractions import Fraction
from itertools import combinations

from hashlife._bridge import phase_of
from hashlife.analysis._effort import Effort
from hashlife.analysis._geometry import box_of, differing, grown
from hashlife.analysis.identify._divisors import least_divisor
from hashlife.analysis.identify._findings import Body, Source
from hashlife.analysis.identify.proofs._parts import SIDES, Course, separate_bodies
from hashlife.pattern import Pattern
from hashlife.rules import transition_of

_BOXES = 64  # in a lap; with more, slower spaceships could be told from what might have caught them up
_WINDOWS = (16, 128, 1024)  # for the spaceships' own periods
_AT_REST = (Fraction(0), Fraction(0))


def prove_slow_gun(start: Pattern, later: Pattern, effort: Effort) -> Source | None:
    """The proof that a pattern on the open plane is a gun, if it has only gained spaceships since `start`."""
    if start.rule.grid is not None or not _has_only_gained(start, later):
        return None
    if (ships := _ships(later - start, effort)) is None:
        return None
    lap = later.generation - start.generation
    # A gun with a shorter period would have only gained cells in that time too.
    period = least_divisor(lap, lambda age: _has_only_gained(start, effort.advance(start, age)), effort.check)
    if period < lap and (ships := _ships(effort.advance(start, period) - start, effort)) is None:
        return None
    if not (_never_cross(list(ships), period) and _stay_ahead(list(ships), start, period, effort)):
        return None
    bodies = tuple(body for fleet in ships.values() for body in fleet)
    return Source(period, (0, 0), later.generation, period, bodies=bodies)


def _has_only_gained(start: Pattern, later: Pattern) -> bool:
    is_larger = 0 < start.population < later.population and phase_of(start) == phase_of(later)
    return is_larger and not differing(start, later)


def _ships(gained: Pattern, effort: Effort) -> dict[Course, list[Body]] | None:
    """The cells as bodies that never meet, if they are that."""
    return next(filter(None, (separate_bodies(gained, window, effort) for window in _WINDOWS)), None)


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


def _stay_ahead(courses: list[Course], start: Pattern, period: int, effort: Effort) -> bool:
    """Whether spaceships on these courses, and any further along them, stay clear of the pattern's period."""
    stride = 1 << max(period // _BOXES, 1).bit_length() - 1
    margin = (stride + 1) * transition_of(start.rule).range
    now = start
    for age in range(0, period, stride):
        now = effort.advance(now, stride if age else 0)
        busy = Course(grown(box_of(now), margin), _AT_REST)
        for course in courses:
            if not any(
                course.speed(*side) > 0
                and course.span(*side)[0] + age * course.speed(*side) >= busy.span(*side)[1]
                for side in SIDES
            ):
                return False
    return True
