"""All that can be said of a pattern that is known to recur."""

import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, pairwise

from hashlife.analysis._effort import Effort
from hashlife.analysis._geometry import Vector, agreeing
from hashlife.analysis._names import common_name
from hashlife.analysis.identify._budget import Budget
from hashlife.analysis.identify._identification import Identification, speed_text
from hashlife.formats.apgcodes._large_patterns import apgcode_of_pattern
from hashlife.pattern import Pattern
from hashlife.rules import transition_of

_SURELY_TOO_MANY = 4  # the start may be among the fuller phases, so it must pass the budget this many times


class _OverBudget(Exception):
    """The populations of the phases add up to more than the budget."""


def describe(
    start: Pattern, period: int, move: Vector, generation: int, budget: Budget, effort: Effort
) -> Identification:
    """The identification of a pattern with this least period, which was looked at as far as `generation`.

    What needs every phase is None if the phases are past the budget, or if the time ends first.
    """
    code = heat = None
    if period <= budget.max_generations and period * start.population <= _SURELY_TOO_MANY * budget.max_cells:
        with effort.at_most(math.inf), suppress(_OverBudget):
            code = apgcode_of_pattern(_phases(start, period, budget, effort), period, moves=any(move))
            heat = _heat(start, period, budget, effort)
    return Identification(
        kind="spaceship" if any(move) else "oscillator" if period > 1 else "still life",
        period=period,
        displacement=move,
        speed=speed_text(period, move),
        apgcode=code,
        name=code and common_name(code, start.rule),
        heat=heat,
        generation=generation,
    )


def _phases(now: Pattern, period: int, budget: Budget, effort: Effort) -> Iterator[Pattern]:
    cells = 0
    for _ in range(period):
        cells += now.population
        if cells > budget.max_cells:
            raise _OverBudget
        yield now
        now = effort.advance(now, 1)


def _heat(start: Pattern, period: int, budget: Budget, effort: Effort) -> float | None:
    if transition_of(start.rule).phase_count > 1:
        return None  # the whole background changes
    changes = 0
    for before, now in pairwise(
        chain(_phases(start, period, budget, effort), [effort.advance(start, period)])
    ):
        if now.rule.states == 2:
            changes += (before ^ now).population
        else:
            changes += (before | now).population - agreeing(before, now).population
    return changes / period
