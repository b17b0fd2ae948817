"""Every cell that a pattern occupies over a span of generations."""

import threading
from collections.abc import Callable

from hashlife._bridge import tree_of, with_tree
from hashlife.analysis._effort import Effort
from hashlife.analysis._geometry import repeated, times
from hashlife.analysis._states import reduced, restated
from hashlife.analysis.recurrence._watching import RecurrenceWatch, watched
from hashlife.analysis.tracing._derived_rules import cells_for_diagram, is_worth_deriving, under, with_trails
from hashlife.core.tree.state_map import with_new_states
from hashlife.core.tree.tree import Tree
from hashlife.engine import checked_generations
from hashlife.pattern import Pattern
from hashlife.rules import HistoryLogic, transition_of

_ALL_STATES = b"\1" * 256
_LIVE_AND_BOUNDARY, _LIVE_AND_TRAIL = bytes([0, 1, 0, 1, 0, 1, 6]), bytes([0, 1, 1])  # of History


def envelope(
    pattern: Pattern,
    n: int,
    *,
    progress: Callable[[float], object] | None = None,
    cancel: threading.Event | None = None,
) -> Pattern:
    """The pattern of every cell that is alive at any time from now until `n` generations later.

    Any cell that is not dead counts, except the marks of History and Super. The result's cells are all in
    state 1. It has the pattern's rule and generation, so the two can be combined.

    `progress` and `cancel` are as for `Pattern.advance`. Under Larger than Life and a few other rules, each
    generation has to be looked at until the pattern recurs. Raises `LimitError` if that takes too many.
    """
    n, cells = checked_generations(n), reduced(pattern)
    if isinstance(transition_of(cells.rule).logic(0), HistoryLogic):  # with a boundary
        later = restated(cells, _LIVE_AND_BOUNDARY).advance(n, progress=progress, cancel=cancel)
        return restated(later, _LIVE_AND_TRAIL).replace(generation=pattern.generation)
    rule = with_trails(cells.rule) if is_worth_deriving(cells.rule, n) else None
    if rule is None:
        tree = _watched_envelope(cells, n, Effort(progress, cancel))
        if progress is not None:
            progress(1.0)
    else:
        tree = tree_of(
            under(rule, cells_for_diagram(cells), cells).advance(n, progress=progress, cancel=cancel)
        )
    return with_tree(pattern, with_new_states(tree, _ALL_STATES))


def _watched_envelope(pattern: Pattern, n: int, effort: Effort) -> Tree:
    """The envelope in any states, a generation at a time. Once the pattern recurs, one period is copied."""

    def alive(cells: Pattern) -> Pattern:
        return with_tree(pattern, tree_of(cells.without_marks()))

    seen, now, watch = alive(pattern), pattern, RecurrenceWatch(pattern)
    for done in watched(1, n, pattern):
        effort.spent = done / n
        now = effort.advance(now, 1)
        seen |= alive(now)
        if recurrence := watch.see(now):
            break
    else:
        return tree_of(seen)
    period, (move,) = recurrence
    laps, rest = divmod(n - done, period)
    lap = last_lap = alive(now)
    for phase in range(1, period + 1 if move != (0, 0) else 0):
        now = effort.advance(now, 1)
        lap |= alive(now)
        last_lap = lap if phase <= rest else last_lap
    if laps:
        seen |= repeated(lap, move, laps)
    return tree_of(seen | last_lap.shift(*times(move, laps)))
