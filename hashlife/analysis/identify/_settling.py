"""When a pattern settled, and into what, given the bodies that it is proved to end as."""

from math import inf, lcm

import attrs

from hashlife.analysis._effort import Effort
from hashlife.analysis._geometry import Vector, move_in, times, union
from hashlife.analysis._subject import about
from hashlife.analysis.census._budget import MAX_PERIOD, can_tell_objects_apart
from hashlife.analysis.census._census import Census, census
from hashlife.analysis.identify._budget import Budget
from hashlife.analysis.identify._findings import Body, Settled
from hashlife.analysis.identify._identification import Identification
from hashlife.analysis.identify._periodic import describe
from hashlife.analysis.recurrence._divisors import least_divisor
from hashlife.analysis.recurrence._signs import move_between
from hashlife.analysis.recurrence._torus import is_on_torus, least_recurrence
from hashlife.pattern import Pattern

_MAX_CENSUS_POPULATION = 2**19
_OUTCOME_CELLS = 2**20


def identify_settled(start: Pattern, settled: Settled, budget: Budget, effort: Effort) -> Identification:
    """The identification of a pattern that recurs, dies or settles."""
    bodies = settled.bodies
    if not bodies:
        return Identification(kind="dies", generation=_first_agreement(start, [], effort).generation)
    if any(body.velocity != bodies[0].velocity for body in bodies[1:]):
        return _moving_apart(start, settled, effort)

    # Bodies of one velocity make one periodic pattern, which has a phase for the start too.
    periodic = union(body.at(start.generation, effort) for body in bodies)
    if periodic == start:
        return _periodic(start, bodies, budget, effort)
    with effort.at_most(inf):
        first = _first_agreement(start, [periodic], effort)
        outcome = about(first, _periodic(first, bodies, _for_outcome(budget), effort))
        return Identification(
            kind="settles", generation=settled.generation, settled_at=first.generation, outcome=outcome
        )
    return Identification(kind="settles", generation=settled.generation)


def _for_outcome(budget: Budget) -> Budget:
    """The budget for the traits of what a pattern becomes, which by default must not hold up the answer."""
    return attrs.evolve(budget, max_cells=_OUTCOME_CELLS) if budget == Budget() else budget


def _periodic(start: Pattern, bodies: tuple[Body, ...], budget: Budget, effort: Effort) -> Identification:
    recurrences = [_least_recurrence(body, effort) for body in bodies]
    period = lcm(*(period for period, _ in recurrences))
    first_period, first_move = recurrences[0]
    move = times(first_move, period // first_period)
    return describe(start, period, move, start.generation + period, budget, effort)


def _least_recurrence(body: Body, effort: Effort) -> tuple[int, Vector]:
    """A body's least period, and its move in that time."""
    cells, lap = body.cells, body.lap
    if is_on_torus(cells):
        return least_recurrence(cells, lap, effort)

    def recurs(period: int) -> bool:
        is_whole_move = move_in(body.move, period, lap) is not None
        return is_whole_move and move_between(cells, effort.advance(cells, period)) is not None

    period = least_divisor(lap, recurs, effort.check)
    return period, (body.move[0] * period // lap, body.move[1] * period // lap)


def _moving_apart(start: Pattern, settled: Settled, effort: Effort) -> Identification:
    settled_at = counted = None
    with effort.at_most(inf):
        counted = _census(start, settled, effort)
        if counted and counted.lifespan is not None:
            settled_at = start.generation + counted.lifespan
        else:
            settled_at = _last_to_settle(start, settled, effort)
    return Identification(
        kind="settles", generation=settled.generation, settled_at=settled_at, census=counted
    )


def _census(start: Pattern, settled: Settled, effort: Effort) -> Census | None:
    if not can_tell_objects_apart(start.rule):
        return None
    counted = census(
        start,
        max_generations=settled.generation - start.generation,
        max_population=_MAX_CENSUS_POPULATION,
        max_period=max(MAX_PERIOD, *(body.lap for body in settled.bodies)),
        cancel=effort,
    )
    return counted if counted.settled else None


def _last_to_settle(start: Pattern, settled: Settled, effort: Effort) -> int:
    """The generation from which the pattern is always its bodies, found with no census.

    Traced back, bodies that move apart may run through each other. So the pattern can agree with them for a
    time before it settles, and each generation must be checked.
    """
    now = _first_agreement(start, [body.at(start.generation, effort) for body in settled.bodies], effort)
    settled_at, bodies = now.generation, [body.at(now.generation, effort) for body in settled.bodies]
    while now.generation < settled.generation:
        now, *bodies = (effort.advance(each, 1) for each in (now, *bodies))
        if now != union(bodies):
            settled_at = now.generation + 1
    return settled_at


def _first_agreement(start: Pattern, parts: list[Pattern], effort: Effort) -> Pattern:
    """The pattern where it comes to be the union of these parts, each run alone, as it is known to.

    That is the start, or a generation whose last was not the union.
    """

    def agrees(row: list[Pattern]) -> bool:
        return row[0] == union(row[1:]) if parts else not row[0]

    def later(row: list[Pattern], generations: int) -> list[Pattern]:
        return [effort.advance(each, generations) for each in row]

    low = high = [start, *parts]
    stride = 1
    while not agrees(high):
        stride = max(high[0].generation - start.generation, 1)
        low, high = high, later(high, stride)
    while stride := stride // 2:
        middle = later(low, stride)
        low, high = (low, middle) if agrees(middle) else (middle, high)
    return high[0]
