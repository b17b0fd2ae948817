"""One pattern at many generations."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from hashlife.pattern import Pattern

if TYPE_CHECKING:
    import threading

Progress = Callable[[float], object] | None

_SIGNIFICANT_BITS = 20


def even_offsets(last: int, count: int) -> list[int]:
    """At most `count` different numbers from 0 to `last`, evenly spaced."""
    return sorted({last * index // (count - 1) for index in range(count)})


def logarithmic_offsets(last: int, count: int) -> list[int]:
    """At most `count` different numbers from 1 to `last`, each about the same multiple of the one before."""
    gaps = count - 1
    tens = round(math.log10(last))
    base, exponent = (10, tens) if last == 10**tens else (2, last.bit_length() - 1)
    is_power = last == base**exponent

    def offset(index: int) -> int:
        if is_power and exponent * index % gaps == 0:
            return int(base ** (exponent * index // gaps))
        # Floats only choose where to look. What is found there is exact.
        bits = math.log2(last) * index / gaps
        zeros = max(int(bits) - _SIGNIFICANT_BITS, 0)
        return min(round(math.exp2(bits - zeros)) << zeros, last)

    return sorted({*map(offset, range(gaps)), last})


def advanced_by_each(
    pattern: Pattern, offsets: Sequence[int], progress: Progress, cancel: threading.Event | None
) -> Iterator[Pattern]:
    """The pattern so many generations later, for each of the rising `offsets`."""
    reached = 0
    for index, offset in enumerate(offsets):
        pattern = pattern.advance(
            offset - reached, progress=share(progress, index, len(offsets)), cancel=cancel
        )
        reached = offset
        yield pattern


def share(progress: Progress, index: int, count: int) -> Progress:
    """Report on one of `count` equal parts of the work."""
    return None if progress is None else lambda fraction: progress((index + fraction) / count)
