"""One pattern at many generations."""

import threading
from collections.abc import Iterator, Sequence

from hashlife._support.progress import Progress, part_of
from hashlife.pattern import Pattern


def advanced_by_each(
    pattern: Pattern, offsets: Sequence[int], progress: Progress, cancel: threading.Event | None
) -> Iterator[Pattern]:
    """The pattern so many generations later, for each of the rising `offsets`."""
    reached = 0
    for index, offset in enumerate(offsets):
        pattern = pattern.advance(
            offset - reached, progress=part_of(progress, index, 1, len(offsets)), cancel=cancel
        )
        reached = offset
        yield pattern
