"""A part, the pattern that it is being placed in, and the ways in which the two combine."""

import attrs

from hashlife.analysis._geometry import agreeing
from hashlife.pattern import Pattern
from hashlife.player.editing._cells import emptied, freed, line, placed, stamped
from hashlife.player.protocols._editor import PasteMode
from hashlife.player.view._camera import Cell
from hashlife.rules import has_marks, unbounded


@attrs.frozen(eq=False)
class Placement:
    """Cells over a pattern that does not hold them. It never changes, so any thread may read it."""

    base: Pattern
    cells: Pattern
    """On the open plane, so some may be off the grid of `base`."""
    mode: PasteMode = "or"

    def result(self) -> Pattern:
        """The pattern as it is with the cells put down."""
        base, box = self.base, self.cells.bbox
        if box is None:
            return base
        cells = placed(self.cells, base)
        match self.mode:
            case "or":
                return _joined(base, cells)
            case "copy":
                return emptied(base, box) | cells
            case "xor" if has_marks(base.rule):
                return _joined(base, cells) - (live(base.crop(box)) & live(cells))
            case "xor":
                return _joined(base, cells) - agreeing(base, cells)
            case "and":
                return base - (live(base.crop(box)) - live(cells))


def line_over(pattern: Pattern, start: Cell, end: Cell, state: int) -> Placement:
    """A line of cells in a state, over the pattern less the cells that the line replaces."""
    states = dict.fromkeys(line(start, end), state or 1)
    cells = placed(Pattern(states, unbounded(pattern.rule), engine=pattern.engine), pattern)
    return Placement(pattern - cells, freed(cells if state else cells - cells))


def _joined(base: Pattern, cells: Pattern) -> Pattern:
    """`cells` on top of `base`, except that a cell which is only marked does not replace a live one."""
    if has_marks(base.rule):
        cells -= live(base & cells) - live(cells)
    return stamped(base, cells)


def live(cells: Pattern) -> Pattern:
    """The cells that are more than a mark, under the same rule."""
    return cells.without_marks().replace(rule=cells.rule)
