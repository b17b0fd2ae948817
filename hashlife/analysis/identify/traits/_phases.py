"""The phases of a periodic pattern, as far as a budget allows."""

from collections.abc import Iterator
from contextlib import suppress
from time import monotonic

from hashlife._bridge import tree_of, with_tree
from hashlife._support.errors import LimitError, MemoryLimitError
from hashlife._support.numbers import abbreviated
from hashlife.analysis._effort import Effort, OutOfTime
from hashlife.analysis.identify._budget import Budget
from hashlife.core.queries.square_count import square_count
from hashlife.pattern import Pattern

_SURELY_TOO_MANY = 4  # the start may be among the fuller phases, so it must pass the budget this many times
_BYTES_FOR_A_SQUARE = 128  # about twice what one takes, which leaves half of the cap for stepping
_SECONDS_TO_JUDGE = 0.25
_MOST_KEPT = 2**20  # no period up to this has more divisors than a cell has states


class PastBudgetError(LimitError):
    """The phases are too many, or have too many cells."""


class Phases:
    """The generations of one period, to go through any number of times.

    The memory cap has `room` for so many at once. They are `kept` if that is all of them, and otherwise
    stepped afresh each time. Making them or going through them raises PastBudgetError once they are known to
    be past the budget.
    """

    def __init__(self, start: Pattern, period: int, budget: Budget, effort: Effort) -> None:
        self.start, self.period, self.effort = start, period, effort
        self._max_cells = budget.max_cells
        if period > budget.max_generations:
            raise PastBudgetError(
                f"a period of {abbreviated(period)} is past the budget of "
                f"{abbreviated(budget.max_generations)} generations"
            )
        self._require_within_budget(period * start.population // _SURELY_TOO_MANY)
        self.kept: list[Pattern] | None = None
        self.room = max(start.engine.max_bytes // (square_count(tree_of(start)) * _BYTES_FOR_A_SQUARE), 1)
        if period <= min(self.room, _MOST_KEPT):
            with suppress(MemoryLimitError):
                self.kept = list(self._stepped())

    def __iter__(self) -> Iterator[Pattern]:
        for phase in self.kept or self._stepped():
            self.effort.check()
            yield phase

    def __getitem__(self, age: int) -> Pattern:
        return self.kept[age] if self.kept else self.effort.advance(self.start, age)

    def _stepped(self) -> Iterator[Pattern]:
        now, cells, began = self.start, 0, monotonic()
        for age in range(self.period):
            if age:
                self._require_time(monotonic() - began, age)
                now = self.effort.advance(now, 1)
            cells += now.population
            self._require_within_budget(cells)
            yield with_tree(now, tree_of(now))  # a snapshot would hold a copy of all its tiles

    def _require_time(self, seconds: float, done: int) -> None:
        """Give up now if, at the rate so far, the time would end before the last phase."""
        if seconds > _SECONDS_TO_JUDGE and seconds / done * (self.period - done) > self.effort.seconds_left:
            raise OutOfTime("too many phases for the time that is left")

    def _require_within_budget(self, cells: int) -> None:
        if cells > self._max_cells:
            raise PastBudgetError(
                f"the populations of {abbreviated(self.period)} phases add up to more than the budget of "
                f"{abbreviated(self._max_cells)} cells"
            )
