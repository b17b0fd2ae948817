"""Putting a file's cells on a bounded grid."""

from hashlife.core.tree.tree import Tree
from hashlife.rules import Grid, Rule


def start_on_grid(rule: Rule, width: int, height: int) -> tuple[int, int]:
    """Where a body of this size starts if its file gives no position: centred, if it fits a bounded grid."""
    grid = rule.grid
    if grid is None:
        return 0, 0
    if 0 < width <= (grid.width or width) and 0 < height <= (grid.height or height):
        return -(width // 2), -(height // 2)
    return grid.x, grid.y


def centred_on_grid(tree: Tree, rule: Rule) -> Tree:
    """The tree in the middle of the rule's grid, if it has one. It is for formats that hold no position."""
    if rule.grid is None or tree.bounds is None:
        return tree
    from hashlife.core.tree.shifting import shift

    left, top, width, height = tree.bounds
    x, y = start_on_grid(rule, width, height)
    centred: Tree = shift(tree, x - left, y - top)
    return centred


def on_mcell_board(tree: Tree, rule: Rule) -> Tree:
    """The tree where an MCell file has it on the rule's grid, if there is one.

    The first cell of the file goes where the box of the live cells would start if it were centred. So any
    empty rows and columns at the start push the live cells off the centre.
    """
    grid = rule.grid
    if grid is None or tree.bounds is None:
        return tree
    from hashlife.core.tree.shifting import shift

    _, _, width, height = tree.bounds
    x, y = grid.x + (grid.width + 1 - width) // 2, grid.y + (grid.height + 1 - height) // 2
    centred: Tree = shift(tree, x, y)
    return centred


def cropped_to_grid(tree: Tree, grid: Grid) -> Tree:
    """The cells that are on the grid. If they all are, it is the same tree."""
    if tree.bounds is None:
        return tree
    x, y, width, height = tree.bounds
    if (x, y) in grid and (x + width - 1, y + height - 1) in grid:
        return tree
    from hashlife.core.tree.cropping import crop

    if grid.width:
        x, width = grid.x, grid.width
    if grid.height:
        y, height = grid.y, grid.height
    inside: Tree = crop(tree, x, y, width, height)
    return inside
