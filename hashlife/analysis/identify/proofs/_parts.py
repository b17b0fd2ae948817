"""Proving that a pattern has settled, a part at a time.

The period of the whole is the least common multiple of its parts' periods, which may be too long to run. But
regions that are not within reach of each other in any generation of a window evolve as if each were alone. If
each recurs within that window, those at rest are therefore apart for ever. The same holds for spaceships of
one velocity, as seen from among them, and boxes show that different velocities never meet.
"""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import reduce
from itertools import combinations
from math import floor, isqrt
from typing import NamedTuple

from hashlife._bridge import tree_of, with_tree
from hashlife._support.rect import Rect
from hashlife.analysis._effort import Effort
from hashlife.analysis._geometry import Vector, around, box_of, grown, union
from hashlife.analysis.identify._findings import Body, Velocity
from hashlife.analysis.recurrence._signs import first_return
from hashlife.analysis.tracing._envelope import envelope
from hashlife.core.tree.combining import combine
from hashlife.pattern import Pattern
from hashlife.rules import transition_of

SIDES = ((0, 1), (0, -1), (1, 1), (1, -1))  # an axis, and a way along it

_MAX_CELLS = 2**25  # in the generations of one part together; giant steps find the period of a larger one
_MAX_SHIP_PERIOD = 2**10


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


def separate_bodies(start: Pattern, window: int, effort: Effort) -> list[Body] | None:
    """What a pattern on the open plane is a little later, if that is bodies that are proved never to meet.

    No part may have a period longer than the window.
    """
    # The trace begins earlier than the parts, to link each spark to the spaceship that has left it.
    head_start = min(window, _MAX_SHIP_PERIOD)
    now = effort.advance(start, head_start)
    trace = start | envelope(start, head_start + window, cancel=effort)  # an envelope leaves out marks
    parts: list[Body] = []
    fleets: dict[Velocity, list[Pattern]] = defaultdict(list)
    for cells in _parts(now, trace):
        body = _recurring(cells, head_start, effort)
        # Spaceships in one lane are one part so far, and may not recur together within the window.
        if any(velocity := body.velocity if body else _likely_velocity(cells, window, effort)):
            fleets[velocity].append(cells)
        elif body := body or _recurring(cells, window if window > head_start else 0, effort):
            parts.append(body)
        else:
            return None
    for velocity, fleet in fleets.items():
        if not (ships := _ships(union(fleet), velocity, window, effort)):
            return None
        parts += ships
    return _joined(parts) if have_parted(parts) else None


def have_parted(bodies: list[Body]) -> bool:
    """Whether boxes show that bodies of different velocities will never meet."""
    pairs = combinations(courses_of(bodies), 2)
    return all(any(one.leads(other, *side) for side in SIDES) for one, other in pairs)


def courses_of(bodies: list[Body]) -> list[Course]:
    """One course for each velocity, which holds all the bodies that have it."""
    boxes: dict[Velocity, list[Rect]] = defaultdict(list)
    for body in bodies:
        # In a lap a body strays no further than light goes, and its box glides on by no more than that.
        margin = transition_of(body.cells.rule).range * (2 * body.lap + 1)
        boxes[body.velocity].append(grown(box_of(body.cells), margin))
    return [Course(reduce(around, each), velocity) for velocity, each in boxes.items()]


def _parts(pattern: Pattern, trace: Pattern) -> Iterator[Pattern]:
    """The cells in each region of their trace. The largest come first, as the likeliest not to recur."""
    regions = with_tree(pattern, tree_of(trace)).components(2 * transition_of(pattern.rule).range)
    return filter(None, (pattern & region for region in sorted(regions, key=lambda each: -each.population)))


def _recurring(start: Pattern, window: int, effort: Effort) -> Body | None:
    motion = first_return(start, min(window, _MAX_CELLS // start.population), effort)
    return motion and Body(start, *motion)


def _likely_velocity(cells: Pattern, window: int, effort: Effort) -> Velocity:
    before, after = box_of(cells), effort.advance(cells, window).bbox or box_of(cells)
    right, down = Fraction(after.x - before.x, window), Fraction(after.y - before.y, window)
    return right.limit_denominator(isqrt(window) // 2), down.limit_denominator(isqrt(window) // 2)


def _ships(fleet: Pattern, velocity: Velocity, window: int, effort: Effort) -> list[Body] | None:
    """The cells as spaceships of this velocity that never touch, if they are that."""
    window = min(window, _MAX_SHIP_PERIOD)
    now, trace = fleet, tree_of(fleet)
    for age in range(1, window + 1):
        now = effort.advance(now, 1)
        trace = combine(trace, "|", tree_of(now.shift(-floor(velocity[0] * age), -floor(velocity[1] * age))))
    ships = []
    for cells in _parts(fleet, with_tree(fleet, trace)):
        ship = _recurring(cells, window, effort)
        if ship is None or ship.velocity != velocity:
            return None
        ships.append(ship)
    return ships


def _joined(parts: list[Body]) -> list[Body]:
    """The parts as one body for each period and move."""
    by_motion: dict[tuple[int, Vector], list[Pattern]] = defaultdict(list)
    for part in parts:
        by_motion[part.lap, part.move].append(part.cells)
    return [Body(union(cells), *motion) for motion, cells in by_motion.items()]
