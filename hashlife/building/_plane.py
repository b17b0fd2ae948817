"""Between a bounded grid and the open plane, where an object is in one piece."""

from hashlife._bridge import tree_of, with_tree
from hashlife._support.rect import Rect
from hashlife.core.tree.tree import Tree
from hashlife.engine.grid_topology._copies import overlap
from hashlife.engine.grid_topology._edges import clipped, grid_box
from hashlife.engine.grid_topology._unrolling import unrolled
from hashlife.pattern import Pattern
from hashlife.rules import Grid, Rule, unbounded


def on_plane(pattern: Pattern, margin: int) -> Pattern:
    """The pattern with no grid. That of a torus has the copies that lie within `margin` of it."""
    grid = pattern.rule.grid
    if grid is None:
        return pattern
    opened = pattern.replace(rule=unbounded(pattern.rule))
    return with_tree(opened, unrolled(tree_of(pattern), grid, margin)) if grid.kind == "torus" else opened


def within_grid(tree: Tree, rule: Rule) -> Tree:
    """The cells that are on the rule's grid."""
    return tree if rule.grid is None else clipped(tree, rule.grid)


def overlaps(box: Rect, grid: Grid) -> bool:
    """Whether any of the box is on the grid."""
    bounds = box.x, box.y, box.width, box.height
    return overlap(bounds, grid_box(grid, bounds, 0))


def wrapped(tree: Tree, pattern: Pattern) -> Pattern:
    """The pattern with other cells, which wrap round a torus. RuleError if they are off any other grid."""
    grid = pattern.rule.grid
    return with_tree(pattern, unrolled(tree, grid, 0) if grid and grid.kind == "torus" else tree)
