"""Timing HashLife and the dense stepper on one pattern, at rising horizons."""

import time
from collections.abc import Iterator
from typing import NamedTuple

from hashlife._support.limits import MAX_DENSE_UPDATES
from hashlife._support.progress import Stages
from hashlife.dense import DenseLife
from hashlife.engine import checked_generations
from hashlife.pattern import Pattern
from hashlife.runs._verifying import agree, can_hold, estimate_updates, on_fresh_engine, to_dense

DENSE_BUDGET_SECONDS = 10


class Row(NamedTuple):
    """The figures at one horizon.

    Both times are from the start. Once the dense stepper has dropped out, its fields are None.
    """

    generations: int
    population: int
    hashlife_seconds: float
    dense_seconds: float | None
    agree: bool | None

    @property
    def speedup(self) -> float | None:
        if self.dense_seconds is None or not self.hashlife_seconds:
            return None
        return self.dense_seconds / self.hashlife_seconds


class Benchmark:
    """HashLife and the dense stepper, each to take `start` as far as `generations`."""

    def __init__(self, start: Pattern, generations: int, stages: Stages) -> None:
        checked_generations(generations)  # refuse now, not after the shorter horizons
        self.dense_stopped: str | None = None
        """Why the dense stepper dropped out."""
        self._start = start
        self._stages = stages
        self._generations = generations
        self._dense: DenseLife | None = None
        self._dense_seconds = 0.0

    def rows(self) -> Iterator[Row]:
        """A row for each horizon.

        HashLife starts afresh for each row. The dense stepper carries on, and its times add up.
        """
        on_fresh_engine(self._start).advance(1)  # setting up the rule is no part of the first row
        for horizon in _horizons(self._generations):
            yield self._row(horizon)

    def _row(self, horizon: int) -> Row:
        fresh = on_fresh_engine(self._start)
        with self._stages("HashLife") as progress:
            began = time.perf_counter()
            result = fresh.advance(horizon, progress=progress)
            seconds = time.perf_counter() - began
        self.dense_stopped = self.dense_stopped or self._catch_up(result)
        if self.dense_stopped or self._dense is None:
            return Row(horizon, result.population, seconds, None, None)
        return Row(horizon, result.population, seconds, self._dense_seconds, agree(result, self._dense))

    def _catch_up(self, goal: Pattern) -> str | None:
        """Why the dense stepper cannot reach the generation of `goal`, or None once it has."""
        too_slow = f"it would take more than {DENSE_BUDGET_SECONDS} seconds"
        if not (can_hold(self._start) and can_hold(goal)):
            return f"the {'grid' if goal.rule.grid else 'bounding box'} is too large for it to hold"
        dense = self._dense = self._dense or to_dense(self._start)
        if self._is_hopeless(dense, goal):
            return too_slow
        first, count = dense.generation, goal.generation - dense.generation
        with self._stages("dense") as progress:
            while dense.generation < goal.generation:
                if self._dense_seconds > DENSE_BUDGET_SECONDS:
                    return too_slow
                began = time.perf_counter()
                dense.advance(1)
                self._dense_seconds += time.perf_counter() - began
                if progress:
                    progress((dense.generation - first) / count)
        return None

    def _is_hopeless(self, dense: DenseLife, goal: Pattern) -> bool:
        """Whether its pace so far puts `goal` beyond the budget, which then need not be spent to find out."""
        start = self._start
        needed = estimate_updates(start, goal, goal.generation - start.generation)
        done = estimate_updates(start, dense, dense.generation - start.generation)
        return needed > MAX_DENSE_UPDATES or self._dense_seconds * needed > DENSE_BUDGET_SECONDS * done


def _horizons(generations: int) -> Iterator[int]:
    """The horizons: 16, 64, 256, ... while the dense stepper may keep up; 2^32, 2^64, ...; `generations`."""
    exponent = 4
    while 1 << exponent < generations:
        yield 1 << exponent
        exponent += 2 if exponent < 16 else exponent
    yield generations
