"""At which generations a series takes its samples."""

import math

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
