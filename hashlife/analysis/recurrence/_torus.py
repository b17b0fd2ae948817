"""Recurrences on a torus, where a pattern may lie across an edge or go right round."""

from collections.abc import Iterator

from hashlife._bridge import phase_of
from hashlife.analysis._effort import Effort
from hashlife.analysis._geometry import Vector, at_origin, box_of
from hashlife.analysis._matching import Haystack
from hashlife.analysis.recurrence._divisors import least_divisor
from hashlife.engine.grid_topology._moving import is_same_when_moved
from hashlife.pattern import Pattern
from hashlife.rules import Grid, transition_of, unbounded


def is_on_torus(pattern: Pattern) -> bool:
    grid = pattern.rule.grid
    return grid is not None and grid.kind == "torus"


def move_round_torus(before: Pattern, after: Pattern, effort: Effort) -> Vector | None:
    """Some move that takes one pattern to the other, if there is one."""
    return next(_moves(before, after, effort), None)


def least_recurrence(pattern: Pattern, lap: int, effort: Effort) -> tuple[int, Vector]:
    """The least period and its shortest displacement, for a pattern that has only moved after `lap`.

    A wave can meet itself round the torus and make its own copy further off than light could have carried it.
    That is no displacement, so the period is the first multiple of that time which has one.
    """
    grid, light_speed = pattern.rule.grid, transition_of(pattern.rule).range
    assert grid is not None
    least = least_divisor(
        lap, lambda age: move_round_torus(pattern, effort.advance(pattern, age), effort), effort.check
    )
    moves = list(_moves(pattern, effort.advance(pattern, least), effort))
    right, down = moves[0]
    laps = 0
    while True:
        period = (laps + 1) * least
        ways = (
            way
            for x, y in moves
            for way in _ways_round(x + laps * right, y + laps * down, grid, period * light_speed)
        )
        if shortest := min(ways, key=lambda way: (abs(way[0]) + abs(way[1]), way), default=None):
            return period, shortest
        laps += 1


def _moves(before: Pattern, after: Pattern, effort: Effort) -> Iterator[Vector]:
    """Each distinct move that takes one pattern to the other, and under which the rule looks the same."""
    if not before or before.population != after.population or phase_of(before) != phase_of(after):
        return
    box = box_of(before)
    shape = at_origin(before.replace(rule=unbounded(before.rule)))
    for x, y in Haystack(after, effort).corners_of(shape, 0).cells():
        if is_same_when_moved(before.rule, x - box.x, y - box.y):
            yield x - box.x, y - box.y


def _ways_round(right: int, down: int, grid: Grid, reach: int) -> Iterator[Vector]:
    """The short moves that end where this one does, and go at most `reach` along each axis."""
    if grid.shift_y:
        turned = Grid("torus", grid.height, grid.width, shift_x=grid.shift_y)
        yield from ((x, y) for y, x in _ways_round(down, right, turned, reach))
        return
    width, height = grid.width, grid.height
    # Each lap down slides a move sideways if the edge is shifted, so a longer way down can be shorter in all.
    furthest = min(reach, width + height if grid.shift_x else height)
    for laps in range(-((furthest + down) // height), (furthest - down) // height + 1) if height else [0]:
        x, y = right - laps * grid.shift_x, down + laps * height
        for across in (x % width, x % width - width) if width else [x]:
            if max(abs(across), abs(y)) <= reach:
                yield across, y
