"""What kind of thing a pattern is: which searches to make within a budget, and what to say of the finding."""

import operator
import threading
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from math import inf
from sys import float_info

import attrs

from hashlife._support.errors import ArgumentError, LimitError, MemoryLimitError
from hashlife._support.progress import Progress, now_and_then
from hashlife.analysis._effort import Effort, OutOfTime
from hashlife.analysis._geometry import brought_near, size_of
from hashlife.analysis._subject import about
from hashlife.analysis.identify._budget import MAX_CELLS, MAX_GENERATIONS, MAX_GROWTH, SECONDS, Budget
from hashlife.analysis.identify._emissions import emissions_of
from hashlife.analysis.identify._findings import Finding, Search, Settled, Source
from hashlife.analysis.identify._growth import Populations, estimate
from hashlife.analysis.identify._identification import Identification, speed_text
from hashlife.analysis.identify._settling import identify_settled
from hashlife.analysis.identify.proofs._by_beat import prove_lap
from hashlife.analysis.identify.searches._leaps import leaps
from hashlife.analysis.identify.searches._looks import looks
from hashlife.analysis.identify.searches._stops import Stops
from hashlife.analysis.identify.searches._turns import in_turns, outcome_of
from hashlife.analysis.identify.searches._watch import watch
from hashlife.pattern import Pattern
from hashlife.rules import Rule

# Most patterns are small and simple, and a short watch settles them before any leap.
_SHORT_WATCH_GENERATIONS, _SHORT_WATCH_CELLS = 2**9, 2**14
_EXPLOSION_AGE = 2**12


def identify(
    pattern: Pattern,
    *,
    period: int | None = None,
    traits: bool = True,
    max_seconds: float | None = None,
    max_generations: int = MAX_GENERATIONS,
    max_cells: int = MAX_CELLS,
    max_growth: int = MAX_GROWTH,
    progress: Callable[[float], object] | None = None,
    cancel: threading.Event | None = None,
) -> Identification:
    """What a pattern is: a still life, oscillator, spaceship, gun or puffer, or one that dies or settles.

    The answer is proved. If no proof is found, its kind is "unknown", and it may have an estimate of how the
    pattern grows.

    By default the search for a proof leaps ahead for 10 seconds, and describing what was proved may take 10
    more. `max_seconds` sets one time for both. If you know a `period`, it is checked directly, however long
    that takes. The answer then has the least divisor of it that holds, or is "unknown". `traits=False` saves
    time by leaving out whatever needs every phase, such as the apgcode, the heat and the mod, and also the
    census.

    Three more budgets limit how long the pattern is watched one generation at a time:

    - `max_generations` is the number of those generations.
    - `max_cells` is the sum of their populations.
    - `max_growth` is the number of cells that the pattern may gain.

    If you change any of them, the pattern is watched to the end of that budget, with no clock unless you give
    `max_seconds`. If you lower any, there are no leaps either, so the answer is the same on every machine.
    The proof of a gun or puffer then looks ahead by at most 256 times `max_generations`.

    `progress` and `cancel` are as for `Pattern.advance`. Raises `ArgumentError` for a negative budget, or a
    period below 1.
    """
    budget = Budget(max_generations, max_cells, max_growth)
    if period is not None and (period := operator.index(period)) < 1:
        raise ArgumentError("a period must be at least 1")
    if max_seconds is not None and not max_seconds >= 0:
        raise ArgumentError("a budget in seconds must be a number, and cannot be negative")
    result = _Inquiry(pattern, budget, max_seconds, now_and_then(progress), cancel).result(period, traits)
    if progress is not None:
        progress(1.0)
    return about(pattern, result)


class _Inquiry:
    """One call of `identify`."""

    def __init__(
        self,
        pattern: Pattern,
        budget: Budget,
        max_seconds: float | None,
        progress: Progress,
        cancel: threading.Event | None,
    ) -> None:
        self._pattern, self._budget, self._progress, self._cancel = pattern, budget, progress, cancel
        self._start, _ = brought_near(pattern)
        self._seen: Populations = {0: pattern.population}
        self._timed = (
            None if max_seconds is None else Effort(progress, cancel, min(max_seconds, float_info.max))
        )

    def result(self, period: int | None, traits: bool) -> Identification:
        if finding := (period and self._given(period)) or self._found():
            with suppress(OutOfTime):
                found = self._identification(finding, traits)
                proved = (found.outcome or found).period
                if period is None or (proved and period % proved == 0):
                    return found
        guess = estimate(self._seen, size_of(self._start)) if period is None else None
        return Identification(
            kind="unknown",
            generation=self._start.generation + max(self._seen),
            estimated_growth=guess and guess.growth,
            estimated_exponent=guess and guess.exponent,
        )

    def _effort(self, seconds: float) -> Effort:
        """The effort for a stage of the work, which has so long unless the caller has set a time for all."""
        return self._timed or Effort(self._progress, self._cancel, seconds)

    def _given(self, period: int) -> Finding | None:
        start, effort = self._start, self._effort(inf)
        with suppress(OutOfTime):
            later = effort.advance(start, period)
            self._seen[period] = later.population
            return prove_lap([start, later], effort)
        return None

    def _found(self) -> Finding | None:
        finding = None
        if not self._budget.is_lowered:
            with suppress(OutOfTime):
                finding = self._leap_or_watch(self._effort(SECONDS))
        if not finding and self._budget != Budget():
            with suppress(OutOfTime):
                finding = outcome_of(self._watch(self._effort(inf)))
        return finding

    def _leap_or_watch(self, effort: Effort) -> Finding | None:
        with suppress(LimitError, MemoryLimitError):
            return outcome_of(self._search(effort))
        return outcome_of(self._watch(effort))  # which keeps few generations, and so may still have room

    def _watch(self, effort: Effort) -> Search:
        return watch(self._start, self._budget, self._budget.max_leap, self._seen, effort)

    def _search(self, effort: Effort) -> Search:
        start = self._start
        turns = min(_SHORT_WATCH_GENERATIONS, _SHORT_WATCH_CELLS // (start.population + 1))
        yield from islice(self._watch(effort), turns + 1)
        stops = Stops(start, self._seen)

        def leaps_to_looks() -> float:
            """How many times as long the leaps may take as the looks."""
            return 64 if stops.is_huge else 2 if stops.is_growing else 1 / 2

        age = 0
        both = leaps(stops, effort), looks(stops, self._budget.max_generations, effort)
        for finding in in_turns(*both, leaps_to_looks):
            yield finding
            if stops.age > age and self._explodes():  # so it is asked once at each stop
                return
            age = stops.age

    def _explodes(self) -> bool:
        """Whether the pattern has outgrown its budget, too soon or too fast to be a gun or puffer."""
        if max(self._seen.values()) - self._start.population <= self._budget.max_growth:
            return False
        size = size_of(self._start)
        guess = estimate(self._seen, size)
        return 2 * size <= max(self._seen) <= _EXPLOSION_AGE or (
            guess is not None and guess.growth == "quadratic"
        )

    def _identification(self, finding: Finding, traits: bool) -> Identification:
        effort = self._effort(SECONDS if self._budget == Budget() else inf)
        if isinstance(finding, Settled):
            return identify_settled(self._pattern, finding, self._budget if traits else None, effort)
        return _identify_source(finding, self._start.rule, effort)


def _identify_source(source: Source, rule: Rule, effort: Effort) -> Identification:
    found = Identification(
        kind="puffer" if any(source.displacement) else "gun",
        period=source.period,
        displacement=source.displacement,
        speed=speed_text(source.period, source.displacement),
        generation=source.generation,
    )
    with suppress(OutOfTime, LimitError):
        found = attrs.evolve(found, emissions=emissions_of(source, rule, effort))
    return found
