"""What a stream is made of, and which of its two ends makes it.

A stream is a row of copies of a *segment*. Each end moves by its own vector in a lap, so the row gains one.
"""

from collections.abc import Iterable

from hashlife._support.rect import Rect
from hashlife.analysis._effort import Effort
from hashlife.analysis._geometry import (
    Vector,
    box_of,
    first_cell,
    grown,
    minus,
    move_in,
    repeated,
    times,
    union,
    with_states,
)
from hashlife.analysis.identify._findings import Body
from hashlife.analysis.recurrence._divisors import divisors
from hashlife.analysis.recurrence._signs import move_between
from hashlife.core import Cell
from hashlife.pattern import Pattern
from hashlife.rules import Rule, TableLogic, phase_at, transition_of

_DISTANCES = (1, 2, 4, 8, 16, 32, 64)  # at which cells are taken to be of one object, each tried in turn
_TOUCHING = 2  # cells at this distance share a neighbourhood
_CUTS = 4  # places along a segment at which to try cutting a stream
_LONGEST_OBJECT = 512


class Stream:
    """A stream between two ends, given a copy of each of its cells, from anywhere along it."""

    def __init__(self, ends: tuple[Vector, Vector], cells: Pattern, lap: int, effort: Effort) -> None:
        self._ends, self._like, self._lap, self._effort = ends, cells, lap, effort
        self._step = minus(*ends)
        self._axis = int(abs(self._step[1]) > abs(self._step[0]))
        self._length = abs(self._step[self._axis])
        self._segment = self._folded(cells.states())
        self._wicks: set[Cell] = set()
        self._objects = self._cut(self._segment)
        if self._objects is None:
            self._wicks = self._endless_cells()
            self._objects = self._cut(self._segment - self._wicks) if self._wicks else None

    def upstream_end(self) -> Vector | None:
        """The end that makes the stream, if that keeps pace with the other end and so never arrives there."""
        pace = self._objects.move if self._objects else self._likely_pace()
        return None if pace is None else self._other_end(pace)

    def output(self, core: Vector) -> list[Body] | None:
        """The objects that it gains in a lap, if they are known. A wick that stays behind is left out."""
        if self._wicks and self._other_end(core) != (0, 0):
            return None
        if self._objects:
            return [self._objects]
        return [] if self._wicks == self._segment else None

    def _other_end(self, end: Vector) -> Vector:
        return self._ends[self._ends[0] == end]

    def _folded(self, cells: Iterable[Cell], move: Vector = (0, 0)) -> set[Cell]:
        """Each cell moved, and then slid along the stream into one segment."""
        step, axis = self._step, self._axis
        moved = ((x + move[0], y + move[1], state) for x, y, state in cells)
        return {(*minus((x, y), times(step, (x, y)[axis] // step[axis])), state) for x, y, state in moved}

    def _row(self, segment: set[Cell], reach: int) -> Pattern:
        """Copies of a segment, which go on for more than `reach` on each side of it."""
        cells, spare = with_states(self._like, segment), reach // self._length + 2
        return repeated(cells.shift(*times(self._step, -spare)), self._step, 2 * spare + 1)

    def _is_endless(self, part: Pattern) -> bool:
        """Whether a component of a row runs into its own copy, and so all along the stream."""
        return bool(part & part.shift(*self._step))

    def _endless_cells(self) -> set[Cell]:
        parts = self._row(self._segment, 0).components(_TOUCHING, cancel=self._effort)
        return self._folded(cell for part in parts if self._is_endless(part) for cell in part.states())

    def _cut(self, segment: set[Cell]) -> Body | None:
        """A segment's cells as whole objects, if they can be so cut and then keep pace with an end."""
        row = self._row(segment, _LONGEST_OBJECT)
        for distance in _DISTANCES if segment else ():
            components = row.components(distance, cancel=self._effort)
            if self._is_endless(max(components, key=lambda part: part.population)):
                break
            places = [(first_cell(part)[self._axis], part) for part in components]
            for cut in range(_CUTS):
                parts = [
                    part for place, part in places if 0 <= place - cut * self._length // _CUTS < self._length
                ]
                if sum(part.population for part in parts) == len(segment):
                    cells = union(parts)
                    move = move_between(cells, self._effort.advance(cells, self._lap))
                    if move in self._ends:
                        return Body(cells, self._lap, move)
        return None

    def _likely_pace(self) -> Vector | None:
        """The end that the stream keeps pace with, where it has no objects to show that.

        Lap by lap it seems to keep pace with both. Its motion is taken to be the one with the shorter period.
        """
        segment, lap, rule = self._segment, self._lap, self._like.rule
        row = self._row(segment, lap)  # so that its cut ends cannot reach the middle segment
        box = grown(box_of(row), lap)
        middle = (
            Rect(box.x, 0, box.width, self._length)
            if self._axis
            else Rect(0, box.y, self._length, box.height)
        )
        for period in divisors(lap):
            if phase_at(rule, period):
                continue
            later = self._folded(self._effort.advance(row, period).crop(middle).states())
            if len(later) != len(segment):
                continue
            carried = [
                end
                for end in self._ends
                if (move := move_in(end, period, lap)) is not None and self._folded(segment, move) == later
            ]
            if len(carried) == 2:  # a wick, which is as much at rest as it is moving with what lays it
                carried = [end for end in carried if end == (0, 0)]
            if carried:
                return carried[0]
            if self._has_flown(later, period):
                return None  # spaceships with a speed of their own, which one end is swallowing
        return None

    def _has_flown(self, later: set[Cell], period: int) -> bool:
        """Whether the segment has become these cells by a move that can be made in the period."""
        x, y, _ = min(self._segment)
        for later_x, later_y, _ in later:
            self._effort.check()
            for segments in (-1, 0, 1):
                move = minus((later_x - x, later_y - y), times(self._step, segments))
                if _can_fly(move, period, self._like.rule) and self._folded(self._segment, move) == later:
                    return True
        return False


def _can_fly(move: Vector, period: int, rule: Rule) -> bool:
    """Whether what a stream carries may move so far in a period. In a wire it can pass Life's speed limit."""
    if isinstance(transition_of(rule).logic(0), TableLogic):
        return 2 * (abs(move[0]) + abs(move[1])) <= period
    return max(map(abs, move)) <= period * transition_of(rule).range
