"""One row of a series."""

from typing import Any

import attrs

from hashlife._support.numbers import to_decimal
from hashlife._support.rect import Rect


@attrs.frozen
class Sample:
    """What a pattern measured at one generation. `bbox` is None if it was empty."""

    generation: int = attrs.field(repr=to_decimal)
    population: int = attrs.field(repr=to_decimal)
    bbox: Rect | None

    def to_dict(self) -> dict[str, Any]:
        """The sample as plain values, as `hashlife series --json` lists it."""
        return attrs.asdict(self)
