"""Recursion over trees with memoising, and without the C stack: the basis of every operation but stepping."""

import cython
from cython.cimports.hashlife.core.buffer import Buffer
from cython.cimports.hashlife.core.store.arena import (
    LEAF_LEVEL,
    NO_ID,
    Id,
    Quad,
    child,
    is_empty,
    members,
    quad,
)
from cython.cimports.hashlife.core.store.lock import yield_gil
from cython.cimports.hashlife.core.store.store import Store
from cython.cimports.hashlife.core.tree.fold import Visit
from cython.cimports.hashlife.core.tree.hash_map import HashMap
from cython.cimports.hashlife.core.tree.tree import Tree, minimal_tree


class Fold:
    """A walk that answers each distinct task once.

    A task is up to four words that describe one square's work; an answer is one word.

    As it stands, a task is a few squares of one level, its parts are their children, and answers are
    squares to be joined. Subclasses supply `leaf`, and override what else differs. Equal tasks must have
    equal answers at whatever level, which holds as long as each has a square that is not empty.

    Each run starts with no answers, unless the fold is given a map as `known` for one attempt at one build.
    """

    def __init__(self, store: Store) -> None:
        self.store = store
        self.arena = store.arena

    def shortcut(self, task: Quad, level: cython.int) -> Id:
        """The answer if it is plain without looking inside, else NO_ID."""
        return 0 if is_empty(task) else NO_ID

    def leaf(self, task: Quad) -> Id:
        raise NotImplementedError

    def part(self, task: Quad, level: cython.int, position: cython.int) -> Quad:
        return quad(child(self.arena, task.nw, position), child(self.arena, task.ne, position), 0, 0)

    def merge(self, answers: Quad, level: cython.int) -> Id:
        return self.store.join(answers)

    def read(self, tree: Tree) -> Id:
        """The answer for one whole tree, for a fold that makes no squares."""
        self.store.readers.acquire_shared(None)
        try:
            return self.run(quad(tree.root(), 0, 0, 0), tree.level)
        finally:
            self.store.readers.release_shared()

    def tree_in_build(self, tree: Tree) -> Tree:
        """The tree that answers a whole tree, for a fold that keeps the level. Call it inside a build."""
        return minimal_tree(self.store, self.run(quad(tree.root(), 0, 0, 0), tree.level), tree.level)

    def run(self, task: Quad, level: cython.int) -> Id:
        """The answer to a task at this level."""
        known: HashMap = HashMap(4 * self.store.max_bytes) if self.known is None else self.known
        stack: Buffer = Buffer()
        visits: cython.pointer[Visit] = cython.cast(
            cython.pointer[Visit], stack.extend((level + 1) * cython.sizeof(Visit))
        )
        top_level: cython.int = level
        task_count: cython.uint = 0
        while True:
            task_count += 1
            if task_count % 2**14 == 0:
                yield_gil()
            answer: Id = self.shortcut(task, level)
            if answer == NO_ID:
                answer = known.get(task)
            if answer == NO_ID and level == LEAF_LEVEL:
                answer = self.leaf(task)
                known.put(task, answer)
            if answer == NO_ID:
                visits[level].task, visits[level].answered = task, 0
            # Hand the answer up, through every visit that it completes.
            while answer != NO_ID:
                if level == top_level:
                    return answer
                level += 1
                visit: cython.pointer[Visit] = visits + level
                members(cython.address(visit.answers))[visit.answered] = answer
                visit.answered += 1
                answer = NO_ID
                if visit.answered == 4:
                    answer = self.merge(visit.answers, level)
                    known.put(visit.task, answer)
            task = self.part(visits[level].task, level, visits[level].answered)
            level -= 1
