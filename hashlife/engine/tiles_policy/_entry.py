"""Whether tiles would do better than the tree."""

from typing import NamedTuple

from hashlife.core.tree.tree import Tree
from hashlife.engine._cells import Cells
from hashlife.rules import Grid

FIRST_WAIT = 2**15
"""The work that the tree does before it first asks whether tiles would pay."""

SHORT_STEP = 16
"""A step of fewer generations costs tiles as much as one of this many, since each ends in a copy of them all."""

_SMALL_GRID = 2**16  # cells
_CROWDED_GRID = 256  # cells for each that is alive
_LEAST_SOUP_LEVEL = 8
_LEAST_SOUP_CELLS = 96  # of the 1,024 in a leaf, which is three times as many as the ash of Life has
_LEAVES_TO_A_NODE = 48  # pure chaos takes a node in each generation for about 12 leaves
_LEAVES_TO_A_SQUARE = 8


class Offer(NamedTuple):
    """What the tree knew when it offered a step to tiles."""

    memoised: int
    """The generations that its memos will give at once."""
    max_leaves: int
    """The most leaves that the pattern may have by then, for tiles to pay."""


def fills_grid(cells: Cells, grid: Grid | None) -> bool:
    """Whether the grid is small or crowded. Tiles then keep the pattern, whatever it does."""
    area = grid.width * grid.height if grid else 0
    return area > 0 and (area <= _SMALL_GRID or area <= _CROWDED_GRID * cells.population)


def looks_like_soup(tree: Tree) -> bool:
    """Whether a tree is of some size, and most of its leaves are crowded, and not all alike."""
    if tree.level < _LEAST_SOUP_LEVEL:
        return False
    from hashlife.core.tree.leaf_counts import crowded_leaves

    share, different_count = crowded_leaves(tree, _LEAST_SOUP_CELLS)
    return share >= 0.5 and different_count >= 4


def is_repetitive(tree: Tree) -> bool:
    """Whether the tree holds its cells in far less room than tiles would."""
    from hashlife.core.tree.square_count import square_count

    return not has_few_leaves(tree, _LEAVES_TO_A_SQUARE * square_count(tree) + 1024)


def offer(tree: Tree, work: int, generations: int, memoised: int = 0) -> Offer | None:
    """An offer, if the tree has taken so much work for so many generations that tiles would pay."""
    # The second limit keeps the count of leaves cheap beside the work.
    max_leaves = min(_LEAVES_TO_A_NODE * work // max(generations, 1), work // 8)
    return Offer(memoised, max_leaves) if has_few_leaves(tree, max_leaves) else None


def has_few_leaves(tree: Tree, limit: int) -> bool:
    from hashlife.core.tree.leaf_counts import leaf_count

    return leaf_count(tree, limit) < limit
