"""Rules that do what another does and keep a record, so that HashLife can leap while every generation counts.

Each is a decision diagram that is made from the other rule's logic. A rule whose background flashes is first
given a third state, so that its cells say which table is next: they are 1 in even generations and 2 in odd.
"""

from __future__ import annotations

import functools
import hashlib
from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, TypeVar

from hashlife._bridge import pattern_from_tree, phase_of, tree_of
from hashlife._support.errors import LimitError
from hashlife.core.tree.state_map import with_new_states
from hashlife.core.tree.tree import Tree
from hashlife.engine import with_free_choice
from hashlife.pattern import Pattern
from hashlife.rules import (
    DiagramLogic,
    HistoryLogic,
    Logic,
    Rule,
    TableLogic,
    WireLogic,
    transition_of,
    with_transition,
)
from hashlife.rules._transition import MAX_STATES, Transition
from hashlife.rules.diagrams._making import make_diagram

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_Summary = TypeVar("_Summary", bound=Hashable)
_Nodes = tuple[int, int, int] | None  # of two patterns and of their union; None once there is an alarm

_CENTRE = (0, 0)
# Each cell's weight in a table's index, the centre first.
_WEIGHTS = {(1 - bit % 3, 1 - bit // 3): 1 << bit for bit in (4, 8, 7, 6, 5, 3, 2, 1, 0)}
_MAX_ENTRIES = 2**21  # a second or two of work
_FEW_GENERATIONS = 64  # which cost less to watch than a diagram of many states does to make
_HEAD, _TAIL, _WIRE = 1, 2, 3


class _Derived(Transition):
    """A logic as a transition. No user sees it, so it has no notation and no oracle."""

    def __init__(self, logic: Logic) -> None:
        self.name = hashlib.sha256(repr(logic).encode()).hexdigest()
        self.states, self._logic = logic.states, logic

    @classmethod
    def parse(cls, text: str) -> None:
        return None

    def logic(self, phase: int) -> Logic:
        return self._logic

    def next_states(self, surrounded: NDArray[np.uint8], generation: int) -> NDArray[np.uint8]:
        raise NotImplementedError


def is_worth_deriving(rule: Rule, generations: int) -> bool:
    return rule.states == 2 or generations > _FEW_GENERATIONS


def under(rule: Rule, tree: Tree, like: Pattern) -> Pattern:
    """A pattern of a derived rule, whose trees are in the same store as those of the pattern `like`."""
    return pattern_from_tree(tree, rule, with_free_choice(like.engine))


def cells_for_diagram(pattern: Pattern) -> Tree:
    """The cells in the states that the derived diagrams take them in."""
    return with_new_states(tree_of(pattern), b"\0\2") if phase_of(pattern) else tree_of(pattern)


@functools.lru_cache(maxsize=16)
def with_trails(rule: Rule) -> Rule | None:
    """The rule with one more state, for a dead cell that has not always been. None if that cannot be made."""
    logic = transition_of(rule).logic(0)
    if isinstance(logic, TableLogic) and rule.states == 2 and transition_of(rule).phase_count == 1:
        return with_transition(rule, _Derived(HistoryLogic(logic.tables[0], logic.neighbourhood)))
    base = _Reader.of(rule)
    if base is None:
        return None
    trail = base.states

    def read(place: int, summary: tuple[int, bool]) -> list[tuple[int, bool]]:
        node, has_lived = summary
        nodes, is_centre = base.read(place, node), base.cells[place] == _CENTRE
        return [(nodes[state % trail], has_lived or (is_centre and state > 0)) for state in range(trail + 1)]

    return _derived(rule, trail + 1, base, (0, False), read, lambda last: last[0] or trail * last[1])


@functools.lru_cache(maxsize=16)
def with_contacts(rule: Rule) -> Rule | None:
    """The rule that runs two patterns apart in one, or None if that cannot be made.

    With k states that are not dead, a cell in the state s is s if only the first pattern has it, k + s if
    only the second, and 2k + s if both. The last state is the *alarm*. It starts where the union's next state
    is not the union of the next states, or where the patterns come to have one cell in two states. It then
    spreads to all eight neighbours in every generation, so no chaos follows a collision.
    """
    base = _Reader.of(rule)
    if base is None:
        return None
    live = range(1, base.states)
    pairs = [(0, 0), *((s, 0) for s in live), *((0, s) for s in live), *((s, s) for s in live)]
    state_of, alarm = {pair: state for state, pair in enumerate(pairs)}, len(pairs)
    start: _Nodes = 0, 0, 0

    def read(place: int, nodes: _Nodes) -> list[_Nodes]:
        if nodes is None:
            return [None] * (alarm + 1)
        first, second, union = (base.read(place, node) for node in nodes)
        return [*((first[one], second[other], union[one or other]) for one, other in pairs), None]

    def outcome(states: _Nodes) -> int:
        if states is None or states[2] != (states[0] or states[1]):
            return alarm
        return state_of.get(states[:2], alarm)

    return _derived(rule, alarm + 1, base, start, read, outcome)


def _derived(
    rule: Rule,
    states: int,
    base: _Reader,
    start: _Summary,
    read: Callable[[int, _Summary], list[_Summary]],
    outcome: Callable[[_Summary], int],
) -> Rule | None:
    if states > MAX_STATES:
        return None
    try:
        logic = make_diagram(states, base.cells, start, read, outcome, max_entries=_MAX_ENTRIES)
    except LimitError:
        return None
    return with_transition(rule, _Derived(logic))


class _Reader:
    """A diagram that reads all nine cells, whether it needs them or not."""

    def __init__(self, logic: DiagramLogic) -> None:
        self.states, self._depth = logic.states, len(logic.cells)
        self.cells = [*logic.cells, *(cell for cell in _WEIGHTS if cell not in logic.cells)]
        self._entries = memoryview(logic.entries).cast("I")

    @classmethod
    def of(cls, rule: Rule) -> _Reader | None:
        """The reader of a rule's logic, unless it has none or marks cells."""
        transition = transition_of(rule)
        logic = None if transition.unmarked else transition.logic(0)
        if isinstance(logic, TableLogic):
            logic = _flashing_diagram(logic) if transition.phase_count > 1 else _table_diagram(logic)
        elif isinstance(logic, WireLogic):
            logic = _wire_diagram()
        return cls(logic) if isinstance(logic, DiagramLogic) else None

    def read(self, place: int, node: int) -> list[int]:
        """The next node for each state of `cells[place]`. After the last cell, that is the new state."""
        return (
            self._entries[node : node + self.states].tolist() if place < self._depth else [node] * self.states
        )


def _counting_diagram(states: int, outcome: Callable[[int, int], int], counting: range) -> DiagramLogic:
    """The diagram of `outcome(centre, index)`, where the index is a table's, of the cells in state 1.

    The neighbours matter only to a centre whose state is in `counting`.
    """
    weights = list(_WEIGHTS.values())

    def read(place: int, summary: tuple[int, int]) -> list[tuple[int, int]]:
        centre, index = summary
        if not place:
            return [(state, weights[0] * (state == 1)) for state in range(states)]
        return [summary, (centre, index + weights[place] * (centre in counting)), *[summary] * (states - 2)]

    return make_diagram(states, list(_WEIGHTS), (0, 0), read, lambda last: outcome(*last))


def _table_diagram(logic: TableLogic) -> DiagramLogic:
    def outcome(centre: int, index: int) -> int:
        return 1 if centre <= 1 and logic.tables[0][index] else centre and (centre + 1) % logic.states

    return _counting_diagram(logic.states, outcome, range(2))


def _wire_diagram() -> DiagramLogic:
    def outcome(centre: int, index: int) -> int:
        if centre == _WIRE:
            return _HEAD if index.bit_count() in (1, 2) else _WIRE
        return {0: 0, _HEAD: _TAIL, _TAIL: _WIRE}[centre]

    return _counting_diagram(4, outcome, range(_WIRE, _WIRE + 1))


def _flashing_diagram(logic: TableLogic) -> DiagramLogic:
    weights = list(_WEIGHTS.values())

    def read(place: int, summary: tuple[int, int]) -> list[tuple[int, int]]:
        return [summary, *((phase, summary[1] + weights[place]) for phase in range(2))]

    def outcome(summary: tuple[int, int]) -> int:
        phase, index = summary
        return logic.tables[phase][index] * (2 - phase)

    return make_diagram(3, list(_WEIGHTS), (0, 0), read, outcome)
