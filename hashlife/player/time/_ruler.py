"""The logarithmic scale on which generations lie from 0 to 1."""

import math


def position_of(generation: int, first: int, last: int) -> float:
    return min(math.log2(generation - first + 1) / math.log2(last - first + 1), 1)


def generation_at(position: float, first: int, last: int) -> int:
    if position >= 1:
        return last
    octaves, rest = divmod(max(position, 0) * math.log2(last - first + 1), 1)
    # The power may be far beyond a float, so only its leading bits are one.
    power = ((round(2 ** (rest + 40)) << int(octaves)) + 2**39) >> 40
    return min(first + int(power) - 1, last)
