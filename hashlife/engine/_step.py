"""What a stepping method is given, and what it gives back.

A method is one function, `advance(step) -> (tree, generations done)`, in one module of `methods/`. It does at
least one generation, and may return before the last: the rest is then chosen for afresh. Its cells must be
those that any other method would give. Whatever it leaves in the tree's store, such as memos, outlives the
call and counts towards the cap.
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


class Step(NamedTuple):
    """A request to advance `tree`, whose background is now in `phase`, by `generations`."""

    tree: Tree
    rule: Rule
    phase: int
    generations: int
    watcher: Watcher
    options: Options

    def circuit(self, done: int = 0) -> Circuit:
        """The circuit that goes on from `done` generations into the step. The rule must have logic."""
        transition = transition_of(self.rule)
        logic = transition.logic((self.phase + done) % transition.phase_count)
        return circuit_for(logic, self.options.kernel)

    def rest(self, tree: Tree, done: int) -> "Step":
        """What is left to do from `tree`, which is `done` generations into the step."""
        phase = phase_at(self.rule, self.phase + done)
        return self._replace(tree=tree, phase=phase, generations=self.generations - done)


def checked_generations(count: int) -> int:
    """The count as an int, if one step can be so long. Raises ArgumentError or LimitError."""
    count = operator.index(count)
    if count < 0:
        raise ArgumentError("cannot advance by a negative number of generations")
    if count and (count - 1).bit_length() > MAX_GENERATIONS_LOG2:
        raise LimitError(f"one step can be at most 2^{MAX_GENERATIONS_LOG2} generations")
    return count
