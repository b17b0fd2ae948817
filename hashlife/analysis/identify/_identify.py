"""What kind of thing a pattern is, and the search for its period."""

import operator
import threading
from collections.abc import Callable, Iterator
from itertools import pairwise
from math import gcd, lcm
from typing import Literal

import attrs

from hashlife._support.cancelling import stop_if_set
from hashlife._support.errors import ArgumentError
from hashlife._support.numbers import to_decimal
from hashlife._support.progress import now_and_then
from hashlife.analysis._geometry import Vector, agreeing, brought_near, differing
from hashlife.analysis._names import common_name
from hashlife.analysis.identify._forecast import Steady, prove
from hashlife.analysis.identify._recurrence import move_between, rhythm
from hashlife.analysis.identify._torus import is_moved_copy, least_recurrence
from hashlife.formats.apgcodes._large_patterns import apgcode_of_pattern
from hashlife.pattern import Pattern
from hashlife.rules import TableLogic, transition_of

Kind = Literal["still life", "oscillator", "spaceship", "gun", "puffer", "dies", "settles", "unknown"]

MAX_GENERATIONS = 2**17
MAX_CELLS = 2**32
MAX_GROWTH = 2**19

_LOOKAHEAD = 256  # a proof leaps, so it may go this many times further than the generations taken one by one
_FIRST_REVIEW = 64


@attrs.frozen(kw_only=True)
class Identification:
    """What `identify` has proved. A field that does not apply to the kind is None.

    `period` is the least one, and `displacement` the move in one period; for a gun or puffer they are its
    core's. `heat` is the mean number of cells that change in a generation. `generation` is how far it looked,
    which for a pattern that dies is the first generation at which it is empty.
    """

    kind: Kind
    period: int | None = None
    displacement: tuple[int, int] | None = None
    speed: str | None = None
    apgcode: str | None = None
    name: str | None = None
    heat: float | None = None
    generation: int = attrs.field(repr=to_decimal)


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
    max_generations, max_cells, max_growth = map(operator.index, (max_generations, max_cells, max_growth))
    if min(max_generations, max_cells, max_growth) < 0:
        raise ArgumentError("a budget cannot be negative")
    start, _ = brought_near(pattern)
    leap = _LOOKAHEAD * max_generations
    run = IdentifyRun(start, max_generations, leap, max_cells, max_growth, now_and_then(progress), cancel)
    result = run.result()
    if progress is not None:
        progress(1.0)
    return result


def speed_text(period: int, displacement: Vector) -> str | None:
    """A speed in lowest terms, such as `c/4 diagonal`, `2c/5 orthogonal` or `(2,1)c/6 oblique`."""
    common = gcd(period, *displacement)
    short, long = sorted(abs(part) // common for part in displacement)
    if not long:
        return None
    light = "c" if period == common else f"c/{period // common}"
    if 0 < short < long:
        return f"({long},{short}){light} oblique"
    return f"{long if long > 1 else ''}{light} {'diagonal' if short else 'orthogonal'}"


@attrs.define
class IdentifyRun:
    """One pattern being watched, and its budget. `steady` is set along with any result that is proved."""

    start: Pattern
    max_generations: int
    max_leap: int
    max_cells: int
    max_growth: int
    progress: Callable[[float], object] | None
    cancel: threading.Event | None
    steady: Steady | None = None
    _spent: float = 0.0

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
        while now and age < self.max_generations and cells + now.population <= self.max_cells:
            age, cells = age + 1, cells + now.population
            self._spent = max(age / self.max_generations, cells / self.max_cells)
            before, now = now, self._advance(now, 1)
            counts.append((differing(now, before) if counts_changes else now).population)
            if move_between(self.start, now) or move_between(saved, now):
                return self._recurring(saved, now)
            if now.population - self.start.population > self.max_growth:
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

    def _advance(self, pattern: Pattern, generations: int) -> Pattern:
        self._report()
        report = self._report if self.progress and generations > 1 else None
        return pattern.advance(generations, progress=report, cancel=self.cancel)

    def _report(self, _fraction_of_step: float = 0.0) -> None:
        stop_if_set(self.cancel)
        if self.progress is not None:
            self.progress(self._spent)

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
        if recurrence := least_recurrence(self.start, lap, self._advance, self.cancel):
            return self._periodic(*recurrence, now)
        return Identification(kind="settles", generation=now.generation)

    def _periodic(self, period: int, move: Vector, now: Pattern) -> Identification:
        code = apgcode_of_pattern(self._phases(period), period, moves=any(move))
        return Identification(
            kind="spaceship" if any(move) else "oscillator" if period > 1 else "still life",
            period=period,
            displacement=move,
            speed=speed_text(period, move),
            apgcode=code,
            name=code and common_name(code, now.rule),
            heat=self._heat(period),
            generation=now.generation,
        )

    def _phases(self, count: int) -> Iterator[Pattern]:
        now = self.start
        for _ in range(count):
            yield now
            now = self._advance(now, 1)

    def _heat(self, period: int) -> float | None:
        if transition_of(self.start.rule).phase_count > 1:
            return None  # the whole background changes
        changes = 0
        for before, now in pairwise(self._phases(period + 1)):
            if now.rule.states == 2:
                changes += (before ^ now).population
            else:
                changes += (before | now).population - agreeing(before, now).population
        return changes / period

    def _review(self, now: Pattern, counts: list[int]) -> Identification | None:
        """What can be proved now, if a count of cells has been changing in a rhythm."""
        beat = rhythm(counts)
        if beat is None:
            return None
        # A count of cells is blind to a part that comes back turned or flipped, as a glider or blinker does.
        laps = sorted({lcm(beat, 4), lcm(2 * beat, 4), 4 * beat, lcm(4 * beat, 3)})
        if self._is_on_torus:  # boxes say nothing of a pattern that always lies across an edge
            for lap in laps:
                if is_moved_copy(now, self._advance(now, lap), self.cancel):
                    return self._recurring_on_torus(lap, now)
        # The proof needs range 1 and no special places, and only a rule with logic is sure to have both.
        if now.rule.grid is not None or transition_of(now.rule).logic(0) is None:
            return None
        for lap in laps:
            # Leaping a few laps gives every stream a whole segment for the forecast to copy.
            later = self._advance(now, 2 * lap)
            if proof := prove(later, lap, self.max_leap - 2 * lap, self._advance):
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
