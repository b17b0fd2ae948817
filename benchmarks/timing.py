"""The best of several rounds of a job."""

import time
from functools import partial
from typing import Any, NamedTuple

LONG_SECONDS = 10  # a job that takes longer is not repeated


class Timing(NamedTuple):
    seconds: float
    answer: Any


def timed(work, setup=None):
    """The time and the answer of `work()`, or of `work(setup())` with the setup not counted."""
    arguments = [setup()] if setup else []
    began = time.perf_counter()
    answer = work(*arguments)
    return Timing(time.perf_counter() - began, answer)


def take_turns(measurements, rounds):
    """The quickest result of each named function. They take turns, so a slow spell falls on them all."""
    best = {}
    for _ in range(rounds):
        for name, measure in measurements.items():
            if name not in best:
                best[name] = measure()
            elif best[name].seconds <= LONG_SECONDS:
                best[name] = min(best[name], measure(), key=lambda result: result.seconds)
    return best


def fastest(work, setup=None, *, rounds):
    """The quickest of so many rounds of `timed`, one straight after another."""
    return take_turns({work: partial(timed, work, setup)}, rounds)[work]


def seconds_of(timings):
    return {name: timing.seconds for name, timing in timings.items()}


def agreed_answer(timings):
    """The answer that every contender gave."""
    first, *others = (timing.answer for timing in timings.values())
    assert all(answer == first for answer in others), timings
    return first
