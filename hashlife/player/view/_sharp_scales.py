"""The scales at which equal cells have equal pixels: whole pixels to a cell, or 2^k cells to a pixel."""

import math
from fractions import Fraction


def nearest_sharp(scale_log2: float) -> float:
    """The sharp scale that is nearest to this one."""
    if scale_log2 >= -1:
        return math.floor(scale_log2 + 0.5)
    return -math.log2(round(2**-scale_log2))


def sharp_within(cells_per_pixel: Fraction) -> float:
    """The closest sharp scale that has at least so many cells to a pixel."""
    if cells_per_pixel > Fraction(1, 2):
        return (math.ceil(cells_per_pixel) - 1).bit_length()
    return -math.log2(1 // cells_per_pixel)
