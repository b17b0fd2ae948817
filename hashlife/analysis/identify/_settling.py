"""When a pattern settled, and into what, given the bodies that it is proved to end as."""

from collections import defaultdict
from contextlib import suppress
from itertools import accumulate
from math import lcm
from operator import or_

import attrs

from hashlife._support.errors import LimitError
from hashlife.analysis._effort import Effort, OutOfTime
from hashlife.analysis._geometry import Vector, brought_near, move_in, times, union
from hashlife.analysis._subject import about
from hashlife.analysis.census._budget import can_tell_objects_apart
from hashlife.analysis.census._census import census
from hashlife.analysis.identify._budget import Budget
from hashlife.analysis.identify._findings import Body, Settled
from hashlife.analysis.identify._identification import Identification
from hashlife.analysis.identify._periodic import describe
from hashlife.analysis.identify.proofs._parts import have_parted
from hashlife.analysis.recurrence._divisors import least_divisor
from hashlife.analysis.recurrence._signs import move_between
from hashlife.analysis.recurrence._torus import is_on_torus, least_recurrence
from hashlife.analysis.tracing._first_contact import first_contact
from hashlife.pattern import Pattern

_CENSUS_POPULATION = 2**15
_CENSUS_SLACK = 2**10  # generations, for a slow spaceship to get clear
_FIRST_SPAN = 2**8  # of generations in which to look for a contact
_OUTCOME_CELLS = 2**20


def identify_settled(
    pattern: Pattern, settled: Settled, budget: Budget | None, effort: Effort
) -> Identification:
    """The identification of a pattern that recurs, dies or settles, whose bodies are near the origin.

    With no budget, it has no traits and no census.
    """
    start, way_back = brought_near(pattern)
    bodies = settled.bodies
    if not bodies:
        return Identification(kind="dies", generation=_first_agreement(start, [], effort).generation)
    if any(body.velocity != bodies[0].velocity for body in bodies[1:]):
        found = _moving_apart(start, settled, effort)
        return found if budget is None else _with_census(found, pattern, effort)
    budget = budget or Budget(max_generations=0)

    # Bodies of one velocity make one periodic pattern, which has a phase for the start too.
    periodic = union(body.at(start.generation, effort) for body in bodies)
    if periodic == start:
        return _periodic(start, bodies, budget, effort)
    with suppress(OutOfTime):
        first = _first_agreement(start, [periodic], effort)
        outcome = about(first.shift(*way_back), _periodic(first, bodies, _for_outcome(budget), effort))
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
    settled_at = None
    with suppress(OutOfTime, LimitError):
        settled_at = _after_last_contact(start, settled, effort)
    return Identification(kind="settles", generation=settled.generation, settled_at=settled_at)


def _with_census(found: Identification, pattern: Pattern, effort: Effort) -> Identification:
    if found.settled_at is not None and can_tell_objects_apart(pattern.rule):
        # A census is slow to give up on a large machine.
        with effort.at_most(effort.seconds_left / 3), suppress(LimitError):
            age = found.settled_at - pattern.generation + _CENSUS_SLACK
            counted = census(pattern, max_generations=age, max_population=_CENSUS_POPULATION, cancel=effort)
            if counted.lifespan is not None:
                # Only a census sees two objects share a cell for a moment, with no effect on either.
                return attrs.evolve(found, census=counted, settled_at=pattern.generation + counted.lifespan)
    return found


def _after_last_contact(now: Pattern, settled: Settled, effort: Effort) -> int:
    """The generation from which the pattern is always its bodies.

    Traced back, bodies that move apart may run through each other. So the pattern can agree with them for a
    time before it settles.
    """

    def bodies_at(generation: int) -> list[Body]:
        return [attrs.evolve(body, cells=body.at(generation, effort)) for body in settled.bodies]

    def fleets_at(generation: int) -> list[Pattern]:
        by_velocity = defaultdict(list)
        for body in bodies_at(generation):
            by_velocity[body.velocity].append(body.cells)
        return [union(cells) for cells in by_velocity.values()]

    while True:
        now = _first_agreement(now, fleets_at(now.generation), effort)
        fleets, left = fleets_at(now.generation), _FIRST_SPAN
        while now.generation + left < settled.generation and not have_parted(
            bodies_at(now.generation + left)
        ):
            left *= 4
        pairs = zip(accumulate(fleets, or_), fleets[1:], strict=False)
        contacts = (first_contact(*pair, left, cancel=effort) for pair in pairs)
        if (contact := next(filter(None, contacts), None)) is None:
            return now.generation
        now = effort.advance(now, contact)


def _first_agreement(start: Pattern, parts: list[Pattern], effort: Effort) -> Pattern:
    """The pattern where it comes to be these parts, each run alone and sharing no cell, as it is known to.

    That is the start, or a generation whose last was not that.
    """

    def agrees(row: list[Pattern]) -> bool:
        real, *apart = row
        return real.population == sum(part.population for part in apart) and (
            not apart or real == union(apart)
        )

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
