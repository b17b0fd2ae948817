"""All that can be said of a pattern that is known to recur."""

from collections.abc import Iterator
from itertools import pairwise

from hashlife.analysis._effort import Effort
from hashlife.analysis._geometry import Vector, agreeing
from hashlife.analysis._names import common_name
from hashlife.analysis.identify._budget import Budget
from hashlife.analysis.identify._identification import Identification, speed_text
from hashlife.formats.apgcodes._large_patterns import apgcode_of_pattern
from hashlife.pattern import Pattern
from hashlife.rules import transition_of


def describe(
    start: Pattern, period: int, move: Vector, generation: int, budget: Budget, effort: Effort
) -> Identification:
    """The identification of a pattern with this least period, which was looked at as far as `generation`."""
    code = apgcode_of_pattern(_phases(start, period, effort), period, moves=any(move))
    return Identification(
        kind="spaceship" if any(move) else "oscillator" if period > 1 else "still life",
        period=period,
        displacement=move,
        speed=speed_text(period, move),
        apgcode=code,
        name=code and common_name(code, start.rule),
        heat=_heat(start, period, effort),
        generation=generation,
    )


def _phases(now: Pattern, count: int, effort: Effort) -> Iterator[Pattern]:
    for _ in range(count):
        yield now
        now = effort.advance(now, 1)


def _heat(start: Pattern, period: int, effort: Effort) -> float | None:
    if transition_of(start.rule).phase_count > 1:
        return None  # the whole background changes
    changes = 0
    for before, now in pairwise(_phases(start, period + 1, effort)):
        if now.rule.states == 2:
            changes += (before ^ now).population
        else:
            changes += (before | now).population - agreeing(before, now).population
    return changes / period
