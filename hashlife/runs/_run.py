"""A run: one advance, timed, and what came of it."""

from time import perf_counter
from typing import NamedTuple

from hashlife._support.errors import HashlifeError
from hashlife._support.progress import Stages
from hashlife.pattern import Pattern


class Outcome(NamedTuple):
    pattern: Pattern
    seconds: float
    failure: HashlifeError | None = None  # to report once the pattern is safe


def run_hashlife(start: Pattern, generations: int, stages: Stages) -> Outcome:
    """The outcome of one advance."""
    with stages("HashLife") as progress:
        began = perf_counter()
        return Outcome(start.advance(generations, progress=progress), perf_counter() - began)
