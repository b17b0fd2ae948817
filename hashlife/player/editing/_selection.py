"""A selected rectangle, and which of the cells in it are the selection's own."""

from typing import Self

import attrs

from hashlife._support.rect import Rect
from hashlife.pattern import Pattern
from hashlife.player.editing._cells import emptied, freed, lifted, placed, stamped
from hashlife.player.editing._placement import Placement


@attrs.frozen(eq=False)
class Part:
    """Cells that were pasted, moved or clicked, as against the others in their rectangle.

    It holds nothing from outside the rectangle, so it keeps no earlier pattern in memory.
    """

    placement: Placement
    """The cells, over what was in the rectangle without them."""
    result: Pattern
    """What was in the rectangle with them."""
    generation: int


@attrs.frozen
class Selection:
    """A rectangle, some of which may be off the grid. Selections are equal if their rectangles are."""

    rect: Rect
    part: Part | None = attrs.field(default=None, eq=False)
    source: int | None = attrs.field(default=None, eq=False)
    """The hash of what was pasted, if the part is that."""
    is_placed: bool = attrs.field(default=False, eq=False)
    """Whether the part was put here by an edit, and not just clicked."""

    def with_part(self, placement: Placement, pattern: Pattern) -> Self:
        """The selection of a placement's cells, which `pattern` is the result of."""
        inside = Placement(lifted(placement.base, self.rect), freed(placement.cells), placement.mode)
        return attrs.evolve(self, part=Part(inside, lifted(pattern, self.rect), pattern.generation))

    def is_intact_in(self, pattern: Pattern) -> bool:
        """Whether there is a part, and `pattern` has its generation and the rectangle as the part left it."""
        part = self.part
        return bool(
            part and pattern.generation == part.generation and lifted(pattern, self.rect) == part.result
        )

    def taken_from(self, pattern: Pattern) -> Placement:
        """The cells to move, over the rest of `pattern`."""
        if self.part and self.is_intact_in(pattern):
            inside = self.part.placement
            return attrs.evolve(inside, base=stamped(emptied(pattern, self.rect), inside.base))
        return self.seen_in(pattern)

    def seen_in(self, pattern: Pattern) -> Placement:
        """As `taken_from`, but only cells that show. Unless the mode was "or", all in `rect` are taken."""
        part, inside = self.part, lifted(pattern, self.rect)
        if part and part.placement.mode == "or" and part.result.rule == inside.rule:
            under, cells = part.placement.base, part.placement.cells
            has_run = pattern.generation != part.generation
            # Without a run, whatever is new in the rectangle was drawn there, and joins the part.
            if not has_run or inside == part.result:
                own = inside - (under - cells)
                rest = pattern - placed(own, pattern)
                return Placement(rest if has_run else stamped(rest, under & own), own)
        return Placement(emptied(pattern, self.rect), inside)
