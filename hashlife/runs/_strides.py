"""A long advance that shows whole patterns on the way, since only those can be saved."""

from collections.abc import Callable
from time import monotonic

from hashlife.core.tree.tree import Tree
from hashlife.pattern import Pattern

Keep = Callable[[Pattern], None]
Report = Callable[[int], None]  # told roughly which generation the work has reached

_MIN_EXPONENT = 4  # fewer than 16 generations cost nearly as much
_MIN_STRIDE_SECONDS = 0.5


class _TooLongError(Exception):
    pass


def advance_in_strides(pattern: Pattern, goal: int, seconds: float, keep: Keep, report: Report) -> None:
    """Call `keep` with later and later generations, about `seconds` apart, and last with `goal`."""
    if pattern.rule.grid is None:
        _on_the_plane(pattern, goal, max(seconds, _MIN_STRIDE_SECONDS), keep, report)
    else:
        _on_a_grid(pattern, goal, seconds, keep, report)


def _on_a_grid(start: Pattern, goal: int, seconds: float, keep: Keep, report: Report) -> None:
    """One advance, or the search for a period would keep starting again. It has whole states all along."""
    due = monotonic() + seconds

    def watch(done: int, tree: Callable[[], Tree]) -> None:
        nonlocal due
        report(start.generation + done)
        if done and monotonic() >= due:
            keep(start._evolve(tree=tree(), generation=start.generation + done))
            due = monotonic() + seconds

    count = goal - start.generation
    keep(
        start._evolve(
            tree=start.engine._on_grid(start._tree, start.rule, start._parity, count, watch), generation=goal
        )
    )


def _on_the_plane(pattern: Pattern, goal: int, seconds: float, keep: Keep, report: Report) -> None:
    """Strides are powers of two.

    Their exponent grows ever faster while they are quick, so that a regular pattern reaches 2^20000 in a few
    dozen. One that takes too long is given up, which loses little: the engine remembers what it worked out.
    """
    exponent = proven = _MIN_EXPONENT
    growth, patience = 1, 4 * seconds

    def watch(fraction: float) -> None:
        report(pattern.generation + (count * int(fraction * 2**20) >> 20))
        if exponent > _MIN_EXPONENT and fraction < 0.5 and monotonic() > began + patience:
            raise _TooLongError

    while pattern.generation < goal:
        began, count = monotonic(), min(1 << exponent, goal - pattern.generation)
        try:
            pattern = pattern.advance(count, progress=watch)
        except _TooLongError:
            exponent, growth, patience = min(proven, exponent - 1), 1, patience * 1.25
            continue
        proven, took = exponent, monotonic() - began
        if took < seconds / 2:
            exponent, growth = exponent + growth, 2 * growth if took < seconds / 16 else 1
        else:
            exponent, growth = max(exponent - (took > 2 * seconds), _MIN_EXPONENT), 1
        keep(pattern)
