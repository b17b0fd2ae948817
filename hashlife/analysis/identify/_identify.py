"""What kind of thing a pattern is, and the search for its period."""

import threading
from collections.abc import Callable
from math import lcm

import attrs

from hashlife._support.progress import now_and_then
from hashlife.analysis._effort import Effort
from hashlife.analysis._geometry import Vector, brought_near, differing
from hashlife.analysis._subject import about
from hashlife.analysis.identify._budget import MAX_CELLS, MAX_GENERATIONS, MAX_GROWTH, Budget
from hashlife.analysis.identify._forecast import Steady, prove
from hashlife.analysis.identify._identification import Identification, speed_text
from hashlife.analysis.identify._periodic import describe
from hashlife.analysis.identify._recurrence import move_between, rhythm
from hashlife.analysis.identify._torus import is_moved_copy, least_recurrence
from hashlife.pattern import Pattern
from hashlife.rules import TableLogic, transition_of

_LOOKAHEAD = 256  # a proof leaps, so it may go this many times further than the generations taken one by one
_FIRST_REVIEW = 64


def identify(
    pattern: Pattern,
    *,
    max_generations: int = MAX_GENERATIONS,
    max_cells: int = MAX_CELLS,
    max_growth: int = MAX_GROWTH,
    progress: Callable[[float], object] | None = None,
    cancel: threading.Event | None = None,
) -> Identification:
    """What a pattern is: a still life, oscillator, spaceship, gun or puffer, or one that dies or settles.

    The pattern is watched a generation at a time, for at most `max_generations`, until the populations of
    those generations add up to `max_cells`, and until it has gained more than `max_growth` cells. What is not
    proved by then is "unknown". The proof of a gun or puffer leaps further ahead, by at most 256 times
    `max_generations`.

    `progress` is told now and then the fraction of the budget spent. Setting `cancel` raises Cancelled.
    """
    budget = Budget(max_generations, max_cells, max_growth)
    start, _ = brought_near(pattern)
    effort = Effort(now_and_then(progress), cancel)
    result = about(pattern, IdentifyRun(start, budget, _LOOKAHEAD * budget.max_generations, effort).result())
    if progress is not None:
        progress(1.0)
    return result


@attrs.define
class IdentifyRun:
    """One pattern being watched, and its budget. `steady` is set along with any result that is proved."""

    start: Pattern
    budget: Budget
    max_leap: int
    effort: Effort
    steady: Steady | None = None

    def result(self) -> Identification:
        """What the pattern is.

        A recurrence of the start is seen at once, and a later one by Brent's method.
        """
        now = saved = self.start
        counts = [now.population]
        # Where cells may stay for good, as wires and trails do, only those that change show a rhythm.
        counts_changes = now.rule.states > 2 and not isinstance(transition_of(now.rule).logic(0), TableLogic)
        age = cells = 0
        review = _FIRST_REVIEW
        while now and age < self.budget.max_generations and cells + now.population <= self.budget.max_cells:
            age, cells = age + 1, cells + now.population
            self.effort.spent = max(age / self.budget.max_generations, cells / self.budget.max_cells)
            before, now = now, self.effort.advance(now, 1)
            counts.append((differing(now, before) if counts_changes else now).population)
            if move_between(self.start, now) or move_between(saved, now):
                return self._recurring(saved, now)
            if now.population - self.start.population > self.budget.max_growth:
                break
            if age.bit_count() == 1:
                saved = now
            if age == review and now:
                review += review // 2 + 1  # odd steps too, so that a bad phase is not met every time
                if result := self._review(now, counts):
                    return result
        if not now:
            self.steady = Steady(now.generation, 1)
            return Identification(kind="dies", generation=now.generation)
        return self._review(now, counts) or Identification(kind="unknown", generation=now.generation)

    def _recurring(self, saved: Pattern, now: Pattern) -> Identification:
        """What the pattern is, given that `now` is the start or `saved` again, perhaps moved."""
        move = move_between(self.start, now)
        period = now.generation - (self.start if move else saved).generation
        if self._is_on_torus:
            return self._recurring_on_torus(period, now)
        self.steady = Steady(now.generation, period)
        if not move:
            return Identification(kind="settles", generation=now.generation)
        return self._periodic(period, move, now)

    @property
    def _is_on_torus(self) -> bool:
        grid = self.start.rule.grid
        return grid is not None and grid.kind == "torus"

    def _recurring_on_torus(self, lap: int, now: Pattern) -> Identification:
        """What the pattern is, given that from `now` on it only moves in each lap."""
        grid = now.rule.grid
        assert grid is not None
        # As many laps as the torus has cells bring any move back to where it began.
        self.steady = Steady(now.generation, lap * (grid.width or 1) * (grid.height or 1))
        if recurrence := least_recurrence(self.start, lap, self.effort.advance, self.effort):
            return self._periodic(*recurrence, now)
        return Identification(kind="settles", generation=now.generation)

    def _periodic(self, period: int, move: Vector, now: Pattern) -> Identification:
        return describe(self.start, period, move, now.generation, self.budget, self.effort)

    def _review(self, now: Pattern, counts: list[int]) -> Identification | None:
        """What can be proved now, if a count of cells has been changing in a rhythm."""
        beat = rhythm(counts)
        if beat is None:
            return None
        # A count of cells is blind to a part that comes back turned or flipped, as a glider or blinker does.
        laps = sorted({lcm(beat, 4), lcm(2 * beat, 4), 4 * beat, lcm(4 * beat, 3)})
        if self._is_on_torus:  # boxes say nothing of a pattern that always lies across an edge
            for lap in laps:
                if is_moved_copy(now, self.effort.advance(now, lap), self.effort):
                    return self._recurring_on_torus(lap, now)
        # The proof needs range 1 and no special places, and only a rule with logic is sure to have both.
        if now.rule.grid is not None or transition_of(now.rule).logic(0) is None:
            return None
        for lap in laps:
            # Leaping a few laps gives every stream a whole segment for the forecast to copy.
            later = self.effort.advance(now, 2 * lap)
            if proof := prove(later, lap, self.max_leap - 2 * lap, self.effort.advance):
                self.steady = proof.steady
                if proof.source is None:
                    return Identification(kind="settles", generation=proof.generation)
                period, move = proof.source.period, proof.source.displacement
                return Identification(
                    kind="puffer" if any(move) else "gun",
                    period=period,
                    displacement=move,
                    speed=speed_text(period, move),
                    generation=proof.generation,
                )
        return None
