"""Running the dense stepper beside HashLife: what it will cost, and whether the two agree."""

import math
from time import perf_counter

import numpy as np

from hashlife._bridge import on_engine
from hashlife._support.errors import HashlifeError, LimitError
from hashlife._support.limits import MAX_DENSE_CELLS, MAX_DENSE_UPDATES
from hashlife._support.numbers import abbreviated, grouped
from hashlife._support.progress import Stages
from hashlife._support.rect import Rect
from hashlife.dense import DenseLife
from hashlife.engine import Engine
from hashlife.pattern import Pattern
from hashlife.rules import transition_of
from hashlife.runs._run import Outcome, run_hashlife

_BYTES_PER_CELL = 8  # two generations, and the temporary arrays of a step
_OVERHEAD_UPDATES = 40_000  # NumPy's fixed cost for a generation, as so many cell updates
_COUNTING_COST = 32  # of a cell under Larger than Life, in the same unit


def run_dense(start: Pattern, generations: int, stages: Stages) -> Outcome:
    """The outcome from the dense stepper. Raises LimitError first if it cannot hold or finish the run."""
    dense, seconds = _timed(start, generations, stages)
    return Outcome(_from_dense(dense, start), seconds)


def run_verified(start: Pattern, generations: int, stages: Stages, *, reports_dense: bool) -> Outcome:
    """The outcome from HashLife or from the dense stepper, once both have run and agreed on every cell."""
    dense, seconds = _timed(start, generations, stages)
    outcome = run_hashlife(start, generations, stages)
    if not agree(outcome.pattern, dense):
        raise HashlifeError(
            f"HashLife and the dense stepper disagree at generation {abbreviated(dense.generation)}, "
            f"with {abbreviated(outcome.pattern.population)} and {abbreviated(dense.population)} cells: "
            "this is a bug in hashlife"
        )
    return Outcome(_from_dense(dense, start), seconds) if reports_dense else outcome


def on_fresh_engine(pattern: Pattern) -> Pattern:
    """A copy whose engine remembers nothing, so that stepping one does not speed up the other."""
    engine = pattern.engine
    return on_engine(
        pattern, Engine(max_bytes=engine.max_bytes, threads=engine.threads, method=engine.method)
    )


def can_hold(pattern: Pattern) -> bool:
    """Whether the dense stepper has room for the pattern."""
    return _area(pattern) <= min(MAX_DENSE_CELLS, pattern.engine.max_bytes // _BYTES_PER_CELL)


def estimate_updates(before: Pattern, after: Pattern | DenseLife, generations: int) -> int:
    """About how many cell updates a run takes, if the sides of the bounding box grow steadily."""
    first, last = _area(before), _area(after)
    mean_area = (first + math.isqrt(first * last) + last) // 3
    cost = 1 if transition_of(before.rule).counting is None else _COUNTING_COST
    return (cost * mean_area + _OVERHEAD_UPDATES) * generations


def _check_feasible(pattern: Pattern, generations: int) -> None:
    """Raise `LimitError` unless the dense stepper can hold the pattern throughout, and finish in minutes.

    HashLife looks ahead, in steps that grow by a quarter so that a hopeless run is found out early.
    """
    updates = generations * _OVERHEAD_UPDATES
    ahead = on_fresh_engine(pattern)
    done = 0
    while updates <= MAX_DENSE_UPDATES:
        if not can_hold(ahead):
            width, height = _size(ahead)
            raise LimitError(
                f"the dense stepper cannot hold the {abbreviated(width)} by {abbreviated(height)} "
                f"cells of generation {abbreviated(ahead.generation)}: its limits are "
                f"{grouped(MAX_DENSE_CELLS)} cells, and {_BYTES_PER_CELL} bytes a cell under the memory cap; "
                "HashLife alone can run this"
            )
        if done == generations:
            return
        step = min(done // 4 + 1, generations - done)
        earlier, ahead = ahead, ahead.advance(step)
        updates += estimate_updates(earlier, ahead, step) - step * _OVERHEAD_UPDATES
        done += step
    raise LimitError(
        f"the dense stepper cannot finish {abbreviated(generations)} generations within its limit of "
        f"{grouped(MAX_DENSE_UPDATES)} cell updates; HashLife alone can run this"
    )


def to_dense(pattern: Pattern) -> DenseLife:
    box = pattern.bbox or Rect(0, 0, 1, 1)
    return DenseLife(pattern.to_array(box), pattern.rule, x=box.x, y=box.y, generation=pattern.generation)


def _timed(start: Pattern, generations: int, stages: Stages) -> tuple[DenseLife, float]:
    """The dense stepper at the end of the run, and the seconds that it took."""
    _check_feasible(start, generations)
    dense = to_dense(start)
    with stages("dense") as progress:
        began = perf_counter()
        for done in range(generations):
            dense.advance(1)
            if progress:
                progress((done + 1) / generations)
        return dense, perf_counter() - began


def _from_dense(dense: DenseLife, original: Pattern) -> Pattern:
    """The dense stepper's cells, with the name, comments and engine of the pattern that it started from."""
    cells = Pattern.from_array(dense.array, dense.rule, x=dense.x, y=dense.y, engine=original.engine)
    return cells.replace(
        generation=dense.generation, name=original.name, author=original.author, comments=original.comments
    )


def agree(pattern: Pattern, dense: DenseLife) -> bool:
    """Whether the two have the same cells in the same places."""
    if (pattern.population, pattern.bbox) != (dense.population, dense.bbox):
        return False
    height, width = dense.array.shape
    return np.array_equal(pattern.to_array(Rect(dense.x, dense.y, width, height)), dense.array)


def _size(pattern: Pattern | DenseLife) -> tuple[int, int]:
    """What the dense stepper visits: all of a bounded axis, and the bounding box along any other."""
    box, grid = pattern.bbox or Rect(0, 0, 1, 1), pattern.rule.grid
    margins = 2 * (transition_of(pattern.rule).range - 1)
    width, height = box.width + margins, box.height + margins
    return (grid.width or width, grid.height or height) if grid else (width, height)


def _area(pattern: Pattern | DenseLife) -> int:
    return math.prod(_size(pattern))
