"""Leaping ahead in strides that double.

That finds what takes long to settle, and periods like 2^k. It also measures the cells gained in a generation
ever more exactly, and for a gun or puffer that is a fraction whose denominator divides the period.
"""

from fractions import Fraction
from functools import partial
from itertools import pairwise
from math import isqrt

import attrs

from hashlife.analysis._effort import Effort
from hashlife.analysis._geometry import size_of
from hashlife.analysis.identify._findings import Search, Settled
from hashlife.analysis.identify._growth import Populations
from hashlife.analysis.identify._recurrence import move_between
from hashlife.analysis.identify.proofs._by_beat import prove_recurrence, recurrence
from hashlife.analysis.identify.proofs._parts import separate_bodies
from hashlife.analysis.identify.proofs._slow_gun import prove_slow_gun
from hashlife.analysis.identify.searches._guesses import attempt, furthest, try_lap
from hashlife.pattern import Pattern

# Strides in each doubling of the age. With n of them, periods are found that are a power of two times a
# number up to n. The second is tried only if the engine has taken the first all the way.
_STRIDES = (4, 256)
_FIRST_STRIDE = 16
_LEAST_WINDOW, _MOST_WINDOW = 2**5, 2**17  # for the periods of parts


@attrs.define
class Leaps:
    """One pattern's leaps. `stops` has it by its age: at the start, and each time that has doubled."""

    start: Pattern
    seen: Populations
    effort: Effort
    stops: dict[int, Pattern] = attrs.field(init=False)
    _guessed: dict[int, int] = attrs.field(init=False, factory=dict)  # the age at which each lap was tried

    def __attrs_post_init__(self) -> None:
        self.stops = {0: self.start}

    def stop_by(self, age: int) -> Pattern:
        """The latest stop up to this age."""
        return self.stops[max(each for each in self.stops if each <= age)]

    def search(self) -> Search:
        for strides in _STRIDES:
            age = 0
            while age < furthest(self.start):
                stride = max(age // strides, _FIRST_STRIDE)
                yield from self._doubling(age, stride, strides)
                age += strides * stride
                yield attempt(partial(self._prove_parts, age), self.effort)
                yield from self._guess_from_growth(age)

    def _doubling(self, age: int, stride: int, strides: int) -> Search:
        effort, now, stop = self.effort, self.stops[age], self.stops[age]
        # Some patterns, such as replicators, have few cells at just the multiples of a power of two.
        third = stride // 3 if age.bit_length() % 2 else 0
        for generations in (third, stride - third, *[stride] * (strides - 1)):
            now = effort.advance(now, generations)
            self.seen[now.generation - self.start.generation] = now.population
            yield self._recurrence(stop, now) if generations else None
        self.stops[age + strides * stride] = now
        yield attempt(lambda: prove_recurrence(stop, now, effort) or prove_slow_gun(stop, now, effort), effort)

    def _recurrence(self, stop: Pattern, now: Pattern) -> Settled | None:
        if not now:
            return Settled((), now.generation)
        for earlier in (self.start, stop):
            if (move := move_between(earlier, now)) is not None:
                return recurrence(earlier, now.generation, move)
        return None

    def _prove_parts(self, age: int) -> Settled | None:
        """The proof that the pattern is parts that each recur, if it has stopped growing by this age."""
        now = self.stops[age]
        earlier = [population for each, population in self.seen.items() if each <= age // 2]
        if now.rule.grid is not None or 4 * (now.population - max(earlier)) > max(earlier) - min(earlier):
            return None
        # The paths of spaceships in the window must be short beside the gaps that have opened between them.
        is_spreading = size_of(now) > size_of(self.start) + age // 64
        window = min(max(age // (64 if is_spreading else 2), _LEAST_WINDOW), _MOST_WINDOW)
        if (courses := separate_bodies(now, window, self.effort)) is None:
            return None
        return Settled(tuple(body for bodies in courses.values() for body in bodies), now.generation + window)

    def _guess_from_growth(self, age: int) -> Search:
        """A search with the lap that the rate of growth suggests, if it is near enough to a simple fraction."""
        # At these ages, whatever flickers with a period of 2, 3 or 4 is in one phase.
        ages = [3 * age // 4, 3 * age // 8, 3 * age // 16, 3 * age // 32]
        if not all(each in self.seen and each % 12 == 0 for each in ages):
            return
        latest, *earlier = (
            Fraction(self.seen[late] - self.seen[early], late - early) for late, early in pairwise(ages)
        )
        error = max(Fraction(1, age), *(abs(latest - rate) for rate in earlier))
        simple = latest.limit_denominator(isqrt(int(1 / error) // 8) or 1)
        lap = simple.denominator
        # A lap that has failed may suit a later start, once something has settled.
        if abs(simple - latest) <= error < Fraction(1, 8) and age >= 16 * self._guessed.get(lap, 0):
            self._guessed[lap] = age
            yield from try_lap(self.stop_by(age // (16 * lap)), lap, self.effort)
