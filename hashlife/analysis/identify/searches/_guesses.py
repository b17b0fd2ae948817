"""Following up a guess at a pattern's period."""

from collections.abc import Callable

from hashlife.analysis._effort import Effort
from hashlife.analysis._geometry import size_of
from hashlife.analysis.identify._findings import Finding, Search
from hashlife.analysis.identify._recurrence import rhythm
from hashlife.analysis.identify.proofs._by_beat import prove_by_beat, prove_recurrence
from hashlife.analysis.identify.proofs._slow_gun import prove_slow_gun
from hashlife.pattern import Pattern

_FURTHEST = 2**48
_LEAST_LAPS, _MOST_LAPS = 16, 256  # whose populations are counted, to find the beat of what a core gives off


def furthest(pattern: Pattern) -> int:
    """How many generations ahead of a pattern it is worth looking."""
    return _FURTHEST * size_of(pattern)


def attempt(proof: Callable[[], Finding | None], effort: Effort) -> Finding | None:
    """What is proved, unless that takes so long that other guesses would get no time."""
    with effort.at_most(effort.seconds_left / 2):
        return proof()
    return None


def try_lap(start: Pattern, lap: int, effort: Effort) -> Search:
    """A search for a proof with this lap, or with a small multiple of it."""
    later = effort.advance(start, lap)
    yield attempt(lambda: prove_recurrence(start, later, effort) or prove_slow_gun(start, later, effort), effort)
    populations = []
    for count in range(1, _MOST_LAPS + 1):
        populations.append(later.population)
        if count >= _LEAST_LAPS and count.bit_count() == 1 and (beat := rhythm(populations)):
            yield try_beat(start, beat * lap, effort)
            return
        later = effort.advance(later, lap)
        yield None


def try_beat(start: Pattern, beat: int, effort: Effort) -> Finding | None:
    return attempt(lambda: prove_by_beat(start, beat, furthest(start), effort), effort)
