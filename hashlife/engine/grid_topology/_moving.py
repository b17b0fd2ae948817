"""Moving and turning a tree under a rule, whose grid it must stay on."""

from hashlife._support.errors import ArgumentError, RuleError
from hashlife._support.numbers import abbreviated
from hashlife._support.text import quoted
from hashlife.core.tree.shifting import shift
from hashlife.core.tree.tree import Tree
from hashlife.core.tree.turning import turn
from hashlife.engine._cells import Cells
from hashlife.engine.grid_topology._unrolling import unrolled
from hashlife.rules import Grid, Rule, transition_of

# Whether to swap x and y, then whether to negate x, and y. Rotations are clockwise.
ORIENTATIONS = {
    "identity": (False, False, False),
    "rotate90": (True, True, False),
    "rotate180": (False, True, True),
    "rotate270": (True, False, True),
    "flip_x": (False, True, False),
    "flip_y": (False, False, True),
    "transpose": (True, False, False),
    "antitranspose": (True, True, True),
}


def shifted(tree: Tree, grid: Grid | None, right: int, down: int) -> Tree:
    """The tree moved by (right, down), and wrapped round if the grid is a torus."""
    tree = shift(tree, right, down)
    return unrolled(tree, grid, 0) if grid and grid.kind == "torus" else tree


def transformed(tree: Tree, grid: Grid | None, name: str) -> Tree:
    """The tree in one of the `ORIENTATIONS`, about the origin or the centre of its grid."""
    if name not in ORIENTATIONS:
        raise ArgumentError(
            f"unknown transform {quoted(str(name))}: expected one of {', '.join(ORIENTATIONS)}"
        )
    transpose, flip_x, flip_y = ORIENTATIONS[name]
    # Along a side of even length, a grid's centre is half a cell before the origin.
    right = -(flip_x and grid is not None and grid.width > 0 and grid.width % 2 == 0)
    down = -(flip_y and grid is not None and grid.height > 0 and grid.height % 2 == 0)
    return turn(tree, transpose, flip_x, flip_y, right, down)


def is_same_when_moved(rule: Rule, right: int, down: int) -> bool:
    """Whether cells do what they did before, however often they are moved by so much on the rule's grid."""
    grid, is_same = rule.grid, transition_of(rule).is_same_when_shifted
    if grid and ((right and grid.width) or (down and grid.height)):
        # Triangles do not match across the join of an odd side.
        laps = [(grid.width if right else 0, 0), (0, grid.height if down else 0)]
        if grid.kind != "torus" or not all(is_same(*lap) for lap in laps):
            return False
    return is_same(right, down)


def drift(before: Tree, after: Tree, rule: Rule) -> tuple[int, int] | None:
    """How far the cells have moved, if they are the same cells and the rule looks the same from there."""
    if before.bounds is None or after.bounds is None or before.bounds[2:] != after.bounds[2:]:
        return None
    right, down = after.bounds[0] - before.bounds[0], after.bounds[1] - before.bounds[1]
    if before.population != after.population or not is_same_when_moved(rule, right, down):
        return None
    return (right, down) if shift(before, right, down).same_as(after) else None


def require_inside(cells: Cells, grid: Grid) -> None:
    """Raise RuleError if any cell is outside the grid."""
    if cells.bounds is None:
        return
    x, y, width, height = cells.bounds
    for axis, first, count, start, side in (
        ("x", x, width, grid.x, grid.width),
        ("y", y, height, grid.y, grid.height),
    ):
        if side and (first < start or first + count > start + side):
            outside = first if first < start else first + count - 1
            raise RuleError(
                f"a live cell at {axis} = {abbreviated(outside)} is outside the grid {grid}, "
                f"where {axis} runs from {start} to {start + side - 1}"
            )
