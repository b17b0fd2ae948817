"""Sharing the time between searches, since there is no telling which of them will succeed."""

from collections.abc import Mapping
from time import thread_time

from hashlife.analysis.identify._findings import Finding, Search

# Until a search has used so many seconds, turns simply go round. Then a quick answer does not depend on a
# clock.
_UNCOUNTED_SECONDS = 0.25


def in_turns(shares: Mapping[Search, float]) -> Search:
    """One search made of several, each of which gets time in proportion to its share."""
    seconds = dict.fromkeys(shares, 0.0)

    def counted(search: Search) -> float:
        return max(seconds[search] - _UNCOUNTED_SECONDS, 0) / shares[search]

    while seconds:
        search = min(seconds, key=counted)
        began = thread_time()
        try:
            finding = next(search)
        except StopIteration:
            del seconds[search]
            continue
        seconds[search] = seconds.pop(search) + thread_time() - began  # which puts it last among equals
        yield finding


def outcome_of(search: Search) -> Finding | None:
    """What a search proves, if it is left to run."""
    return next(filter(None, search), None)
