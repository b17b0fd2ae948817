"""The hash of a tree, which depends on its cells and not on its ids."""

import cython
from cython.cimports.hashlife.core.store.arena import Id, Quad, depth_of, planes_of
from cython.cimports.hashlife.core.store.consing import hash_planes, hash_quad
from cython.cimports.hashlife.core.tree.fold import Fold
from cython.cimports.hashlife.core.tree.tree import Tree


class _Digest(Fold):
    """The fold that hashes a tree. Answers are hashes of 30 bits, which keeps them clear of NO_ID."""

    def leaf(self, task: Quad) -> Id:
        return hash_planes(planes_of(self.arena, task.nw), depth_of(task.nw)) >> 2

    def merge(self, answers: Quad, level: cython.int) -> Id:
        return hash_quad(answers) >> 2


def digest(tree: Tree) -> int:
    """A hash of the cells that is the same in every store."""
    return cython.cast(Fold, _Digest(tree.store)).read(tree)
