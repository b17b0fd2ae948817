"""A part, and the pattern that it is being placed in."""

import attrs

from hashlife.pattern import Pattern
from hashlife.player.editing._cells import pasted


@attrs.frozen(eq=False)
class Placement:
    """Cells over a pattern that does not hold them. It never changes, so any thread may read it."""

    base: Pattern
    cells: Pattern

    def result(self) -> Pattern:
        """The pattern as it is with the cells put down."""
        return pasted(self.base, self.cells)
