"""A trial of streams: why it is made, and what it costs."""

from typing import NamedTuple

from hashlife.core.tree.tree import Tree

LOOK_INTERVAL = 2**16
"""The least work between two looks at whether a trial is due. It is a hundred times what a look costs."""

_LEAST_COST = 2**16


class Trial(NamedTuple):
    """What the tree knew when it handed a step over to streams."""

    memoised: int
    """The generations that its memos will give at once."""
    tree_rate: float | None
    """Its work for each generation, if it has completed any."""
    max_cost: float
    """The most that the trial is worth."""


def trial_cost(tree: Tree) -> int:
    """About what it costs to find out whether streams pay on a tree. A glider costs five nodes to record."""
    return _LEAST_COST + tree.population
