"""Single numbers that sum up a tree."""

import cython
from cython.cimports.hashlife.core.store.arena import LEAF_SIDE, Id, Quad, depth_of, planes_of, state_at
from cython.cimports.hashlife.core.store.consing import hash_planes, hash_quad
from cython.cimports.hashlife.core.tree.fold import Fold
from cython.cimports.hashlife.core.tree.tree import Tree


class _Digest(Fold):
    """Answers are hashes of 30 bits, which keeps them clear of NO_ID."""

    def leaf(self, task: Quad) -> Id:
        return hash_planes(planes_of(self.arena, task.nw), depth_of(task.nw)) >> 2

    def merge(self, answers: Quad, level: cython.int) -> Id:
        return hash_quad(answers) >> 2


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


def digest(tree: Tree) -> int:
    """A hash of the cells that is the same in every store."""
    return cython.cast(Fold, _Digest(tree.store)).read(tree)


def highest_state(tree: Tree) -> int:
    return cython.cast(Fold, _HighestState(tree.store)).read(tree)
