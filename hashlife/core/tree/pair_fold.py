"""A fold over two trees, in which each child of one square meets each child of the other."""

import cython
from cython.cimports.hashlife.core.buffer import Buffer
from cython.cimports.hashlife.core.store.arena import LEAF_LEVEL, NO_ID, Id, Quad, child, quad
from cython.cimports.hashlife.core.store.lock import yield_gil
from cython.cimports.hashlife.core.store.store import Store
from cython.cimports.hashlife.core.tree.hash_map import HashMap
from cython.cimports.hashlife.core.tree.pair_fold import PAIRS, PairVisit

from hashlife._support.cancelling import Check


class PairFold:
    """A walk like `Fold`, whose task is a left square (`nw`) and a right one (`ne`) and has sixteen parts.

    Pair p is of the left child p // 4 and the right child p % 4. If either square is empty, the answer is 0.
    Answers are kept from one run to the next, so a fold serves for one attempt at one build.
    """

    def __init__(self, store: Store, top_level: int, check: Check) -> None:
        self.store, self.arena, self._check = store, store.arena, check
        self._known = HashMap(4 * store.max_bytes)
        self._visits = Buffer()
        self._visits.reserve((top_level + 1) * cython.sizeof(PairVisit))

    def shortcut(self, task: Quad, level: cython.int) -> Id:
        """The answer if it can be had without the parts, else NO_ID."""
        return NO_ID

    def leaf(self, task: Quad) -> Id:
        raise NotImplementedError

    def part(self, task: Quad, level: cython.int, pair: cython.int) -> Quad:
        return quad(child(self.arena, task.nw, pair >> 2), child(self.arena, task.ne, pair & 3), 0, 0)

    def merge(self, task: Quad, answers: cython.pointer[Id], level: cython.int) -> Id:
        raise NotImplementedError

    def run(self, task: Quad, level: cython.int) -> Id:
        """The answer to a task at this level."""
        visits: cython.pointer[PairVisit] = cython.cast(cython.pointer[PairVisit], self._visits.start)
        top_level: cython.int = level
        while True:
            self._task_count += 1
            if self._task_count % 2**12 == 0:
                yield_gil()
                if self._check is not None:
                    self._check()
            answer: Id = self._known.get(task) if task.nw and task.ne else 0
            if answer == NO_ID:
                answer = self.leaf(task) if level == LEAF_LEVEL else self.shortcut(task, level)
                if answer == NO_ID:
                    visits[level].task, visits[level].answered = task, 0
                else:
                    self._known.put(task, answer)
            # Hand the answer up, through every visit that it completes.
            while answer != NO_ID:
                if level == top_level:
                    return answer
                level += 1
                visit: cython.pointer[PairVisit] = visits + level
                visit.answers[visit.answered] = answer
                visit.answered += 1
                answer = NO_ID
                if visit.answered == PAIRS:
                    answer = self.merge(visit.task, visit.answers, level)
                    self._known.put(visit.task, answer)
            task = self.part(visits[level].task, level, visits[level].answered)
            level -= 1
