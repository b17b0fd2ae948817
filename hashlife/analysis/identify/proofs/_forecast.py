"""Proving what a pattern does for ever, when that is to fly apart or to grow in straight lines.

Time goes in laps, a common multiple of every period in the pattern. A *forecast* says that the pattern is
made of *bodies*, each of which only moves, by its own vector a lap, and *streams*, each of which joins the
core to another body and gains one segment a lap:

    core ######·······o···o···o···o·······#### a body: the head of the stream, and whatever keeps pace with it

The forecast is guessed from a few laps, and a wrong guess costs only time, because it is then proved. What a
cell is after a lap depends only on the cells within a lap of it. Bodies part at steady speeds, so there is a
lap, the *horizon*, after which the forecast holds no neighbourhood of that size that it has not held before.
If the real pattern obeys the forecast at the horizon, it therefore does so for ever. Any crossing of streams,
or block in the way of one, comes before the horizon, since that is worked out from the whole pattern's size.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, pairwise, permutations
from math import ceil, gcd, isqrt, lcm

import attrs

from hashlife._support.rect import Rect
from hashlife.analysis._effort import Effort
from hashlife.analysis._geometry import (
    Vector,
    agreeing,
    box_of,
    differing,
    grown,
    minus,
    move_in,
    repeated,
    size_of,
    times,
)
from hashlife.analysis.identify._findings import Body, Finding, Settled, Source, Steady
from hashlife.analysis.identify.proofs._streams import Stream
from hashlife.analysis.recurrence._divisors import least_divisor
from hashlife.pattern import Pattern

_CROSSING_PACE = 8  # generations a cell, for a spaceship inside a core to get to the end of its lane
_MAX_BODIES = 24
_MAX_SLIDING_LAPS = 240
_MAX_SEGMENT_CELLS = 2**20


@attrs.frozen
class _Forecast:
    start: Pattern
    bodies: dict[Vector, Pattern]  # by their move in a lap; the cells of a stream are in both of its bodies
    streams: dict[tuple[Vector, Vector], Pattern]

    def at(self, laps: int) -> Pattern:
        cells = self.start - self.start
        for move, body in self.bodies.items():
            cells |= body.shift(*times(move, laps))
        for (first, second), stream in self.streams.items():
            cells |= repeated(stream.shift(*times(first, laps)), minus(second, first), laps + 1)
        return cells


def prove(start: Pattern, lap: int, max_generations: int, effort: Effort) -> Finding | None:
    """The proof of what a pattern on the plane does, if it has a forecast in laps of this even length.

    It is advanced by at most `max_generations`.
    """
    if not start:
        return None
    samples = [1, 2, 3, 5, 8]
    while samples[-1] * lap < min(_CROSSING_PACE * size_of(start), max_generations):
        samples.append(samples[-1] + samples[-2])
    if (samples[-1] + 1) * lap > max_generations or not (forecast := _guess(start, lap, samples, effort)):
        return None
    # The cells with no copy a step behind them stand for the whole stream, however long that is.
    segments = {ends: cells - cells.shift(*minus(*ends)) for ends, cells in forecast.streams.items()}
    if sum(segment.population for segment in segments.values()) > _MAX_SEGMENT_CELLS:
        return None
    streams = [Stream(ends, segment, lap, effort) for ends, segment in segments.items()]
    cores = {stream.upstream_end() for stream in streams}
    if len(cores) > 1 or None in cores:
        return None
    core = cores.pop() if cores else None
    horizon, sliding = _horizon(forecast, core, lap)
    if sliding > _MAX_SLIDING_LAPS or (horizon + sliding) * lap > max_generations:
        return None
    # The doubling is no part of the proof: it catches a collision before its debris gets costly to run.
    early = [2**power for power in range(4, horizon.bit_length() - 1)]
    real, done = start, 0
    for laps in [*early, *range(horizon, horizon + sliding + 1)]:
        real, done = effort.advance(real, (laps - done) * lap), laps
        if real != forecast.at(laps):
            return None
    # A body that is faster along an axis gains a cell or more a lap, so the outermost ones are soon in front.
    overtaking = 2 * (size_of(start) + 2 * lap) * lap
    steady = Steady(real.generation + overtaking, sliding * lap)
    if core is None:
        bodies = tuple(Body(cells, lap, move) for move, cells in forecast.bodies.items())
        return Settled(bodies, real.generation, steady)
    period, displacement = _least_period(forecast, core, horizon, lap, effort)
    outputs = [stream.output(core) for stream in streams]
    output = None if None in outputs else tuple(body for bodies in outputs for body in bodies or ())
    return Source(period, displacement, real.generation, lap, output, steady)


def _guess(start: Pattern, lap: int, samples: list[int], effort: Effort) -> _Forecast | None:
    """A forecast that fits the samples, if one is found.

    A cell is put in a body if it is where that body would have it, in the same state, after each sampled
    number of laps.
    """
    real = {0: start}
    for done, laps in pairwise(sorted({0, *samples, *(laps + 1 for laps in samples)})):
        real[laps] = effort.advance(real[done], (laps - done) * lap)
        if real[laps].population != start.population + laps * (real[1].population - start.population):
            return None

    def body(move: Vector, laps: int) -> Pattern:
        cells = real[laps]
        for ahead in samples:
            cells = cells and agreeing(cells, real[laps + ahead].shift(*times(move, -ahead)))
        return cells

    bodies: dict[Vector, Pattern] = {}
    tried: set[Vector] = set()
    left_now, left_next = real[0], real[1]  # the cells in no body so far
    while len(bodies) <= _MAX_BODIES:
        shared = {(one, other): bodies[one] & bodies[other] for one, other in combinations(bodies, 2)}
        forecast = _Forecast(start, dict(bodies), {ends: cells for ends, cells in shared.items() if cells})
        missed = [differing(real[laps], forecast.at(laps)) for laps in (samples[-1], samples[-1] + 1)]
        if not (left_now or any(missed)):
            return forecast
        moves = [*_corner_moves(left_now, left_next), *_corner_moves(*missed), (0, 0)]
        for move in moves:
            if move not in tried and max(map(abs, move)) <= lap:
                tried.add(move)
                if cells := body(move, 0):
                    bodies[move] = cells
                    left_now, left_next = left_now - cells, left_next - body(move, 1)
                    break
        else:
            return None
    return None


def _corner_moves(before: Pattern, after: Pattern) -> Iterator[Vector]:
    """Moves that may be those of bodies.

    The outermost cells of a pattern are likely to be the same cells of the same bodies a lap later.
    """
    if before and after:
        yield from map(minus, _corners(after), _corners(before))


def _corners(pattern: Pattern) -> Iterator[Vector]:
    box = box_of(pattern)
    for edge in (
        Rect(box.x, box.y, box.width, 1),
        Rect(box.x, box.y + box.height - 1, box.width, 1),
        Rect(box.x, box.y, 1, box.height),
        Rect(box.x + box.width - 1, box.y, 1, box.height),
    ):
        cells = box_of(pattern.crop(edge))
        yield cells.x, cells.y
        yield cells.x + cells.width - 1, cells.y + cells.height - 1


def _horizon(forecast: _Forecast, core: Vector | None, lap: int) -> tuple[int, int]:
    """The laps until nothing new comes within reach, and how many more show all that then slides past.

    Seen from the core, every cell is within the pattern's size of its body's point, or of its stream's line.
    """
    reach = size_of(forecast.start) + 2 * lap
    points = [minus(move, core or (0, 0)) for move in forecast.bodies]
    heads = [minus(end, core or (0, 0)) for ends in forecast.streams for end in ends if end != core]
    squared_gaps = [Fraction(_dot(gap := minus(*pair), gap)) for pair in permutations(points, 2)]
    sliding = overlap = 1
    for head in heads:
        for point in points:
            aside = point[0] * head[1] - point[1] * head[0]
            if 0 < _dot(point, head) < _dot(head, head):
                if aside:
                    squared_gaps.append(Fraction(aside**2, _dot(head, head)))
                else:  # a slower body on the same course, which the stream passes for ever
                    sliding = lcm(sliding, gcd(*head) // gcd(*head, *point))
                    overlap = max(overlap, max(map(abs, head)))
    # Two streams must be out of each other's reach by half their length, and both have a stretch of their own
    # after that. Three reaches do it, and a square's diagonal makes them five.
    room = 5 * reach + sliding * overlap
    laps = isqrt(ceil(room**2 / min(squared_gaps, default=Fraction(room**2)))) + 3
    return laps, sliding


def _least_period(
    forecast: _Forecast, core: Vector, horizon: int, lap: int, effort: Effort
) -> tuple[int, Vector]:
    """The core's least period and its move.

    Past the horizon, the core and a segment of each stream stand for all that the core will ever see.
    """
    box = grown(box_of(forecast.bodies[core]), lap)
    now = forecast.at(horizon).shift(*times(core, -horizon)).crop(grown(box, 2 * lap))

    def recurs(period: int) -> bool:
        move = move_in(core, period, lap)
        return move is not None and effort.advance(now, period).shift(*times(move, -1)).crop(box) == now.crop(
            box
        )

    period = least_divisor(lap, recurs, effort.check)
    return period, (core[0] * period // lap, core[1] * period // lap)


def _dot(one: Vector, other: Vector) -> int:
    return one[0] * other[0] + one[1] * other[1]
