"""The arithmetic of editing, in whole numbers.

Cells are moved and turned on the open plane, and only then put on the pattern's grid.
"""

from collections.abc import Iterator

from hashlife._support.errors import ArgumentError, RuleError
from hashlife._support.numbers import abbreviated
from hashlife._support.rect import Rect
from hashlife.formats._api import dumps
from hashlife.pattern import Pattern
from hashlife.player.view._camera import Camera, Cell
from hashlife.player.view._extent import border
from hashlife.rules import Grid, unbounded

_MAX_RLE_CELLS = 2**21
_MAX_RLE_SIDE = 10**9


def clipped(rect: Rect, pattern: Pattern) -> Rect | None:
    """The part of `rect` that is on the pattern's grid."""
    return overlap(rect, border(pattern) or Rect(0, 0, 0, 0))


def overlap(rect: Rect, bounds: Rect) -> Rect | None:
    """The part of `rect` that is within `bounds`, in which a side of 0 is endless."""
    x, width = _shared(rect.x, rect.width, bounds.x, bounds.width)
    y, height = _shared(rect.y, rect.height, bounds.y, bounds.height)
    return Rect(x, y, width, height) if width > 0 and height > 0 else None


def _shared(start: int, length: int, grid_start: int, side: int) -> tuple[int, int]:
    if not side:
        return start, length
    first = max(start, grid_start)
    return first, min(start + length, grid_start + side) - first


def shift_onto(grid: Grid | None, box: Rect | None) -> Cell:
    """How far to move `box` for it to be on a grid: not at all if it is, and otherwise to the middle."""
    if grid is None or box is None:
        return 0, 0
    sides = (box.x, box.width, grid.x, grid.width), (box.y, box.height, grid.y, grid.height)
    if all(_shared(*side) == side[:2] for side in sides):
        return 0, 0
    if any(0 < side < length for _, length, _, side in sides):
        size = f"{abbreviated(box.width)} by {abbreviated(box.height)}"
        raise RuleError(f"the pattern is {size} cells, and does not fit in the grid {grid}")
    right, down = (
        first + (side - length) // 2 - start if side else 0 for start, length, first, side in sides
    )
    return right, down


def kept_on_grid(box: Rect, move: Cell, pattern: Pattern) -> Cell:
    """As much of `move` as takes `box` no further off the pattern's grid."""
    grid = border(pattern) or Rect(0, 0, 0, 0)
    axes = (move[0], box.x, box.width, grid.x, grid.width), (move[1], box.y, box.height, grid.y, grid.height)
    right, down = (
        max(min(0, first - start), min(step, max(0, first + side - start - length))) if side else step
        for step, start, length, first, side in axes
    )
    return right, down


def moved(rect: Rect, right: int, down: int) -> Rect:
    return Rect(rect.x + right, rect.y + down, rect.width, rect.height)


def box_of(cells: Pattern) -> Rect:
    """The bounding box of cells that are known not to be empty."""
    box = cells.bbox
    assert box is not None
    return box


def spanning(one: Cell, other: Cell) -> Rect:
    """The rectangle that has these cells at opposite corners."""
    (left, right), (top, bottom) = sorted((one[0], other[0])), sorted((one[1], other[1]))
    return Rect(left, top, right - left + 1, bottom - top + 1)


def in_view(camera: Camera) -> Rect:
    """The cells from the first pixel's to the last one's."""
    return spanning(camera.cell_at((0, 0)), camera.cell_at((camera.width - 1, camera.height - 1)))


def line(start: Cell, end: Cell) -> Iterator[Cell]:
    """The cells from `start` to `end`, each touching the one before."""
    right, down = end[0] - start[0], end[1] - start[1]
    steps = max(abs(right), abs(down), 1)
    for step in range(steps + 1):
        yield start[0] + (right * step + steps // 2) // steps, start[1] + (down * step + steps // 2) // steps


def lifted(pattern: Pattern, rect: Rect) -> Pattern:
    """The cells in `rect`, free of the grid, the generation and the notes."""
    return freed(pattern.crop(rect))


def freed(cells: Pattern) -> Pattern:
    """The cells, free of the grid, the generation and the notes."""
    return cells.replace(rule=unbounded(cells.rule), generation=0, name="", author="", comments=())


def placed(cells: Pattern, pattern: Pattern) -> Pattern:
    """Those of `cells` that are on the pattern's grid, in a form that combines with the pattern."""
    inside = cells.bbox and clipped(cells.bbox, pattern)
    return cells.crop(inside or Rect(0, 0, 0, 0)).replace(rule=pattern.rule, generation=pattern.generation)


def stamped(pattern: Pattern, cells: Pattern) -> Pattern:
    """The pattern with `cells` on top."""
    cells = placed(cells, pattern)
    return (pattern - cells) | cells


def emptied(pattern: Pattern, rect: Rect) -> Pattern:
    """The pattern without the cells in `rect`."""
    return pattern - pattern.crop(rect)


def turned_rect(rect: Rect, transform: str) -> Rect:
    """Where `rect` lands when turned about its middle. Rounding towards 0 makes four turns come home."""
    if not transform.startswith("rotate"):
        return rect
    excess = rect.width - rect.height
    offset = excess // 2 if excess >= 0 else -(-excess // 2)
    return Rect(rect.x + offset, rect.y - offset, rect.height, rect.width)


def room_to_turn(rect: Rect, transform: str, pattern: Pattern) -> Rect:
    """`turned_rect`, unless that would leave a grid that `rect` is wholly on."""
    target = turned_rect(rect, transform)
    if clipped(rect, pattern) == rect and clipped(target, pattern) != target:
        raise ArgumentError("there is no room to rotate that inside the grid")
    return target


def turned(cells: Pattern, rect: Rect, transform: str) -> Pattern:
    """The `cells` in `rect`, flipped or rotated into `turned_rect`."""
    corners = Pattern(
        [(rect.x, rect.y), (rect.x + rect.width - 1, rect.y + rect.height - 1)], engine=cells.engine
    )
    landed, wanted = corners.transform(transform).bbox, turned_rect(rect, transform)
    assert landed is not None
    return cells.transform(transform).shift(wanted.x - landed.x, wanted.y - landed.y)


def suits_rle(pattern: Pattern) -> bool:
    """Whether RLE is quick to write, and of a size that other programs read."""
    box = pattern.bbox or Rect(0, 0, 0, 0)
    return pattern.population <= _MAX_RLE_CELLS and max(box.width, box.height) <= _MAX_RLE_SIDE


def clipboard_text(cells: Pattern) -> str:
    box = cells.bbox
    if box is None:
        raise ArgumentError("there are no live cells in the selection")
    return dumps(cells.shift(-box.x, -box.y), "rle") if suits_rle(cells) else dumps(cells, "mc")
