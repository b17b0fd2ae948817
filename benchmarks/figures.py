"""The figures of one run, each with its target.

A target for speed is a ratio to something timed in the same run, so that a slow CPU meets it too.
"""

import operator
from typing import NamedTuple

_COMPARISONS = {"at least": operator.ge, "at most": operator.le}


class Figure(NamedTuple):
    name: str
    value: float
    bound: str
    target: float

    @property
    def is_met(self):
        return _COMPARISONS[self.bound](self.value, self.target)

    def __str__(self):
        verdict = "ok" if self.is_met else "MISSED"
        return f"{verdict:6} {self.value:9,.2f}  {self.bound:8} {self.target:<5g} {self.name}"


class Figures:
    """A missed target is only noted here, so the benchmark that found it goes on to its other figures."""

    def __init__(self):
        self._figures = []
        self._seconds = {}
        self._races = []

    def at_least(self, name, value, target):
        self._figures.append(Figure(name, value, "at least", target))

    def at_most(self, name, value, target):
        self._figures.append(Figure(name, value, "at most", target))

    def race(self, benchmark, contender, *, rival, speed):
        """Note a contender's best round. It should be `speed` times as fast as `rival`, in the same group."""
        self._seconds[benchmark.group, contender] = benchmark.stats.stats.min
        if contender != rival:
            self._races.append((benchmark.group, contender, rival, speed))

    def __iter__(self):
        yield from self._figures
        for group, contender, rival, speed in self._races:
            if (group, rival) in self._seconds:  # -k may have left it out
                ratio = self._seconds[group, rival] / self._seconds[group, contender]
                yield Figure(f"{group}: speed of {contender} over {rival}", ratio, "at least", speed)
