"""Whether tiles would do better than the tree."""

from functools import lru_cache
from typing import NamedTuple

from hashlife.core.tree.tree import Tree
from hashlife.engine._cells import Cells
from hashlife.rules import Grid, Logic, TableLogic

FIRST_WAIT = 2**15
"""The work that the tree does before it first asks whether tiles would pay."""

LONGEST_WAIT = 2**21

_SMALL_GRID = 2**16  # cells
_CROWDED_GRID = 256  # cells for each that is alive

_LEAST_SOUP_LEVEL = 8
_LEAST_SOUP_CELLS = 96  # of the 1,024 in a leaf
_LEAST_ASH_CELLS = 28
_SEED_LEAVES = 16  # so few say nothing of what the pattern has grown into
_LEAVES_TO_A_SQUARE = 8  # in a tree that is not repetitive

_LEAVES_TO_A_NODE = 48  # pure chaos takes a node in each generation for about 12 leaves
_WORTHWHILE_LEAVES = 256
_SHORT_STEP = 16  # generations; a shorter step costs tiles as much, since each ends in a copy of them all

# A machine looks like chaos until the tree has learnt it, so a step whose end is far off waits the longest.
_FAR_END = 64  # times the generations that are done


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
    from hashlife.core.queries.leaf_counts import crowded_leaves

    share, different_count = crowded_leaves(tree, _LEAST_SOUP_CELLS)
    return share >= 0.5 and different_count >= 4


@lru_cache(maxsize=64)
def is_linear(logic: Logic | None) -> bool:
    """Whether a cell's next state is the parity of some cells. The tree then has a shortcut for any soup."""
    if not isinstance(logic, TableLogic) or logic.dying_states:
        return False
    table = logic.tables[0]
    weights = sum(1 << bit for bit in range(9) if table[1 << bit])
    return all(table[index] == (index & weights).bit_count() % 2 for index in range(512))


def is_read_at_each_step(cells: Cells, generations: int) -> bool:
    """Whether a snapshot's tree was wanted before a short step. Building one each time is no gain."""
    return generations < _SHORT_STEP and not isinstance(cells, Tree) and cells.has_tree


def is_repetitive(tree: Tree) -> bool:
    """Whether the tree holds its cells in far less room than tiles would."""
    from hashlife.core.queries.square_count import square_count

    return not has_few_leaves(tree, _LEAVES_TO_A_SQUARE * square_count(tree) + 1024)


def offer(tree: Tree, work: int, generations: int, memoised: int = 0) -> Offer | None:
    """An offer, if the tree has taken so much work for so many generations that tiles would pay."""
    # The second limit keeps the count of leaves cheap beside the work.
    max_leaves = min(_LEAVES_TO_A_NODE * work // max(generations, 1), work // 8)
    return Offer(memoised, max_leaves) if has_few_leaves(tree, max_leaves) else None


def offer_between_steps(tree: Tree, work: int, generations: int, next_step: int) -> Offer | None:
    """As `offer`, on the open plane, for a step of so many generations that is about to begin."""
    made = offer(tree, work, generations * max(_SHORT_STEP // next_step, 1))
    return made if made and _may_be_chaos(tree) else None


def offer_within_step(tree: Tree, work: int, memoised: int, generations: int) -> Offer | None:
    """As `offer`, on the open plane, for a step from this tree that has got as far as `memoised`."""
    if generations > _FAR_END * memoised > 0 and work < LONGEST_WAIT:
        return None
    made = offer(tree, work, memoised or generations, memoised)
    return made if made and made.max_leaves >= _WORTHWHILE_LEAVES and _may_be_chaos(tree) else None


def _may_be_chaos(tree: Tree) -> bool:
    """Whether some leaves have as many cells as ash has. Spaceships alone may be slow, but not for chaos."""
    from hashlife.core.queries.leaf_counts import crowded_leaves

    return has_few_leaves(tree, _SEED_LEAVES) or crowded_leaves(tree, _LEAST_ASH_CELLS)[0] >= 0.2


def has_few_leaves(tree: Tree, limit: int) -> bool:
    from hashlife.core.queries.leaf_counts import leaf_count

    return leaf_count(tree, limit) < limit
