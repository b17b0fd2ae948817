"""How long a pattern lives, and what it leaves.

HashLife runs ahead in growing strides. Where the population hints that the pattern has settled, it is cut
into clusters that repeat (`_clusters`) and are proved never to meet (`_meetings`). The clusters can be traced
backwards as well as forwards, and the lifespan is the generation from which the pattern always agrees with
them. The hints decide only when to try: whatever is reported has been proved. `grids/` has the proofs for a
bounded grid.
"""

import threading
from collections import Counter
from collections.abc import Callable

import attrs

from hashlife._bridge import phase_of
from hashlife._support.cancelling import stop_if_set
from hashlife._support.errors import RuleError
from hashlife._support.progress import Progress
from hashlife.analysis._effort import Effort
from hashlife.analysis._names import common_names
from hashlife.analysis._states import has_boundary
from hashlife.analysis._subject import about
from hashlife.analysis.census._ash import Ash, plane_ash
from hashlife.analysis.census._budget import MAX_GENERATIONS, MAX_PERIOD, MAX_POPULATION, Budget
from hashlife.analysis.census._orbits import PhasedRule
from hashlife.analysis.census._parts import Layout
from hashlife.analysis.census._result import Census, commonest_first
from hashlife.pattern import Pattern

_FIRST_STRIDE = 64
_GRACE = 128
_SHORT_WINDOWS = (4, 32)  # nearly all ash, and nearly all the rest
_FIRST_LONG_LOOK = 4096
_FIRST_LONG_LAP = 1024
_FIRST_JOINING = 16384  # hardly any soup lives so long
_CHEAP_CELL_STEPS = 2**21


def census(
    pattern: Pattern,
    *,
    max_generations: int = MAX_GENERATIONS,
    max_population: int = MAX_POPULATION,
    max_period: int = MAX_PERIOD,
    progress: Callable[[float], object] | None = None,
    cancel: threading.Event | None = None,
) -> Census:
    """How long a pattern takes to settle, and which objects it leaves.

    A pattern has settled once it is only still lifes, oscillators and spaceships that will never affect each
    other, and that is proved. The result is unsettled if it takes more than `max_generations`, if the
    population is seen to pass `max_population`, or if an object's period is above `max_period`. Under History
    and Super it is the census of the live cells.

    `progress` and `cancel` are as for `Pattern.advance`.

    Raises `RuleError` where objects cannot be told apart, as under a rule file or Larger than Life, and for a
    pattern with boundary cells. Raises `ArgumentError` for a negative budget, or a `max_period` below 1.
    """
    if has_boundary(pattern):
        raise RuleError("a census cannot be taken with boundary cells (state 6), which kill their neighbours")
    live = pattern.without_marks()
    budget = Budget(max_generations, max_population, max_period)
    budget.check(live.rule, "census")
    result = CensusRun(live, budget, progress, cancel).result()
    if progress is not None:
        progress(1.0)
    return about(pattern, attrs.evolve(result, rule=str(pattern.rule)))


class CensusRun:
    """One pattern on its way to a census, with a budget that has been checked."""

    def __init__(
        self, pattern: Pattern, budget: Budget, progress: Progress, cancel: threading.Event | None
    ) -> None:
        self._budget = budget
        self._progress, self._cancel = progress, cancel
        self._stops = [pattern]  # after each stride
        self._populations = [pattern.population]
        self._fraction = 0.0
        self._is_known_to_settle = False

    def result(self) -> Census:
        """The census, which does not yet know its rule or its pattern."""
        self._check()
        while self._populations[-1] <= self._budget.max_population:
            pattern = self._stops[-1]
            age = self._age(pattern)
            if age == self._budget.max_generations:
                return self._last_look()
            if result := self._try_to_settle(pattern):
                return result
            used = max(
                age / self._budget.max_generations,
                self._populations[-1] / max(self._budget.max_population, 1),
            )
            if self._progress is not None:
                self._fraction = max(self._fraction, used)
                self._progress(self._fraction)
            self._advance(self._stride(age))
        return self._unsettled()

    def lifespan(self, settled_by: int) -> int:
        """The lifespan of a pattern that is known to have settled by this age, with no look before that."""
        while (age := self._age(self._stops[-1])) < settled_by:
            self._advance(self._stride(age))
        self._is_known_to_settle = True
        lifespan = self.result().lifespan
        assert lifespan is not None, "what is known to settle is within the budget"
        return lifespan

    def _stride(self, age: int) -> int:
        # Powers of two suit HashLife. Four strides double the age, so the run overshoots by little.
        # The quick census checks the population at the same ages, and must follow any change here.
        return min(max(_FIRST_STRIDE, 1 << age.bit_length() >> 3), self._budget.max_generations - age)

    def _last_look(self) -> Census:
        """The census at the end of the budget.

        A spaceship may be only just leaving, so the proof is sought a little beyond the budget.
        """
        unsettled = self._unsettled()
        self._advance(_GRACE)
        if self._populations[-1] <= self._budget.max_population:
            result = self._try_to_settle(self._stops[-1])
            if result and result.lifespan is not None and result.lifespan <= self._budget.max_generations:
                return attrs.evolve(result, generation=self._budget.max_generations)
        return unsettled

    def _advance(self, generations: int) -> None:
        self._stops.append(self._stops[-1].advance(generations, cancel=self._cancel))
        self._populations.append(self._stops[-1].population)

    def _unsettled(self) -> Census:
        return Census(lifespan=None, generation=self._age(self._stops[-1]), population=self._populations[-1])

    def _age(self, pattern: Pattern) -> int:
        return pattern.generation - self._stops[0].generation

    def _check(self) -> None:
        stop_if_set(self._cancel)

    @property
    def _is_growing(self) -> bool:
        return 4 * self._populations[-1] > 5 * max(self._populations[-9:-4], default=0)

    def _windows(self, age: int) -> list[int]:
        """The longest periods that are worth looking for now, each in turn."""
        *earlier, population = self._populations[-9:]
        is_growing = self._is_growing
        windows: tuple[int, ...] = ()
        if age > self._budget.max_generations:
            windows = (
                *_SHORT_WINDOWS,
                _CHEAP_CELL_STEPS // (population + 1) if is_growing else self._budget.max_period,
            )
        elif age >= _FIRST_LONG_LOOK and age.bit_count() == 1 and not is_growing:
            windows = (*_SHORT_WINDOWS, age // 32)
        elif self._is_known_to_settle or population in earlier[-3:]:
            windows = _SHORT_WINDOWS
        return sorted({min(window, self._budget.max_period) for window in windows if window})

    def _try_to_settle(self, pattern: Pattern) -> Census | None:
        """The census, if this generation can be proved to have settled."""
        ash = self._as_ash(pattern)
        return None if ash is None else self._report(ash, self._first_settled(ash))

    def _as_ash(self, pattern: Pattern) -> Ash | None:
        age = self._age(pattern)
        windows, is_last = self._windows(age), age > self._budget.max_generations
        joining = is_last or (age >= _FIRST_JOINING and age.bit_count() == 1)
        if pattern.rule.grid is None:
            phased = PhasedRule(pattern.rule, phase_of(pattern))
            cells = sorted(pattern.states()) if windows else []
            return plane_ash(cells, phased, windows, self._check, joining=joining)

        from hashlife.analysis.census.grids._open_ash import open_ash
        from hashlife.analysis.census.grids._sections import sectioned_ash

        ash: Ash | None = open_ash(pattern, windows, self._check, joining=joining) if windows else None
        is_due = age.bit_count() == 1 and (age < _FIRST_LONG_LAP or not self._is_growing)
        if ash is None and (is_last or is_due):
            longest_lap = max(age, self._budget.max_period, MAX_GENERATIONS) if is_last else age
            return sectioned_ash(pattern, age, longest_lap, self._budget, Effort(None, self._cancel))
        return ash

    def _first_settled(self, ash: Ash) -> Pattern:
        """The first generation from which the pattern always agrees with the ash."""
        now = self._stops[-1].generation

        def has_their_population(pattern: Pattern) -> bool:
            return pattern.population == ash.population(pattern.generation - now)

        def has_their_cells(pattern: Pattern) -> bool:
            time = pattern.generation - now
            return has_their_population(pattern) and set(pattern.states()) == ash.cells(time)

        # Each search gives a generation that the lifespan cannot come before. Once the pattern agrees with
        # clusters that do not meet again, it agrees for good.
        first = self._bisect(self._stops[0], has_their_population)
        while True:
            if not has_their_cells(first):
                first = self._bisect(first, has_their_cells)
            meeting = ash.last_meeting(first.generation - now)
            if meeting is None:
                return first
            first = first.advance(now + meeting + 1 - first.generation, cancel=self._cancel)

    def _bisect(self, start: Pattern, agrees: Callable[[Pattern], bool]) -> Pattern:
        """A generation that agrees, and is either `start` or the next after one that does not."""
        high = self._stops[-1]
        for low in [*(stop for stop in self._stops[-2::-1] if stop.generation > start.generation), start]:
            if not agrees(low):
                break
            high = low
        while (gap := high.generation - low.generation) > 1:
            middle = low.advance(1 << (gap - 1).bit_length() - 1, cancel=self._cancel)
            low, high = (low, middle) if agrees(middle) else (middle, high)
        return high

    def _report(self, ash: Ash, first: Pattern) -> Census:
        placed = list(ash.objects(first.generation - self._stops[-1].generation))
        objects = commonest_first(Counter(each.apgcode for each in placed))
        return Census(
            lifespan=self._age(first),
            generation=self._age(self._stops[-1]),
            population=first.population,
            objects=objects,
            names=common_names(objects, first.rule),
            layout=Layout.of(first, placed),
        )
