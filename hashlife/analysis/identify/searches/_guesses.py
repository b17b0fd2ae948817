"""Following up a guess at a pattern's period."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from hashlife._support.errors import LimitError, MemoryLimitError
from hashlife.analysis._effort import Effort
from hashlife.analysis.identify._findings import Finding, Search
from hashlife.analysis.identify.proofs._by_beat import prove_by_beat, prove_lap
from hashlife.analysis.identify.searches._stops import Stops
from hashlife.analysis.recurrence._signs import beat_of
from hashlife.pattern import Pattern

_LEAST_LAPS, _MOST_LAPS = 16, 256  # whose populations are counted, to find the beat of what a core gives off
_LAPS_CHECKED = 4


def attempt(
    proof: Callable[[], Finding | None], effort: Effort, seconds: float = float("inf")
) -> Finding | None:
    """What is proved within the limits and so many seconds, leaving other guesses some time."""
    with effort.at_most(min(seconds, effort.seconds_left * 3 / 4)), suppress(LimitError, MemoryLimitError):
        return proof()
    return None


def try_path(path: list[Pattern], effort: Effort) -> Finding | None:
    """What is proved if the time from the first of these generations to the last is a lap."""
    return attempt(partial(prove_lap, path, effort), effort)


def try_lap(start: Pattern, lap: int, stops: Stops, effort: Effort) -> Search:
    """A search for a proof with this lap, or with a small multiple of it."""
    later = effort.advance(start, lap)
    yield try_path([start, later], effort)
    populations = []
    for count in range(1, _MOST_LAPS + 1):
        populations.append(later.population)
        if count >= _LEAST_LAPS and count.bit_count() == 1 and (beat := beat_of(populations)):
            yield from try_beat(start, beat * lap, stops, effort)
            return
        later = effort.advance(later, lap)
        yield None


def try_beat(start: Pattern, beat: int, stops: Stops, effort: Effort) -> Search:
    """A search for a proof with this beat. That costs less the sooner it begins, so it may begin earlier."""
    gains = _gains(start, beat, effort)
    earlier = (each for age, each in list(stops.patterns.items()) if beat <= age <= stops.age_of(start) // 4)
    soonest = next((each for each in earlier if _gains(each, beat, effort) == gains), None)
    for each in [start] if soonest is None else [soonest, start]:
        yield attempt(partial(prove_by_beat, each, beat, stops.furthest, effort), effort)


def _gains(now: Pattern, beat: int, effort: Effort) -> list[int]:
    """The cells gained in each of a few beats."""
    gains = []
    for _ in range(_LAPS_CHECKED):
        before, now = now, effort.advance(now, beat)
        gains.append(now.population - before.population)
    return gains
