"""One row of a series."""

from typing import Any

import attrs

from hashlife._support.numbers import to_decimal
from hashlife._support.rect import Rect


@attrs.frozen
class Sample:
    """A pattern's population and bounding box at one generation of a `Series`."""

    generation: int = attrs.field(repr=to_decimal)
    """The pattern's generation, which includes any that it had before the series began."""
    population: int = attrs.field(repr=to_decimal)
    """How many of its cells were not dead."""
    bbox: Rect | None
    """The smallest rectangle round those cells, or None if there were none."""

    def to_dict(self) -> dict[str, Any]:
        """The sample as plain values, as `hashlife series --json` lists it."""
        return attrs.asdict(self)
