"""What a stepping method is given, and what it gives back.

A method is one function, `advance(step) -> (cells, generations done)`, in one module of `stepping_methods/`.
It may return before the last generation: the rest is then chosen for afresh. If it does none, it must have
changed what that choice goes by. Its cells must be those that any other method would give. Whatever it leaves
in the store, such as memos, outlives the call and counts towards the cap.
"""

import operator
from typing import TYPE_CHECKING, NamedTuple

from hashlife._support.errors import ArgumentError, LimitError
from hashlife._support.limits import MAX_GENERATIONS_LOG2
from hashlife.core.kernel.circuit import Circuit, circuit_for
from hashlife.core.store.store import Store
from hashlife.core.tree.tree import Tree
from hashlife.engine._cells import Cells
from hashlife.engine._history import History
from hashlife.engine._watcher import Watcher
from hashlife.engine.streams_policy._trial import Trial
from hashlife.engine.tiles_policy._entry import FIRST_WAIT, Offer
from hashlife.engine.tiles_policy._shares import Shares
from hashlife.rules import DiagramLogic, Rule, phase_at, transition_of, with_transition

if TYPE_CHECKING:
    from hashlife.engine.streams_policy._forecast import Lookout


class Options(NamedTuple):
    """How an engine steps. Cells never depend on any of it."""

    threads: int
    kernel: str
    method: str
    epoch: int | None
    """The length of every epoch of streams, or None if it is to follow the costs."""
    history: History


class Step:
    """A request to advance `cells` by `generations`, from the generation `start` or any in the same phase."""

    # A script on small patterns makes a step every few microseconds.
    __slots__ = (
        "cells",
        "generations",
        "last_trial_cost",
        "logic",
        "lookout",
        "options",
        "phase",
        "rule",
        "shares",
        "tiles_offer",
        "tiles_wait",
        "trial",
        "watcher",
    )

    def __init__(
        self, cells: Cells, rule: Rule, start: int, generations: int, watcher: Watcher, options: Options
    ) -> None:
        transition = transition_of(rule)
        self.cells = cells
        self.lookout: Lookout | None = None
        """What checks whether streams would pay, once the tree has worked long enough for that."""
        self.trial: Trial | None = None
        """Why streams are to be tried next, if they are."""
        self.last_trial_cost = 0
        """What the last trial in this step cost. The next will hardly cost less."""
        self.tiles_offer: Offer | None = None
        """Why tiles are to have the step next, if the tree has offered it to them."""
        self.tiles_wait: float = 0
        """The work that the tree must do before it makes an offer, once one has come to nothing."""
        self.rule = rule
        self.phase = start % transition.phase_count
        self.generations = generations
        self.watcher = watcher
        self.options = options
        self.logic = transition.logic(self.phase)
        """What the kernel runs from this phase, or None if it cannot run the rule."""
        self.shares = Shares() if isinstance(self.logic, DiagramLogic) else None
        """Under a diagram, which tiles cannot hold: the work of the tree, and of the method `changes`."""

    @property
    def store(self) -> Store:
        return self.cells.store  # type: ignore[union-attr, no-any-return]  # a C attribute of a tree

    @property
    def tree(self) -> Tree:
        """The cells as a tree."""
        cells = self.cells
        return cells if isinstance(cells, Tree) else cells.tree(self.watcher.check)

    @property
    def can_stream(self) -> bool:
        return self.rule == Rule.conways_life()

    @property
    def can_tile(self) -> bool:
        """Whether the kernel steps the rule as planes, which is all that tiles hold."""
        return self.logic is not None and self.shares is None

    @property
    def may_offer_to_tiles(self) -> bool:
        return self.options.method == "auto" and self.can_tile

    def offers_to_changes(self, work: int, done: int, *, are_memoised: bool) -> bool:
        """Whether the tree is to hand over, after this much work and time from the step's cells."""
        return (
            self.shares is not None
            and self.options.method == "auto"
            and self.shares.offer(work, done, self.generations - done, are_memoised=are_memoised)
        )

    def circuit(self, done: int = 0) -> Circuit:
        """The circuit that goes on from `done` generations into the step. The step must have logic."""
        logic = transition_of(self.rule).logic(phase_at(self.rule, self.phase + done)) if done else self.logic
        return circuit_for(logic, self.options.kernel)

    def narrowed(self) -> "Step":
        """The same step under the rule's narrower transition, if it has one that can hold the cells."""
        narrower = transition_of(self.rule).narrower
        if narrower is None or self.options.method != "auto":
            return self
        from hashlife.core.queries.highest_state import highest_state

        if highest_state(self.tree) >= narrower.states:
            return self
        rule = with_transition(self.rule, narrower)
        return Step(self.cells, rule, self.phase, self.generations, self.watcher, self.options)

    def rest(self, cells: Cells, done: int) -> "Step":
        """What is left to do from `cells`, which are `done` generations into the step."""
        rest = Step(cells, self.rule, self.phase + done, self.generations - done, self.watcher, self.options)
        rest.trial, rest.last_trial_cost = self.trial, self.last_trial_cost
        rest.tiles_offer, rest.tiles_wait = self.tiles_offer, self.tiles_wait
        rest.shares = self.shares
        return rest

    def shun_tiles(self, least_wait: float) -> None:
        """Leave the step to the tree for at least so much work, and for longer than the last time."""
        self.tiles_wait = max(least_wait, 4 * self.tiles_wait, 4 * FIRST_WAIT)
        self.options.history.look_for_tiles_after(self.tiles_wait)


def checked_generations(count: int) -> int:
    """The count as an int, if one step can be so long. Raises ArgumentError or LimitError."""
    count = operator.index(count)
    if count < 0:
        raise ArgumentError("cannot advance by a negative number of generations")
    if count and (count - 1).bit_length() > MAX_GENERATIONS_LOG2:
        raise LimitError(f"one step can be at most 2^{MAX_GENERATIONS_LOG2} generations")
    return count
