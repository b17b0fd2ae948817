"""The period of an object that is left alone, and how far it moves in that time."""

import functools
from typing import NamedTuple

from hashlife._bridge import phase_of
from hashlife.analysis._effort import Effort
from hashlife.analysis._geometry import Vector, size_of, with_states
from hashlife.analysis.recurrence._signs import move_between
from hashlife.analysis.recurrence._watching import RecurrenceWatch
from hashlife.core import Cell
from hashlife.pattern import Pattern
from hashlife.rules import Rule, transition_of

Shape = tuple[Cell, ...]
"""Cells in sorted order, near the origin."""

WINDOWS = (16, 256, 4096)
"""The longest periods that are looked for, in turn."""

_COMMON_PERIODS = (4, 6)
_LOOK_SECONDS = 0.5
_MAX_COMMON_CELLS = 64
_CELLS_IN_STEP = 1024  # so many cost as much to advance as the call does
_LEAST_ALLOWANCE = 2**15  # steps, which is about a second


class Motion(NamedTuple):
    """A period, and the move in it."""

    period: int
    move: Vector


class Motions:
    """The motions of shapes under one pattern's rule. Only so much work may go on shapes that have none."""

    def __init__(self, pattern: Pattern, population: int, effort: Effort) -> None:
        """The work allowed grows with the `population`, which leaves out the copies of a torus."""
        self._pattern, self._population, self._effort = pattern, population, effort
        self._known: dict[tuple[Shape, int], Motion | None] = {}
        self.renew()

    def renew(self) -> None:
        """Allow as much work as at first."""
        self._allowance = _LEAST_ALLOWANCE + 16 * self._population

    @property
    def is_spent(self) -> bool:
        return self._allowance <= 0

    def of(self, shape: Shape, window: int) -> Motion | None:
        """The shape's motion, unless it is not seen to recur within `window` generations."""
        rule = self._pattern.rule
        if (shape, window) not in self._known:
            if len(shape) <= _MAX_COMMON_CELLS and window == WINDOWS[0] and transition_of(rule).range == 1:
                motion, steps = _common_motion(shape, rule, phase_of(self._pattern))
            else:
                motion, steps = _watched(with_states(self._pattern, shape), window, self._effort)
            self._known[shape, window] = motion
            self._allowance -= 0 if motion else steps * (1 + len(shape) // _CELLS_IN_STEP)
        return self._known[shape, window]


def short_motion(pattern: Pattern, effort: Effort) -> Motion | None:
    """The motion of a pattern in one of the common periods, which may be a multiple of its own."""
    for period in _COMMON_PERIODS:
        if (move := move_between(pattern, effort.advance(pattern, period))) is not None:
            return Motion(period, move)
    return None


def long_motion(pattern: Pattern, effort: Effort) -> Motion | None:
    """The motion that `identify` proves, unless the pattern is soon seen to die or fly apart."""
    from hashlife.analysis.identify._identification import RECURRING_KINDS
    from hashlife.analysis.identify._identify import identify

    with effort.at_most(_LOOK_SECONDS):
        if _has_fallen_apart(pattern, effort.advance(pattern, 16 * (size_of(pattern) + 64))):
            return None
    found = identify(pattern, traits=False, cancel=effort)
    if found.period and found.kind in RECURRING_KINDS:
        return Motion(found.period, found.displacement or (0, 0))
    return None


def _has_fallen_apart(start: Pattern, now: Pattern) -> bool:
    """Whether a pattern has died, or has spread further than an object does."""
    return not now or size_of(now) > 2 * size_of(start) + 64


def _watched(pattern: Pattern, window: int, effort: Effort) -> tuple[Motion | None, int]:
    """The motion of a pattern, if it recurs within `window` generations, and how many were watched."""
    now, watch = pattern, RecurrenceWatch(pattern)
    for period in range(1, window + 1):
        now = effort.advance(now, 1)
        if (move := move_between(pattern, now)) is not None:
            return Motion(period, move), period
        if watch.see(now) or (period % 32 == 0 and _has_fallen_apart(pattern, now)):
            break
    return None, period


@functools.lru_cache(maxsize=4096)
def _common_motion(shape: Shape, rule: Rule, phase: int) -> tuple[Motion | None, int]:
    """What the first window shows of a small shape. Scripts meet the same few again and again."""
    return _watched(with_states(Pattern((), rule, generation=phase), shape), WINDOWS[0], Effort(None, None))
