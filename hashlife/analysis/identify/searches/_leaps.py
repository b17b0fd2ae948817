"""Leaping ahead in strides that double, which finds what takes long to settle or has a period like 2^k."""

from itertools import pairwise

import attrs

from hashlife.analysis._effort import Effort
from hashlife.analysis._geometry import size_of
from hashlife.analysis.identify._findings import Finding, Search, Settled
from hashlife.analysis.identify._growth import Populations
from hashlife.analysis.identify._recurrence import move_between, rhythm
from hashlife.analysis.identify.proofs._by_beat import prove_by_beat, prove_recurrence, recurrence
from hashlife.analysis.identify.proofs._slow_gun import prove_slow_gun
from hashlife.pattern import Pattern

# Strides in each doubling of the age. With n of them, periods are found that are a power of two times a
# number up to about n. Each is tried only if the engine has taken the one before all the way.
_STRIDES = (8, 64, 512)
_FIRST_STRIDE = 8
_FURTHEST = 2**32  # times the pattern's size
_LAPS_MEASURED = 8


@attrs.define
class Leaps:
    """One pattern's leaps. `stops` has it at the start, and each time that its age has doubled."""

    start: Pattern
    seen: Populations
    effort: Effort
    stops: dict[int, Pattern] = attrs.field(init=False)

    def __attrs_post_init__(self) -> None:
        self.stops = {0: self.start}

    @property
    def furthest(self) -> int:
        return _FURTHEST * size_of(self.start)

    def search(self) -> Search:
        for strides in _STRIDES:
            now, age = self.start, 0
            while age < self.furthest:
                stop, stride = now, max(age // strides, _FIRST_STRIDE)
                for index in range(strides):
                    now = self._advance(now, stride, in_two=index == 0)
                    yield self._recurrence(stop, now)
                age += strides * stride
                self.stops[age] = now
                yield self._review(stop, now, stride)

    def _advance(self, now: Pattern, stride: int, *, in_two: bool) -> Pattern:
        # Some patterns, such as replicators, have few cells at just the multiples of a power of two.
        for generations in (stride - 1, 1) if in_two else (stride,):
            now = self.effort.advance(now, generations)
            self.seen[now.generation - self.start.generation] = now.population
        return now

    def _recurrence(self, stop: Pattern, now: Pattern) -> Settled | None:
        if not now:
            return Settled((), now.generation)
        for earlier in (self.start, stop):
            if (move := move_between(earlier, now)) is not None:
                return recurrence(earlier, now.generation, move)
        return None

    def _review(self, stop: Pattern, now: Pattern, stride: int) -> Finding | None:
        effort, age = self.effort, now.generation - self.start.generation
        finding: Finding | None = None
        with effort.at_most(effort.seconds_left / 2):
            finding = prove_recurrence(stop, now, effort) or prove_slow_gun(stop, now, effort)
            beat = rhythm([self.seen[earlier] for earlier in range(0, age + 1, stride)])
            if not finding and beat and (beat := self._shortened(now, beat * stride)):
                finding = prove_by_beat(now, beat, self.furthest, effort)
        return finding

    def _shortened(self, now: Pattern, beat: int) -> int | None:
        """The beat with as few factors of two as leave the population and the box changing steadily."""
        shorter = beat // (beat & -beat)
        while shorter <= beat:
            if self._is_steady(now, shorter):
                return shorter
            shorter *= 2
        return None

    def _is_steady(self, now: Pattern, lap: int) -> bool:
        measures: list[tuple[int, ...]] = []
        for _ in range(_LAPS_MEASURED):
            if (box := now.bbox) is None:
                return False
            measures.append((now.population, *attrs.astuple(box)))
            changes = {tuple(map(int.__sub__, after, before)) for before, after in pairwise(measures)}
            if len(changes) > 1:
                return False
            now = self.effort.advance(now, lap)
        return True
