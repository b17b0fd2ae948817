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
    size_of,
    times,
    union,
)
from hashlife.analysis.identify._findings import Body
from hashlife.analysis.recurrence._divisors import divisors
from hashlife.analysis.recurrence._signs import move_between
from hashlife.pattern import Pattern
from hashlife.rules import Rule, TableLogic, phase_at, transition_of

_DISTANCES = (1, 2, 4, 8, 16, 32, 64)  # at which cells are taken to be of one object, each tried in turn
_CUTS = 4  # places along a segment at which to try cutting a stream


def whole_objects(ends: tuple[Vector, Vector], segment: Pattern, lap: int, effort: Effort) -> Body | None:
    """One lap's worth of a stream, cut so as to break no object, if that keeps pace with one of its ends."""
    step = minus(*ends)
    axis = int(abs(step[1]) > abs(step[0]))
    length, box = abs(step[axis]), box_of(segment)
    # The lanes of a stream may begin far apart, so it takes many copies for the middle to have them all.
    spare = (size_of(segment) + _DISTANCES[-1]) // length + 2
    row = repeated(segment.shift(*times(step, -spare)), step, 2 * spare + 1)
    for distance in _DISTANCES:
        places = [(first_cell(part)[axis] - (box.x, box.y)[axis], part) for part in row.components(distance)]
        for cut in range(_CUTS):
            parts = [part for place, part in places if 0 <= place - cut * length // _CUTS < length]
            if sum(part.population for part in parts) == segment.population:
                cells = union(parts)
                if (move := move_between(cells, effort.advance(cells, lap))) in ends:
                    return Body(cells, lap, move)
    return None


def upstream_end(ends: tuple[Vector, Vector], stream: Pattern, lap: int, effort: Effort) -> Vector | None:
    """The end that makes a stream, if the stream keeps pace with the other end and so never arrives there.

    Lap by lap it seems to keep pace with both. Where it cannot be cut into objects that show its true motion,
    that is taken to be the one with the shorter period.
    """
    step = minus(*ends)
    axis = int(abs(step[1]) > abs(step[0]))
    length = abs(step[axis])

    def folded(cells: Iterable[tuple[int, int, int]], move: Vector = (0, 0)) -> set[tuple[int, int, int]]:
        """Each cell moved, and then slid along the stream into one segment."""
        moved = ((x + move[0], y + move[1], state) for x, y, state in cells)
        return {(*minus((x, y), times(step, (x, y)[axis] // step[axis])), state) for x, y, state in moved}

    segment = folded(stream.states())
    spare = lap // length + 2  # segments on each side, enough that the cut ends cannot reach the middle one
    piece = Pattern({(x, y): state for x, y, state in segment}, stream.rule, engine=stream.engine)
    piece = piece.replace(generation=stream.generation).shift(*times(step, -spare))
    piece = repeated(piece, step, 2 * spare + 1)
    box = grown(box_of(piece), lap)
    middle = Rect(box.x, 0, box.width, length) if axis else Rect(0, box.y, length, box.height)
    for period in divisors(lap):
        if phase_at(stream.rule, period):
            continue
        later = folded(effort.advance(piece, period).crop(middle).states())
        if len(later) != len(segment):
            continue
        carried = [
            end
            for end in ends
            if (move := move_in(end, period, lap)) is not None and folded(segment, move) == later
        ]
        if len(carried) == 2:  # a wick, which is as much at rest as it is moving with what lays it
            carried = [end for end in carried if end == (0, 0)]
        if carried:
            return ends[0] if carried[0] == ends[1] else ends[1]
        x, y, _ = min(segment)
        for later_x, later_y, _ in later:
            effort.check()
            for segments in (-1, 0, 1):
                move = minus((later_x - x, later_y - y), times(step, segments))
                if _can_fly(move, period, stream.rule) and folded(segment, move) == later:
                    return None  # spaceships with a speed of their own, which one end is swallowing
    return None


def _can_fly(move: Vector, period: int, rule: Rule) -> bool:
    """Whether what a stream carries may move so far in a period. In a wire it can pass Life's speed limit."""
    if isinstance(transition_of(rule).logic(0), TableLogic):
        return 2 * (abs(move[0]) + abs(move[1])) <= period
    return max(map(abs, move)) <= period * transition_of(rule).range
