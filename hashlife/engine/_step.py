"""What a stepping method is given, and what it gives back.

A method is one function, `advance(step) -> (tree, generations done)`, in one module of `stepping_methods/`.
It does at least one generation, and may return before the last: the rest is then chosen for afresh. Its cells
must be those that any other method would give. Whatever it leaves in the tree's store, such as memos,
outlives the call and counts towards the cap.
"""

import operator
from typing import NamedTuple

from hashlife._support.errors import ArgumentError, LimitError
from hashlife._support.limits import MAX_GENERATIONS_LOG2
from hashlife.core.kernel.circuit import Circuit, circuit_for
from hashlife.core.tree.tree import Tree
from hashlife.engine._watcher import Watcher
from hashlife.rules import Rule, phase_at, transition_of


class Options(NamedTuple):
    """How an engine steps. Cells never depend on any of it."""

    threads: int
    kernel: str
    board_cells: int
    """The area up to which a grid gets a board however empty it is. With 0, none ever does."""


class Step:
    """A request to advance `tree` by `generations`, from the generation `start` or any in the same phase."""

    # A script on small patterns makes a step every few microseconds.
    __slots__ = ("generations", "logic", "options", "phase", "rule", "tree", "watcher")

    def __init__(
        self, tree: Tree, rule: Rule, start: int, generations: int, watcher: Watcher, options: Options
    ) -> None:
        transition = transition_of(rule)
        self.tree = tree
        self.rule = rule
        self.phase = start % transition.phase_count
        self.generations = generations
        self.watcher = watcher
        self.options = options
        self.logic = transition.logic(self.phase)
        """What the kernel runs from this phase, or None if it cannot run the rule."""

    def circuit(self, done: int = 0) -> Circuit:
        """The circuit that goes on from `done` generations into the step. The step must have logic."""
        logic = transition_of(self.rule).logic(phase_at(self.rule, self.phase + done)) if done else self.logic
        return circuit_for(logic, self.options.kernel)

    def rest(self, tree: Tree, done: int) -> "Step":
        """What is left to do from `tree`, which is `done` generations into the step."""
        return Step(tree, self.rule, self.phase + done, self.generations - done, self.watcher, self.options)


def checked_generations(count: int) -> int:
    """The count as an int, if one step can be so long. Raises ArgumentError or LimitError."""
    count = operator.index(count)
    if count < 0:
        raise ArgumentError("cannot advance by a negative number of generations")
    if count and (count - 1).bit_length() > MAX_GENERATIONS_LOG2:
        raise LimitError(f"one step can be at most 2^{MAX_GENERATIONS_LOG2} generations")
    return count
