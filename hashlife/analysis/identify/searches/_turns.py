"""Sharing the time between two searches, since there is no telling which of them will succeed."""

from collections.abc import Callable
from time import thread_time

from hashlife.analysis.identify._findings import Finding, Search

# Until a search has used so many seconds, turns simply alternate. So a quick answer depends on no clock.
UNCOUNTED_SECONDS = 0.25


def in_turns(first: Search, second: Search, ratio: Callable[[], float]) -> Search:
    """One search made of two. The first gets `ratio()` times as much time as the second."""
    seconds = {first: 0.0, second: 0.0}

    def counted(search: Search) -> float:
        return max(seconds[search] - UNCOUNTED_SECONDS, 0) / (ratio() if search is first else 1)

    while seconds:
        search, began = min(seconds, key=counted), thread_time()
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
