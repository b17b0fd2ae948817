"""Signs of a recurrence: between two generations, across a torus's edge, and in a list of populations."""

from collections.abc import Callable, Iterator
from itertools import chain
from math import isqrt

from hashlife._bridge import phase_of, tree_of
from hashlife.engine.grid_topology._moving import drift
from hashlife.pattern import Pattern
from hashlife.rules import Grid, transition_of

Vector = tuple[int, int]
Advance = Callable[[Pattern, int], Pattern]  # `Pattern.advance`, with the caller's cancelling built in


def divisors(number: int) -> list[int]:
    small = [factor for factor in range(1, isqrt(number) + 1) if number % factor == 0]
    return sorted({*small, *(number // factor for factor in small)})


def at_origin(pattern: Pattern) -> Pattern:
    box = pattern.bbox
    return pattern if box is None else pattern.shift(-box.x, -box.y)


def move_between(before: Pattern, after: Pattern) -> Vector | None:
    """How far a pattern has moved since an earlier generation of it, if it has done nothing else."""
    if before.population != after.population or phase_of(before) != phase_of(after):
        return None
    return drift(tree_of(before), tree_of(after), before.rule)


def least_on_torus(pattern: Pattern, period: int, advance: Advance) -> tuple[int, Vector]:
    """The least period and its displacement, for a pattern that is known to recur after `period`.

    `move_between` goes by bounding boxes, so it misses a recurrence that lies across an edge.
    """
    grid, transition = pattern.rule.grid, transition_of(pattern.rule)
    assert grid is not None
    x, y = next(pattern.cells())
    for trial in divisors(period):
        later = advance(pattern, trial)
        if later.population != pattern.population:
            continue
        moves = {
            (right, down)
            for later_x, later_y in later.cells()
            for right, down in _ways_round(later_x - x, later_y - y, grid)
            if max(abs(right), abs(down)) <= trial * transition.range  # nothing outruns light
            and transition.is_same_when_shifted(right, down)
        }
        for move in sorted(moves, key=lambda move: (abs(move[0]) + abs(move[1]), move)):
            if pattern.shift(*move) == later:
                return trial, move
    raise AssertionError("the pattern does not recur")


def _ways_round(right: int, down: int, grid: Grid) -> Iterator[Vector]:
    for across in (-1, 0, 1):
        for over in (-1, 0, 1):
            yield (
                right + across * grid.width - over * grid.shift_x,
                down + over * grid.height - across * grid.shift_y,
            )


def rhythm(values: list[int]) -> int | None:
    """The least lag at which the later values rise or fall in straight lines, one for each remainder.

    The slopes can differ: in a growing stream of spaceships that flicker in step, the flicker grows too.
    """
    count = len(values)
    suspects: tuple[int, ...] = ()
    for lag in range(1, count // 4 + 1):
        starts = range(min(count // 2, count - 3 * lag), count - 2 * lag)
        # Whatever spoilt the last lag is tried first, or one blip among steady values takes quadratic time.
        likely = (start for at in suspects for start in (at, at - lag, at - 2 * lag) if start in starts)
        for start in chain(likely, starts):
            if values[start] + values[start + 2 * lag] != 2 * values[start + lag]:
                suspects = (start, start + lag, start + 2 * lag)
                break
        else:
            return lag
    return None
