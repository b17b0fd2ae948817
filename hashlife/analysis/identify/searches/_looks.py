"""Close looks at a pattern, ever longer and later, which find the periods that leaps miss."""

from collections.abc import Callable
from functools import partial
from time import monotonic

from hashlife.analysis._effort import Effort
from hashlife.analysis._geometry import at_origin, box_of, differing, grown, size_of
from hashlife.analysis.identify._findings import Search, Settled
from hashlife.analysis.identify.proofs._parts import separate_bodies
from hashlife.analysis.identify.searches._guesses import attempt, try_beat, try_lap
from hashlife.analysis.identify.searches._stops import Stops
from hashlife.analysis.identify.searches._turns import UNCOUNTED_SECONDS
from hashlife.analysis.identify.searches._watch import keeps_idle_cells
from hashlife.analysis.recurrence._signs import beat_of
from hashlife.pattern import Pattern

_FIRST_WINDOW = 32
_PARTS_SCALE = 2**8  # parts cost less than the whole, so their window is the cube of its window, over this


def looks(stops: Stops, max_window: int, effort: Effort) -> Search:
    """A search that looks by turns at the whole pattern and at its parts, in windows that double."""
    window, began = _FIRST_WINDOW, monotonic()
    while window <= max_window:
        yield from _look_at_whole(stops, window, effort)
        if stops.start.rule.grid is None and not stops.is_growing:
            proof = partial(_look_at_parts, stops, min(window**3 // _PARTS_SCALE, max_window), effort)
            yield attempt(proof, effort, 2 * (UNCOUNTED_SECONDS + monotonic() - began))
        window *= 2


def _look_at_whole(stops: Stops, window: int, effort: Effort) -> Search:
    """A search that watches a window of generations, and then takes giant steps a window long.

    One of those must land on a generation like one that was watched, if the period is at most window².
    """
    # A proof costs more the later it starts, so only a long look is also a late one.
    now = stops.by(min(window**2, stops.age // 4))
    sign_of, counts_changes = _sign(stops.start, now), keeps_idle_cells(now.rule)
    counts, lap = [], 0
    generations = {sign_of(now): now.generation}
    for _ in range(window):
        before, now = now, effort.advance(now, 1)
        counts.append((differing(now, before) if counts_changes else now).population)
        if not lap and (lap := now.generation - generations.setdefault(sign_of(now), now.generation)):
            yield from try_lap(now, lap, stops, effort)
        yield None
    if now and (beat := beat_of(counts)):
        yield from try_beat(now, beat, stops, effort)
    last = stops.age_of(now) + window**2
    # Far beyond where the leaps have been, a giant step might take any time.
    while not lap and stops.age_of(now) < min(last, 2 * stops.age):
        now = effort.advance(now, window)
        if lap := now.generation - generations.get(sign_of(now), now.generation):
            yield from try_lap(now, lap, stops, effort)
        yield None


def _sign(first: Pattern, later: Pattern) -> Callable[[Pattern], int]:
    """A hash that recurs if the pattern does. If that is spreading, it recurs if a core at rest does."""
    if first.rule.grid is not None:
        return hash
    core = grown(box_of(first), size_of(first) // 8 + 1)
    if size_of(later) > 2 * size_of(first):
        return lambda now: hash(now.crop(core))
    return hash if later.crop(core) == later else lambda now: hash(at_origin(now))


def _look_at_parts(stops: Stops, max_window: int, effort: Effort) -> Settled | None:
    now, age = stops.by(stops.age), stops.age
    # The paths of spaceships in the window must be short beside the gaps that have opened between them.
    is_spreading = size_of(now) > size_of(stops.start) + age // 64
    window = min(max(age // 64 if is_spreading else age, _FIRST_WINDOW), max_window)
    bodies = separate_bodies(now, window, effort)
    return Settled(tuple(bodies), bodies[0].cells.generation + window) if bodies else None
