"""Splitting a tree into its components, at a cost that follows its distinct squares and their components.

A node's components are its children's, united wherever two children have a link.
"""

import cython
from cython.cimports.hashlife.core.buffer import Buffer
from cython.cimports.hashlife.core.components.leaves import split_leaf
from cython.cimports.hashlife.core.components.links import Links, Split
from cython.cimports.hashlife.core.store.arena import LEAF_SIDE, NO_ID, Id, Quad, child, members, quad
from cython.cimports.hashlife.core.store.store import Store
from cython.cimports.hashlife.core.tree.combining import Combination
from cython.cimports.hashlife.core.tree.fold import Fold
from cython.cimports.hashlife.core.tree.tree import Tree, minimal_tree
from cython.cimports.libc.stdint import uint32_t
from cython.cimports.libc.string import memcpy, memset

from hashlife._support.cancelling import Check
from hashlife._support.errors import LimitError


class _Splitting(Fold):
    """The fold that puts each square of a tree in `links.splits`. A square's answer is itself."""

    def __init__(self, store: Store, level: int, distance: int, max_count: int, check: Check) -> None:
        super().__init__(store)
        self.links = Links(store, level, distance, check)
        self._union = Combination(store, "|")
        self._distance_in_leaf = min(distance, LEAF_SIDE - 1)
        self._max_count, self._check = max_count, check

    def shortcut(self, task: Quad, level: cython.int) -> Id:
        return NO_ID if task.nw and level > self.links.whole_level else task.nw

    def leaf(self, task: Quad) -> Id:
        components = cython.declare(Id[1024])
        count: cython.int = split_leaf(self.store, task.nw, self._distance_in_leaf, components)
        split: Split = Split(count)
        split.count = count
        memcpy(split.components, components, count * cython.sizeof(Id))
        self.links.splits[task.nw] = split
        return task.nw

    def merge(self, answers: Quad, level: cython.int) -> Id:
        if self._check is not None:
            self._check()
        node: Id = self.store.join(answers)
        starts = cython.declare(uint32_t[5])
        starts[0] = 0
        position: cython.int
        for position in range(4):
            starts[position + 1] = (
                starts[position] + self.links.split_of(child(self.arena, node, position)).count
            )
        split: Split = Split(starts[4])
        split.starts = starts
        self._label(split, node, level)
        if split.count > self._max_count:
            raise too_many_components()
        self._gather(split, node, level)
        self.links.splits[node] = split
        return node

    def _label(self, split: Split, node: Id, level: cython.int) -> cython.int:
        """Fill in `labels` and `count`. Until the end, a label is an earlier member of the same component."""
        labels: cython.pointer[uint32_t] = split.labels
        left: cython.int
        right: cython.int
        one: uint32_t
        other: uint32_t
        for one in range(split.starts[4]):
            labels[one] = one
        for left in range(4):
            for right in range(left + 1, 4):
                task: Quad = self.links.part(self.links.in_place(node, node, level), level, 4 * left + right)
                answer: Id = self.links.run(task, level - 1)
                if answer:
                    for one, other in self.links.sets[answer]:
                        one = _first_of(labels, split.starts[left] + one)
                        other = _first_of(labels, split.starts[right] + other)
                        labels[max(one, other)] = min(one, other)
        for one in range(split.starts[4]):
            if labels[one] == one:
                labels[one] = split.count
                split.count += 1
            else:
                labels[one] = labels[labels[one]]
        return 0

    def _gather(self, split: Split, node: Id, level: cython.int) -> cython.int:
        """Fill in `components`."""
        room: Buffer = Buffer()
        size: cython.size_t = split.count * cython.sizeof(Quad)
        quarters: cython.pointer[Quad] = cython.cast(cython.pointer[Quad], memset(room.extend(size), 0, size))
        position: cython.int
        index: uint32_t
        for position in range(4):
            below: Split = self.links.split_of(child(self.arena, node, position))
            for index in range(below.count):
                quarter: cython.pointer[Id] = members(quarters + split.labels[split.starts[position] + index])
                quarter[position] = self._union.of(quarter[position], below.components[index], level - 1)
        for index in range(split.count):
            split.components[index] = self.store.join(quarters[index])
        return 0

    def trees_of(self, root: Id, level: cython.int) -> list:  # type: ignore[type-arg]
        """The components of a square that is centred like a tree."""
        split: Split = self.links.split_of(self.run(quad(root, 0, 0, 0), level))
        return [minimal_tree(self.store, split.components[index], level) for index in range(split.count)]


def _first_of(earlier: cython.pointer[uint32_t], member: uint32_t) -> uint32_t:
    """The first member of a set, in which each other member names an earlier one."""
    while earlier[member] != member:
        earlier[member] = earlier[earlier[member]]
        member = earlier[member]
    return member


def too_many_components() -> LimitError:
    return LimitError("there are too many components to list: crop the pattern, or allow more")


def split_tree(tree: Tree, distance: int, max_count: int, check: Check) -> list[Tree]:
    """The components of a tree. Raises LimitError if any of its nodes has more than `max_count`."""

    def make() -> list[Tree]:
        splitting: _Splitting = _Splitting(tree.store, tree.level, distance, max_count, check)
        return splitting.trees_of(tree.root(), tree.level)

    return tree.store.build(make, check)


def linked(left: Tree, right: Tree, distance: int, max_count: int, check: Check) -> list[tuple[Tree, Tree]]:
    """Each pair of a component of one tree and a component of the other that are within the distance."""
    level: cython.int = max(left.level, right.level)

    def make() -> list[tuple[Tree, Tree]]:
        splitting: _Splitting = _Splitting(left.store, level, distance, max_count, check)
        task: Quad = splitting.links.in_place(
            left.padded_in_build(level), right.padded_in_build(level), level
        )
        lefts, rights = splitting.trees_of(task.nw, level), splitting.trees_of(task.ne, level)
        return [
            (lefts[one], rights[other])
            for one, other in splitting.links.sets[splitting.links.run(task, level)]
        ]

    return left.store.build(make, check)
