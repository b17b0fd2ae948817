"""Whether a whole pattern comes back, where, and how soon."""

from collections.abc import Callable, Iterator
from math import isqrt

from hashlife.pattern import Pattern
from hashlife.rules import Grid

Vector = tuple[int, int]
Advance = Callable[[Pattern, int], Pattern]  # `Pattern.advance`, with the caller's cancelling built in


def divisors(number: int) -> list[int]:
    small = [factor for factor in range(1, isqrt(number) + 1) if number % factor == 0]
    return sorted({*small, *(number // factor for factor in small)})


def drift(before: Pattern, after: Pattern) -> Vector | None:
    """How far the cells have moved, if they are the same cells and the grid looks the same from there."""
    if before.population != after.population:
        return None
    old, new = before.bbox, after.bbox
    if old is None or new is None or (old.width, old.height) != (new.width, new.height):
        return None
    right, down = new.x - old.x, new.y - old.y
    grid = before.rule.grid
    if grid and grid.kind != "torus" and ((right and grid.width) or (down and grid.height)):
        return None
    return (right, down) if before.shift(right, down) == after else None


def least_on_torus(pattern: Pattern, period: int, advance: Advance) -> tuple[int, Vector]:
    """The least period and its displacement, for a pattern that is known to recur after `period`.

    `drift` goes by bounding boxes, so it misses a recurrence that lies across an edge.
    """
    grid = pattern.rule.grid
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
            if max(abs(right), abs(down)) <= trial  # nothing outruns light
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


def repeating_tail(values: list[int]) -> int | None:
    """The least period with which the later half of `values` repeats, if it does so at least twice."""
    tail = values[len(values) // 2 :]
    borders = [0] * len(tail)  # the prefix function of Knuth, Morris and Pratt
    border = 0
    for index in range(1, len(tail)):
        while border and tail[index] != tail[border]:
            border = borders[border - 1]
        border += tail[index] == tail[border]
        borders[index] = border
    period = len(tail) - border
    return period if 0 < 2 * period <= len(tail) else None
