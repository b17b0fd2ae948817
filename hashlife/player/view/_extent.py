"""How much of the plane there is to look at."""

from hashlife._support.rect import Rect
from hashlife.pattern import Pattern


def border(pattern: Pattern) -> Rect | None:
    """The pattern's grid, in which a side of 0 is unlimited."""
    grid = pattern.rule.grid
    return None if grid is None else Rect(grid.x, grid.y, grid.width, grid.height)


def extent(pattern: Pattern) -> Rect | None:
    """All there is to see: the grid where that is bounded, and otherwise the cells."""
    grid, box = border(pattern), pattern.bbox
    if grid is None:
        return box
    box = box or Rect(0, 0, 1, 1)
    across, down = grid if grid.width else box, grid if grid.height else box
    return Rect(across.x, down.y, across.width, down.height)
