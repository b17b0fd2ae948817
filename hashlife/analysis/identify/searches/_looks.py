"""Close looks at a pattern, ever longer and later, which find the periods that leaps miss.

A look watches a window of generations. It ends in giant steps, each a window long, one of which must land on
a generation that it has seen: so a window of n generations finds any period up to n².
"""

from collections.abc import Callable

from hashlife.analysis._effort import Effort
from hashlife.analysis._geometry import at_origin, box_of, differing, grown, size_of
from hashlife.analysis.identify._findings import Finding, Search, Settled
from hashlife.analysis.identify._recurrence import rhythm
from hashlife.analysis.identify.proofs._by_beat import prove_by_beat, prove_recurrence
from hashlife.analysis.identify.proofs._parts import separate_bodies, with_trace
from hashlife.analysis.identify.proofs._slow_gun import prove_slow_gun
from hashlife.analysis.identify.searches._leaps import Leaps
from hashlife.analysis.identify.searches._watch import keeps_idle_cells
from hashlife.pattern import Pattern

_FIRST_WINDOW = 64
_LAPS_COUNTED = 128  # of a gun's core, to find the beat of what it gives off


def looks(leaps: Leaps, max_window: int, effort: Effort) -> Search:
    """A search that takes its starting points from the leaps."""
    window = _FIRST_WINDOW
    while window <= max_window:
        yield from _Look(leaps, window, effort).search()
        window *= 2


class _Look:
    def __init__(self, leaps: Leaps, window: int, effort: Effort) -> None:
        self._leaps, self._window, self._effort = leaps, window, effort
        # A proof costs more the later it starts, so only a long look is also a late one.
        self._start = leaps.stops[max(age for age in leaps.stops if age <= window**2)]

    def search(self) -> Search:
        effort, now, trace = self._effort, self._start, self._start
        is_open, counts_changes = now.rule.grid is None, keeps_idle_cells(now.rule)
        sign_of, counts = self._sign(), [now.population]
        generations = {sign_of(now): now.generation}
        has_recurred = False
        for _ in range(self._window):
            before, now = now, effort.advance(now, 1)
            counts.append((differing(now, before) if counts_changes else now).population)
            trace = with_trace(trace, now) if is_open else trace
            if (
                not has_recurred
                and (first := generations.setdefault(sign_of(now), now.generation)) < now.generation
            ):
                has_recurred = True
                yield from self._try_lap(now, now.generation - first)
            yield None
        if not now:
            yield Settled((), now.generation)
        if beat := rhythm(counts):
            yield self._attempt(lambda: prove_by_beat(now, beat, self._leaps.furthest, effort))
        if is_open:
            yield self._attempt(lambda: self._prove_parts(trace))
        # Giant steps go no further than the leaps have, beyond which they might take any time.
        later = now
        for _ in range(0 if has_recurred else self._window):
            if later.generation - self._leaps.start.generation > max(self._leaps.stops):
                break
            later = effort.advance(later, self._window)
            if (earlier := generations.get(sign_of(later))) is not None:
                yield from self._try_lap(later, later.generation - earlier)
                break
            yield None

    def _sign(self) -> Callable[[Pattern], int]:
        """A hash that recurs if the pattern does, or where it is spreading, if a core at rest does."""
        first = self._leaps.start
        if first.rule.grid is not None:
            return hash
        if size_of(self._start) <= 2 * size_of(first):
            return lambda now: hash(at_origin(now))
        core = grown(box_of(first), 1)
        return lambda now: hash(now.crop(core))

    def _try_lap(self, now: Pattern, lap: int) -> Search:
        effort = self._effort
        later = effort.advance(now, lap)
        yield self._attempt(
            lambda: prove_recurrence(now, later, effort) or prove_slow_gun(now, later, effort)
        )
        populations = []
        for count in range(1, _LAPS_COUNTED + 1):
            populations.append(later.population)
            if count >= 8 and count.bit_count() == 1 and (beat := rhythm(populations)):
                yield self._attempt(lambda: prove_by_beat(now, beat * lap, self._leaps.furthest, effort))
                return
            later = effort.advance(later, lap)
            yield None

    def _prove_parts(self, trace: Pattern) -> Settled | None:
        if (courses := separate_bodies(self._start, trace, self._window, self._effort)) is None:
            return None
        bodies = tuple(body for fleet in courses.values() for body in fleet)
        return Settled(bodies, self._start.generation + self._window)

    def _attempt(self, proof: Callable[[], Finding | None]) -> Finding | None:
        """The proof, unless it takes so long that the other guesses would get no time."""
        with self._effort.at_most(self._effort.seconds_left / 2):
            return proof()
        return None
