"""Going through the generations of patterns, one at a time until they recur, or in growing strides."""

from collections.abc import Iterator
from typing import NamedTuple

from hashlife._support.errors import LimitError
from hashlife._support.limits import MAX_WATCHED_GENERATIONS
from hashlife.analysis._geometry import Vector
from hashlife.analysis.recurrence._signs import move_between
from hashlife.pattern import Pattern


class Recurrence(NamedTuple):
    """The generations after which some patterns are as they were, and how far each has then moved."""

    period: int
    moves: list[Vector]


class RecurrenceWatch:
    """Brent's method for finding a recurrence: it keeps generations 0, 1, 3, 7 and so on in turn."""

    def __init__(self, *patterns: Pattern) -> None:
        self._kept, self._age, self._wait = patterns, 0, 1

    def see(self, *patterns: Pattern) -> Recurrence | None:
        """The recurrence that the next generation shows, if any."""
        self._age += 1
        moves = [move for move in map(_move, self._kept, patterns) if move is not None]
        if len(moves) == len(patterns):
            return Recurrence(self._age, moves)
        if self._age == self._wait:
            self._kept, self._age, self._wait = patterns, 0, 2 * self._wait
        return None


def _move(before: Pattern, after: Pattern) -> Vector | None:
    return move_between(before, after) if before else (0, 0)  # empty space stays empty


def watched(first: int, last: int, pattern: Pattern) -> Iterator[int]:
    """The generations from `first` to `last`. Raises LimitError on reaching more than may be watched."""
    for generation in range(first, last + 1):
        if generation - first == MAX_WATCHED_GENERATIONS:
            raise LimitError(
                f"under the rule {pattern.rule} every generation has to be looked at until the cells recur, "
                f"and they did not within {MAX_WATCHED_GENERATIONS:,}"
            )
        yield generation


def next_stride(done: int) -> int:
    """How far to look next, when nothing has gone wrong in `done` generations.

    What follows a collision may be chaos, so strides grow steadily for as long as chaos could be run at all.
    """
    return max(256, 3 * done, done * done >> 24)
