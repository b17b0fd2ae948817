"""A selected rectangle, and which of the cells in it are the selection's own."""

import attrs

from hashlife._support.rect import Rect
from hashlife.pattern import Pattern
from hashlife.player.editing._cells import emptied, freed, lifted, placed
from hashlife.player.editing._placement import Placement


@attrs.frozen
class Selection:
    """A rectangle, some of which may be off the grid. Selections are equal if their rectangles are.

    Once its cells have been pasted, moved or clicked, it knows them from the others in the rectangle, and
    knows what they cover. They are then a *part*.
    """

    rect: Rect
    part: Placement | None = attrs.field(default=None, eq=False)
    whole: Pattern | None = attrs.field(default=None, eq=False)
    """The result of `part`."""
    source: int | None = attrs.field(default=None, eq=False)
    """The hash of what was pasted, if the part is that."""
    is_placed: bool = attrs.field(default=False, eq=False)
    """Whether the part was put here by an edit, and not just clicked."""

    def part_in(self, pattern: Pattern) -> Placement | None:
        """The part, if `pattern` is just as the part left it, but for its notes."""
        part, whole = self.part, self.whole
        if pattern is whole:
            return part
        if part is None or whole is None or pattern.generation != whole.generation or pattern != whole:
            return None
        base = part.base.replace(name=pattern.name, author=pattern.author, comments=pattern.comments)
        return attrs.evolve(part, base=base)

    def taken_from(self, pattern: Pattern) -> Placement:
        """The cells to move, over the rest of `pattern`."""
        return self.part_in(pattern) or self.seen_in(pattern)

    def seen_in(self, pattern: Pattern) -> Placement:
        """As `taken_from`, but a part that has erased cells by its mode counts as all that is in `rect`."""
        part, whole = self.part, self.whole
        if part and whole is not None and part.mode == "or" and whole.rule == pattern.rule:
            if unchanged := self.part_in(pattern):
                return unchanged
            cells = placed(part.cells, pattern)
            if pattern.generation == whole.generation:  # so whatever is new in the rectangle was drawn there
                own = pattern.crop(self.rect) - (part.base - cells)
                covered = part.base & cells & own
                return Placement((pattern - own) | covered, freed(own))
            if cells and cells <= pattern:  # as an eater is, after a run
                return Placement(pattern - cells, part.cells)
        return Placement(emptied(pattern, self.rect), lifted(pattern, self.rect))
