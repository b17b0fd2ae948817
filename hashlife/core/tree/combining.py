"""Set operations on trees of one store."""

import cython
from cython.cimports.hashlife.core.store.arena import (
    LEAF_LEVEL,
    LEAF_SIDE,
    MAX_PLANES,
    NO_ID,
    Id,
    Plane,
    Quad,
    deepest,
    occupied_row,
    quad,
    rows_of,
)
from cython.cimports.hashlife.core.store.store import Store
from cython.cimports.hashlife.core.tree.fold import Fold
from cython.cimports.hashlife.core.tree.tree import Tree, minimal_tree
from cython.cimports.libc.stdint import uint32_t

# Whether a cell is kept that is in the left tree alone, in the right alone, and in both.
OPERATORS = {
    "|": (True, True, True),
    "&": (False, False, True),
    "^": (True, True, False),
    "-": (True, False, False),
    "=": (False, False, True),  # but only if its states are equal
}


class Combination(Fold):
    """The fold for one operator.

    A task is a left square (`nw`) and a right one (`ne`). A cell in both keeps the left one's state.
    """

    def __init__(self, store: Store, operator: str) -> None:
        super().__init__(store)
        self._left_alone, self._right_alone, self._both = OPERATORS[operator]
        self._compares_states = operator == "="

    def of(self, left: Id, right: Id, level: cython.int) -> Id:
        """The combination of two squares. It starts no walk unless it needs one."""
        task: Quad = quad(left, right, 0, 0)
        answer: Id = self.shortcut(task, level)
        if answer != NO_ID:
            return answer
        return self.leaf(task) if level == LEAF_LEVEL else self.run(task, level)

    def shortcut(self, task: Quad, level: cython.int) -> Id:
        if not task.ne:
            return task.nw if self._left_alone else 0
        if not task.nw:
            return task.ne if self._right_alone else 0
        if task.nw == task.ne:
            return task.nw if self._both else 0
        return NO_ID

    def leaf(self, task: Quad) -> Id:
        planes = cython.declare(Plane[MAX_PLANES])
        depth: cython.int = deepest(task)
        plane: cython.int
        row: cython.int
        for row in range(LEAF_SIDE):
            left: uint32_t = occupied_row(self.arena, task.nw, row)
            right: uint32_t = occupied_row(self.arena, task.ne, row)
            from_left: uint32_t = ~right * self._left_alone | right * self._both
            from_right: uint32_t = ~left * self._right_alone
            for plane in range(depth if self._compares_states else 0):
                from_left &= ~(
                    rows_of(self.arena, task.nw, plane)[row] ^ rows_of(self.arena, task.ne, plane)[row]
                )
            for plane in range(depth):
                planes[plane].rows[row] = rows_of(self.arena, task.nw, plane)[row] & from_left
                planes[plane].rows[row] |= rows_of(self.arena, task.ne, plane)[row] & from_right
        return self.store.leaf(planes, depth)


def combine_in_build(left: Tree, operator: str, right: Tree) -> Tree:
    """As `combine`. Call it inside a build."""
    level: cython.int = max(left.level, right.level)
    combination: Combination = Combination(left.store, operator)
    return minimal_tree(
        left.store,
        combination.of(left.padded_in_build(level), right.padded_in_build(level), level),
        level,
    )


def combine(left: Tree, operator: str, right: Tree) -> Tree:
    """The union, intersection or either difference of two trees, as `operator` is |, &, ^ or -.

    With = it is the cells that have the same state in both.
    """
    return left.store.build(lambda: combine_in_build(left, operator, right))
