"""Taking the samples of a series.

A step costs time for each bit of its length, so many steps of thousands of bits are slow even for a glider.
But a pattern that `identify` can prove anything about becomes steady. Its samples at any distance then follow
exactly from two that are a lap apart.
"""

import threading
from collections.abc import Iterator, Sequence

import attrs

from hashlife._support.cancelling import stop_if_set
from hashlife._support.errors import LimitError
from hashlife._support.progress import Progress
from hashlife._support.rect import Rect
from hashlife.analysis._effort import Effort
from hashlife.analysis._geometry import FAR, brought_near
from hashlife.analysis.identify._budget import Budget
from hashlife.analysis.identify._findings import Steady
from hashlife.analysis.identify.searches._turns import outcome_of
from hashlife.analysis.identify.searches._watch import watch
from hashlife.analysis.series._sample import Sample
from hashlife.pattern import Pattern
from hashlife.runs._sampling import advanced_by_each

# Each sample costs one for each bit of the run's length, after the free ones. A proof is tried if cheaper.
_FREE_BITS_FOR_PROOF, _COST_OF_PROOF = 64, 2**14

# Stepping to a sample costs one for each bit of its offset, and more for a bit that is set, which is a new
# length of step and so has no memos. For a small pattern the most is about a minute.
_FREE_BITS_FOR_LIMIT, _SET_BIT_COST, _MAX_COST = 1024, 16, 2**24

_WATCHING = Budget(max_generations=2**13, max_cells=2**27, max_growth=2**18)
_LOOKS = (0, 2**13, 2**16)  # by the last, all but the rarest methuselahs have settled


def measured(
    pattern: Pattern, offsets: Sequence[int], progress: Progress, cancel: threading.Event | None
) -> Iterator[Sample]:
    """A sample so many generations later, for each of the rising `offsets`."""
    pattern, (right, down) = brought_near(pattern)
    for sample in _measured_near(pattern, offsets, progress, cancel):
        box = sample.bbox
        yield attrs.evolve(sample, bbox=box and Rect(box.x + right, box.y + down, box.width, box.height))


def _measured_near(
    pattern: Pattern, offsets: Sequence[int], progress: Progress, cancel: threading.Event | None
) -> Iterator[Sample]:
    cost, grid = len(offsets) * (offsets[-1].bit_length() - _FREE_BITS_FOR_PROOF), pattern.rule.grid
    steady = _steady(pattern, cancel) if cost > _COST_OF_PROOF else None
    if steady is None:
        if not (grid and grid.width and grid.height):  # a finite grid's tree stays shallow
            _check_cost(offsets)
        yield from map(_sample, advanced_by_each(pattern, offsets, progress, cancel))
        return

    start, lap = steady.generation - pattern.generation, steady.lap
    # Each offset is so many laps after one that is no later than the first steady lap.
    laps = [max(offset - start, 0) // lap for offset in offsets]
    firsts = [offset - count * lap for offset, count in zip(offsets, laps, strict=True)]
    stops = sorted({*firsts, *(first + lap for first in firsts if first >= start)})
    taken = dict(zip(stops, map(_sample, advanced_by_each(pattern, stops, progress, cancel)), strict=True))
    for first, count in zip(firsts, laps, strict=True):
        stop_if_set(cancel)
        yield _extrapolated(taken[first], taken[first + lap], count) if count else taken[first]


def _check_cost(offsets: Sequence[int]) -> None:
    """Raise LimitError if stepping to each offset would take minutes, however small the pattern."""
    far = [offset for offset in offsets if offset.bit_length() > _FREE_BITS_FOR_LIMIT]
    if sum(offset.bit_length() + _SET_BIT_COST * offset.bit_count() for offset in far) > _MAX_COST:
        allowed = _MAX_COST // ((1 + _SET_BIT_COST) * far[-1].bit_length())
        raise LimitError(
            "the pattern was not proved to recur or to grow in straight lines, and stepping to so many "
            f"distant samples would take too long: ask for {allowed:,} samples or fewer"
        )


def _steady(pattern: Pattern, cancel: threading.Event | None) -> Steady | None:
    """When the pattern becomes steady, if a short look at it now, or one later, proves that."""
    box = pattern.bbox
    if box and max(abs(box.x), abs(box.y), box.width, box.height) > 2 * FAR:
        return None  # too slow to watch
    most = pattern.population + _WATCHING.max_growth
    age = 0
    for look in _LOOKS:
        while age < look:  # in doubling strides, so that an explosion is soon seen
            pattern, age = pattern.advance(age or 1, cancel=cancel), 2 * age or 1
            if pattern.population > most:
                return None
        if finding := outcome_of(watch(pattern, _WATCHING, FAR, {}, Effort(None, cancel))):
            return finding.steady
    return None


def _sample(pattern: Pattern) -> Sample:
    return Sample(pattern.generation, pattern.population, pattern.bbox)


def _extrapolated(first: Sample, second: Sample, laps: int) -> Sample:
    """The sample so many laps after the first, if the second is one lap after it."""

    def later(before: int, after: int) -> int:
        return before + laps * (after - before)

    box = (
        first.bbox
        and second.bbox
        and Rect(*map(later, attrs.astuple(first.bbox), attrs.astuple(second.bbox)))
    )
    return Sample(later(first.generation, second.generation), later(first.population, second.population), box)
