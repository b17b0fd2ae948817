"""Leaping ahead in strides that double.

That finds what takes long to settle, and periods like 2^k. It also measures the cells gained in a generation
ever more exactly, and for a gun or puffer that is a fraction whose denominator divides the period.
"""

from fractions import Fraction
from itertools import pairwise
from math import isqrt

from hashlife.analysis._effort import Effort
from hashlife.analysis._geometry import size_of
from hashlife.analysis.identify._findings import Search, Settled
from hashlife.analysis.identify._growth import Populations
from hashlife.analysis.identify.proofs._by_beat import recurrence_of_any
from hashlife.analysis.identify.searches._guesses import try_lap, try_path
from hashlife.analysis.identify.searches._stops import Stops

_FIRST_AGE, _FIRST_HUGE_AGE = 2**6, 2**15
# Strides in a doubling of the age. For a huge pattern that may take seconds, so it is not to be overshot.
_STRIDES, _HUGE_STRIDES, _FEW_STRIDES, _MOST_STRIDES = 2, 8, 16, 4096
_LEAST_SIZE = 2**12  # in a smaller pattern, looks find a long period sooner than many strides would
_RETRY = 16  # a lap that has failed is tried again at so many times the age, when more may have settled


def leaps(stops: Stops, effort: Effort) -> Search:
    """A search with one stride to a turn, which makes the stops."""
    tried: dict[int, int] = {}  # the age at which each lap last was
    while stops.age < stops.furthest:
        yield from _to_next_stop(stops, effort)
        age, lap = stops.age, stops.is_growing and _lap_by_growth(stops.seen, stops.age)
        if lap and age >= _RETRY * tried.get(lap, 0):
            tried[lap] = age
            yield from try_lap(stops.by(age // (_RETRY * lap)), lap, stops, effort)


def _to_next_stop(stops: Stops, effort: Effort) -> Search:
    now = stop = stops.by(stops.age)
    path = [stop]
    for generations in _strides(stops):
        now = effort.advance(now, generations)
        stops.seen[stops.age_of(now)] = now.population
        if not now:
            yield Settled((), now.generation)
        path[_HUGE_STRIDES:] = [now]  # a few are kept, to spare a proof from running them again
        yield recurrence_of_any((stops.start, stop), now)
    stops.add(now)
    yield try_path(path, effort)


def _strides(stops: Stops) -> list[int]:
    """The generations in each stride to the next stop. With n strides, a period of n times 2^k is found."""
    span = stops.age or (_FIRST_HUGE_AGE if stops.is_huge else _FIRST_AGE)
    count, size = _HUGE_STRIDES if stops.is_huge else _STRIDES, size_of(stops.by(stops.age))
    # Until a pattern recurs, the engine gains nothing from strides that are longer than it is wide.
    if size <= 2 * size_of(stops.start):
        fitting = span >> max(size, _LEAST_SIZE).bit_length()
        few = count if stops.is_huge else min(span // _FIRST_AGE, _FEW_STRIDES)
        count = max(count, few, fitting if fitting <= _MOST_STRIDES else 0)
    stride = span // count
    # Some patterns, such as replicators, have few cells at just the multiples of a power of two.
    is_split = span.bit_length() % 2 and not (stops.is_huge or stops.is_growing)
    return [*((stride // 3, stride - stride // 3) if is_split else [stride]), *[stride] * (count - 1)]


def _lap_by_growth(seen: Populations, age: int) -> int | None:
    """The denominator of the rate of growth up to this age, if that is near enough to a simple fraction."""
    # At these ages, whatever flickers with a period of 2, 3 or 4 is in one phase.
    ages = [3 * age // 4, 3 * age // 8, 3 * age // 16]
    if not all(each in seen and each % 12 == 0 for each in ages):
        return None
    rate, earlier = (Fraction(seen[late] - seen[early], late - early) for late, early in pairwise(ages))
    error = max(Fraction(1, age), abs(rate - earlier))
    if error > Fraction(1, 16):
        return None
    simple = rate.limit_denominator(isqrt(int(1 / error)) // 2)
    return simple.denominator if abs(simple - rate) <= 2 * error else None
