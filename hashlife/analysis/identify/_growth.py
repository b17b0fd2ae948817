"""An estimate of how a population grows, for a pattern of which nothing is proved."""

from math import log
from typing import Literal, NamedTuple

Populations = dict[int, int]  # by the generations since the start
Growth = Literal["bounded", "sublinear", "linear", "superlinear", "quadratic"]

_BY_HALVES: tuple[Growth, ...] = ("bounded", "sublinear", "linear", "superlinear", "quadratic")
_SPAN = 4  # each of the two slopes is taken over this ratio of ages
_LEAST_AGE, _PLAIN_GAIN = 2**11, 2**16  # a soup grows for a time too, unless it has gained so many cells
_AGREEMENT = 0.5


class Estimate(NamedTuple):
    growth: Growth
    exponent: float


def estimate(seen: Populations, size: int) -> Estimate | None:
    """The power of time by which the range of the populations widens, if it has lately kept to one.

    The range leaves out the cells that never change, which in a large machine would hide all growth. There is
    no estimate before a signal could have crossed a pattern of this size.
    """
    last = max(seen)
    if last < 2 * size or (last < _LEAST_AGE and seen[last] - seen[0] < _PLAIN_GAIN):
        return None

    def logarithm_of_range(end: int) -> float:
        populations = [population for age, population in seen.items() if age <= end]
        return log(max(populations) - min(populations) + 1, _SPAN)

    first, middle, final = (logarithm_of_range(last // _SPAN**power) for power in (2, 1, 0))
    exponent = final - middle
    if abs(exponent - (middle - first)) > _AGREEMENT:
        return None
    return Estimate(_BY_HALVES[min(round(2 * exponent), 4)], round(exponent, 2))
