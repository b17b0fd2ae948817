"""How many distinct squares a tree has, which says what a fold over it will cost."""

import cython
from cython.cimports.hashlife.core.store.arena import Id, Quad
from cython.cimports.hashlife.core.tree.fold import Fold
from cython.cimports.hashlife.core.tree.tree import Tree


class _SquareCount(Fold):
    """The fold that numbers the squares as it finishes them, so the root's number is their count."""

    def leaf(self, task: Quad) -> Id:
        self._count += 1
        return self._count

    def merge(self, answers: Quad, level: cython.int) -> Id:
        self._count += 1
        return self._count


def square_count(tree: Tree) -> int:
    """The number of distinct leaves and nodes that are not empty."""
    return cython.cast(Fold, _SquareCount(tree.store)).read(tree)
