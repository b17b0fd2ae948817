"""Telling the caller how far long work has got."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from time import monotonic

Progress = Callable[[float], object] | None
"""A function to tell the fraction that is done, or None if nobody wants to know."""

Stages = Callable[[str], AbstractContextManager[Progress]]
"""A source of progress for work in stages: `with stages("dense") as progress` lasts for one of them."""

_SECONDS_BETWEEN_REPORTS = 0.05


def part_of(progress: Progress, start: int, length: int, total: int) -> Progress:
    """The progress of the part of the work from `start` to `start + length`, out of `total`."""
    if progress is None or length == total:
        return progress
    low, high = start / total, (start + length) / total
    return lambda fraction: progress(low * (1 - fraction) + high * fraction)


def now_and_then(progress: Progress) -> Progress:
    """A progress that passes on a few reports a second, and never a lower fraction than before."""
    if progress is None:
        return None
    due = highest = 0.0

    def report(fraction: float) -> None:
        nonlocal due, highest
        if monotonic() >= due:
            highest = max(highest, fraction)
            progress(highest)
            due = monotonic() + _SECONDS_BETWEEN_REPORTS

    return report
