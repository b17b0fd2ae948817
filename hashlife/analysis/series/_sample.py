"""One row of a series."""

import attrs

from hashlife._support.numbers import to_decimal
from hashlife._support.rect import Rect


@attrs.frozen
class Sample:
    """What a pattern measured at one generation. `bbox` is None if it was empty."""

    generation: int = attrs.field(repr=to_decimal)
    population: int = attrs.field(repr=to_decimal)
    bbox: Rect | None
