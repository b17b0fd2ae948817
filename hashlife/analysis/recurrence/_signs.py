"""Signs of a recurrence: between two generations, and in a list of populations."""

from itertools import chain

from hashlife._bridge import cells_of, phase_of, tree_of
from hashlife.analysis._effort import Effort
from hashlife.analysis._geometry import Vector
from hashlife.engine.grid_topology._moving import drift
from hashlife.pattern import Pattern


def move_between(before: Pattern, after: Pattern) -> Vector | None:
    """How far a pattern has moved since an earlier generation of it, if it has done nothing else."""
    if before.population != after.population or phase_of(before) != phase_of(after):
        return None
    old, new = cells_of(before).bounds, cells_of(after).bounds  # for which a snapshot builds no tree
    if old and new and old[2:] != new[2:]:
        return None
    return drift(tree_of(before), tree_of(after), before.rule)


def first_return(start: Pattern, window: int, effort: Effort) -> tuple[int, Vector] | None:
    """A pattern's least period and its move, if it is seen to recur within `window` generations."""
    now = start
    for period in range(1, window + 1):
        now = effort.advance(now, 1)
        if (move := move_between(start, now)) is not None:
            return period, move
    return None


def beat_of(values: list[int]) -> int | None:
    """The least lag at which the later values rise or fall in straight lines, one for each remainder.

    The slopes can differ: in a growing stream of spaceships that flicker in step, the flicker grows too.
    """
    count = len(values)
    suspects: tuple[int, ...] = ()
    for lag in range(1, count // 4 + 1):
        starts = range(min(count // 2, count - 3 * lag), count - 2 * lag)
        # Whatever spoilt the last lag is tried first, or one blip among steady values takes quadratic time.
        likely = (start for at in suspects for start in (at, at - lag, at - 2 * lag) if start in starts)
        for start in chain(likely, starts):
            if values[start] + values[start + 2 * lag] != 2 * values[start + lag]:
                suspects = (start, start + lag, start + 2 * lag)
                break
        else:
            return lag
    return None
