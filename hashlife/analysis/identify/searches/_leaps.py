"""Leaping ahead in strides that double.

That finds what takes long to settle, and periods like 2^k. It also measures the cells gained in a generation
ever more exactly, and for a gun or puffer that is a fraction whose denominator divides the period.
"""

from fractions import Fraction
from itertools import pairwise
from math import isqrt

from hashlife.analysis._effort import Effort
from hashlife.analysis.identify._findings import Search, Settled
from hashlife.analysis.identify._growth import Populations
from hashlife.analysis.identify.proofs._by_beat import recurrence
from hashlife.analysis.identify.searches._guesses import try_lap, try_path
from hashlife.analysis.identify.searches._stops import Stops
from hashlife.analysis.recurrence._signs import move_between
from hashlife.pattern import Pattern

# The first stride, and the strides in each doubling of the age. With n of them, periods are found that are a
# power of two times a number up to n. The second count is tried once the first has gone all the way.
_PLAN = 2**5, (2, 256)
_HUGE_PLAN = 2**12, (8,)  # a doubling may take seconds, so it is not to be overshot or run again for a proof
_RETRY = 16  # a lap that has failed is tried again at so many times the age, when more may have settled


def leaps(stops: Stops, effort: Effort) -> Search:
    """A search with one stride to a turn, which makes the stops."""
    first_stride, stride_counts = _HUGE_PLAN if stops.is_huge else _PLAN
    tried: dict[int, int] = {}  # the age at which each lap last was
    for strides in stride_counts:
        age = 0
        while age < stops.furthest:
            stride = max(age // strides, first_stride)
            yield from _to_next_stop(stops.patterns[age], stride, strides, stops, effort)
            age += strides * stride
            if (lap := _lap_by_growth(stops.seen, age)) and age >= _RETRY * tried.get(lap, 0):
                tried[lap] = age
                yield from try_lap(stops.by(age // (_RETRY * lap)), lap, stops, effort)


def _to_next_stop(stop: Pattern, stride: int, strides: int, stops: Stops, effort: Effort) -> Search:
    # Some patterns, such as replicators, have few cells at just the multiples of a power of two.
    is_split = stride.bit_length() % 2 and not (stops.is_huge or stops.is_growing)
    first = [stride // 3, stride - stride // 3] if is_split else [stride]
    path = [stop]
    for generations in first + [stride] * (strides - 1):
        path.append(now := effort.advance(path[-1], generations))
        stops.seen[stops.age_of(now)] = now.population
        if not now:
            yield Settled((), now.generation)
        for earlier in (stops.start, stop):
            if (move := move_between(earlier, now)) is not None:
                yield recurrence(earlier, now.generation, move)
        yield None
    stops.add(now)
    yield try_path(path, effort)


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
