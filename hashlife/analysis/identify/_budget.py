"""How far `identify` looks before it gives up."""

import attrs

from hashlife._support.errors import ArgumentError
from hashlife._support.numbers import as_int

MAX_GENERATIONS = 2**17
MAX_CELLS = 2**32
MAX_GROWTH = 2**19
SECONDS = 10


@attrs.frozen
class Budget:
    """The limits on watching a pattern a generation at a time, as `identify` describes them."""

    max_generations: int = attrs.field(default=MAX_GENERATIONS, converter=as_int)
    max_cells: int = attrs.field(default=MAX_CELLS, converter=as_int)
    max_growth: int = attrs.field(default=MAX_GROWTH, converter=as_int)

    def __attrs_post_init__(self) -> None:
        if min(self.max_generations, self.max_cells, self.max_growth) < 0:
            raise ArgumentError("a budget cannot be negative")

    @property
    def max_leap(self) -> int:
        """How far the proof of what has been watched may look ahead."""
        return 256 * self.max_generations

    @property
    def is_lowered(self) -> bool:
        return (
            self.max_generations < MAX_GENERATIONS
            or self.max_cells < MAX_CELLS
            or self.max_growth < MAX_GROWTH
        )
