"""Jobs, their times and their answers."""

import time
from collections.abc import Callable
from operator import attrgetter
from typing import Any, NamedTuple


class Timing(NamedTuple):
    seconds: float
    answer: Any


class Job(NamedTuple):
    """`work()`, or `work(setup())` with the setup not counted."""

    work: Callable
    setup: Callable | None = None


def timed(work):
    began = time.perf_counter()
    answer = work()
    return Timing(time.perf_counter() - began, answer)


def take_turns(measurements, rounds):
    """The quickest result of each named function. They take turns, so a slow spell falls on them all."""
    results = [{name: measure() for name, measure in measurements.items()} for _ in range(rounds)]
    return {name: min((each[name] for each in results), key=attrgetter("seconds")) for name in measurements}


def seconds_of(timings):
    return {name: timing.seconds for name, timing in timings.items()}


def agreed_answer(timings):
    """The answer that every contender gave."""
    first, *others = (timing.answer for timing in timings.values())
    assert all(answer == first for answer in others), timings
    return first
