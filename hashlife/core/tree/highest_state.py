"""The highest state in a tree, which says whether a rule can hold its cells."""

import cython
from cython.cimports.hashlife.core.store.arena import LEAF_SIDE, Id, Quad, depth_of, state_at
from cython.cimports.hashlife.core.tree.fold import Fold
from cython.cimports.hashlife.core.tree.tree import Tree


class _HighestState(Fold):
    def leaf(self, task: Quad) -> Id:
        highest: cython.int = 1
        cell: cython.int
        if depth_of(task.nw) > 1:
            for cell in range(LEAF_SIDE * LEAF_SIDE):
                highest = max(highest, state_at(self.arena, task.nw, cell % LEAF_SIDE, cell // LEAF_SIDE))
        return highest

    def merge(self, answers: Quad, level: cython.int) -> Id:
        return max(answers.nw, answers.ne, answers.sw, answers.se)


def highest_state(tree: Tree) -> int:
    """The highest state of any cell; 0 for an empty tree."""
    return cython.cast(Fold, _HighestState(tree.store)).read(tree)
