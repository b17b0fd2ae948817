"""A long advance as a series of shorter ones, since only their ends are whole patterns that can be saved."""

from collections.abc import Callable, Iterator
from time import monotonic

from hashlife.pattern import Pattern


class _TooLongError(Exception):
    pass


def advance_in_strides(
    pattern: Pattern, goal: int, seconds: float, report: Callable[[int], None]
) -> Iterator[Pattern]:
    """Give later and later generations up to `goal`, about `seconds` apart. `report` is told how far it is.

    Strides are powers of two. Their exponent grows ever faster while they are quick, so that a regular
    pattern reaches 2^20000 in a few dozen. One that takes too long is given up, which loses little: the
    engine remembers all that it had worked out.
    """
    exponent = proven = 0
    growth, patience = 1, 4 * seconds

    def watch(fraction: float) -> None:
        report(pattern.generation + (count * int(fraction * 2**20) >> 20))
        if exponent and fraction < 0.5 and monotonic() > began + patience:
            raise _TooLongError

    while pattern.generation < goal:
        began, count = monotonic(), min(1 << exponent, goal - pattern.generation)
        try:
            pattern = pattern.advance(count, progress=watch)
        except _TooLongError:
            exponent = min(proven, exponent - 1)
            # A bounded grid finds its period only within one stride, so strides must be able to grow.
            growth, patience = 1, patience * 1.25
            continue
        proven, took = count.bit_length() - 1, monotonic() - began
        if took < seconds / 2:
            exponent, growth = proven + growth, 2 * growth if took < seconds / 16 else 1
        else:
            exponent, growth = max(proven - (took > 2 * seconds), 0), 1
        yield pattern
