"""Close looks at a pattern, ever longer and later, which find the periods that leaps miss."""

from collections.abc import Callable

from hashlife.analysis._effort import Effort
from hashlife.analysis._geometry import at_origin, box_of, differing, grown, size_of
from hashlife.analysis.identify._findings import Search
from hashlife.analysis.identify._recurrence import rhythm
from hashlife.analysis.identify.searches._guesses import try_beat, try_lap
from hashlife.analysis.identify.searches._leaps import Leaps
from hashlife.analysis.identify.searches._watch import keeps_idle_cells
from hashlife.pattern import Pattern

_FIRST_WINDOW = 64


def looks(leaps: Leaps, max_window: int, effort: Effort) -> Search:
    """A search that watches windows of generations.

    Each ends in giant steps a window long, one of which must land on a generation that it has seen. So a
    window of n generations finds any period up to n².
    """
    window = _FIRST_WINDOW
    while window <= max_window:
        yield from _look(leaps, window, effort)
        window *= 2


def _look(leaps: Leaps, window: int, effort: Effort) -> Search:
    # A proof costs more the later it starts, so only a long look is also a late one.
    now = leaps.stop_by(window**2)
    sign_of, counts_changes = _sign(leaps.start, now), keeps_idle_cells(now.rule)
    counts, lap = [], 0
    generations = {sign_of(now): now.generation}
    for _ in range(window):
        before, now = now, effort.advance(now, 1)
        counts.append((differing(now, before) if counts_changes else now).population)
        if not lap and (lap := now.generation - generations.setdefault(sign_of(now), now.generation)):
            yield from try_lap(now, lap, effort)
        yield None
    if now and (beat := rhythm(counts)):
        yield try_beat(now, beat, effort)
    # Beyond where the leaps have been, a giant step might take any time.
    last = min(now.generation + window**2, leaps.start.generation + max(leaps.stops))
    while not lap and now.generation < last:
        now = effort.advance(now, window)
        if lap := now.generation - generations.get(sign_of(now), now.generation):
            yield from try_lap(now, lap, effort)
        yield None


def _sign(first: Pattern, later: Pattern) -> Callable[[Pattern], int]:
    """A hash that recurs if the pattern does. If the pattern is spreading, it recurs if a core at rest does."""
    core = grown(box_of(first), size_of(first) // 8 + 1)
    if first.rule.grid is not None:
        return hash
    if size_of(later) <= 2 * size_of(first) and later.crop(core) != later:
        return lambda now: hash(at_origin(now))
    return lambda now: hash(now.crop(core))
